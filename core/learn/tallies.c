/* Adds up masses by test. This is the innermost loop of the beam search. */
#include "learn/tallies.h"

#include "base/sort.h"
#include "base/wide.h"

#include <conceptree/bits.h>

#define TOTAL_MASS 2e9 /* leaves room in 31 bits for rounding every word up */
enum { PREFETCH = 4, PREFETCHED_LINES = 8, ADDITIONS_A_THREAD = 200000 };

enum { FEWEST_REMEMBERED = 8, SMALL_SET = 32, ADDITIONS_A_COMPARISON = 2, SLIGHT_CHANGE = 8 };

static bool make_tally(word_index *index, tally *tally) {
    tally->sides = arena_array(&index->arena, 2 * index->stride, sizeof *tally->sides);
    tally->tests = arena_array(&index->arena, index->count + 1, sizeof *tally->tests);
    return tally->sides && tally->tests;
}

/* What is remembered takes about as much memory as the rows. */
bool tallies_init(tallies *tallies, word_index *index) {
    size_t room = index_entries(index) / (2 * index->count + 1);
    *tallies = (struct tallies){
        index, .room = size_min(size_max(room, FEWEST_REMEMBERED), MOST_REMEMBERED)};
    tallies->sizes = arena_array(&index->arena, index->words, sizeof *tallies->sizes);
    tallies->changes = arena_array(&index->arena, index->words, sizeof *tallies->changes);
    tallies->helpers = ARENA_NEW(&index->arena, mass, (index->threads - 1) * index->count);
    return tallies->sizes && tallies->changes && tallies->helpers &&
           make_tally(index, &tallies->asked);
}

void tallies_weigh(tallies *tallies, const double *weights) {
    const word_index *index = tallies->index;
    double total = 0;
    for (size_t i = 0; i < index->words; i++)
        total += weights[i] > 0 ? weights[i] : 0;
    tallies->unit = total > 0 ? TOTAL_MASS / total : 1;
    for (size_t i = 0; i < index->words; i++) {
        uint64_t size = (weights[i] > 0 ? (uint64_t)(weights[i] * tallies->unit) : 0) + 1;
        /* A jitter of up to 2^-14 makes equal sums a sign of equal sets of words. */
        tallies->sizes[i] = (uint32_t)(size + ((size >> 14) * (hash_mix(i, 1) & 0xffff) >> 16));
    }
    tallies->remembered_count = 0;
}

static void add_rows(const word_index *index, const struct change *changes, size_t count,
                     mass *tests) {
    for (size_t i = 0; i < count; i++) {
        if (i + 2 * PREFETCH < count) {
            const uint32_t *soon = index->rows + index->row_start[changes[i + PREFETCH].word];
            __builtin_prefetch(&index->row_start[changes[i + 2 * PREFETCH].word]);
            for (size_t line = 0; line < PREFETCHED_LINES; line++)
                __builtin_prefetch((const char *)soon + 64 * line);
        }
        const uint32_t *end = index->rows + index->row_start[changes[i].word + 1];
        mass amount = changes[i].amount;
#pragma GCC unroll 4
        for (const uint32_t *hit = index->rows + index->row_start[changes[i].word]; hit < end;
             hit++)
            tests[*hit] += amount;
    }
}

typedef struct adding {
    const tallies *tallies;
    size_t parts;
    mass *tests;
} adding;

static ctl_status add_part(context *context, size_t part, void *user) {
    const adding *adding = user;
    const tallies *tallies = adding->tallies;
    size_t first = part_start(tallies->change_count, adding->parts, part);
    (void)context;
    add_rows(tallies->index, tallies->changes + first,
             part_start(tallies->change_count, adding->parts, part + 1) - first,
             part ? tallies->helpers + (part - 1) * tallies->index->count : adding->tests);
    return CTL_OK;
}

/* Between the mass that an inverted test accepts, and the mass that it rejects. */
static void turn_inverted(const word_index *index, mass *tests) {
    mass whole = tests[index->count];
    for (size_t i = index->thresholds; i < index->thresholds + index->inverted; i++)
        tests[i] = whole - tests[i];
}

static void apply_changes(tallies *tallies, mass *tests) {
    const word_index *index = tallies->index;
    size_t work = tallies->change_count * (index_entries(index) / index->words);
    size_t parts = size_min(work / (ADDITIONS_A_THREAD + 2 * index->count) + 1, index->threads);
    mass total = 0;
    for (size_t i = 0; i < tallies->change_count; i++)
        total += tallies->changes[i].amount;
    turn_inverted(index, tests);
    tests[index->count] += total;
    parallel_run(index->context, parts, add_part, &(adding){tallies, parts, tests});
    for (mass *row = tallies->helpers; --parts > 0; row += index->count)
        for (size_t i = 0; i < index->count; i++) {
            tests[i] += row[i];
            row[i] = 0;
        }
    turn_inverted(index, tests);
}

/* Notes the words of one 64-bit block that go from one pair of sets to another. */
static inline void note_changes(tallies *tallies, size_t block, uint64_t was_wanted,
                                uint64_t was_avoided, uint64_t wanted, uint64_t avoided) {
    for (uint64_t left = (was_wanted ^ wanted) | (was_avoided ^ avoided); left; left &= left - 1) {
        unsigned bit = (unsigned)__builtin_ctzll(left);
        uint32_t word = (uint32_t)block * 64 + bit;
        mass sign = ((wanted >> bit & 1) - (was_wanted >> bit & 1)) * (UINT64_C(1) << 32) +
                    (avoided >> bit & 1) - (was_avoided >> bit & 1);
        tallies->changes[tallies->change_count++] =
            (struct change){word, sign * tallies->sizes[word]};
    }
}

/* The words on which two sets' sides differ, or any number from `enough` up. */
LOOP size_t distance_loop(const uint64_t *a, const uint64_t *b, size_t stride, size_t enough) {
    enum { STRETCH = 128 };
    size_t count = 0;
    for (size_t first = 0; first < stride && count < enough; first += STRETCH)
        for (size_t i = first, end = size_min(first + STRETCH, stride); i < end; i++)
            count += ctl_bits_in((a[i] ^ b[i]) | (a[stride + i] ^ b[stride + i]));
    return count;
}

WIDEST(size_t, distance, (const uint64_t *a, const uint64_t *b, size_t stride, size_t enough),
       (a, b, stride, enough))

/* Gives the size of the intersection too. */
LOOP size_t intersect_loop(const uint64_t *a, const uint64_t *b, size_t stride, uint64_t *both) {
    size_t count = 0;
    for (size_t i = 0; i < stride; i++)
        count += ctl_bits_in(both[i] = a[i] & b[i]);
    return count;
}

WIDEST(size_t, intersect, (const uint64_t *a, const uint64_t *b, size_t stride, uint64_t *both),
       (a, b, stride, both))

static size_t gap(size_t a, size_t b) {
    return a > b ? a - b : b - a;
}

/* The place of a remembered set nearer than *nearest, or SIZE_MAX. The search stops once it has
 * cost as much as it could still save. */
static size_t find_nearest(const tallies *tallies, size_t *nearest) {
    const word_index *index = tallies->index;
    const tally *asked = &tallies->asked;
    size_t row = index_entries(index) / index->words;
    size_t found = SIZE_MAX;
    for (size_t i = 0, spent = 0; i < tallies->remembered_count && spent < *nearest * row; i++) {
        const tally *known = &tallies->remembered[i];
        if (gap(known->counts[0], asked->counts[0]) + gap(known->counts[1], asked->counts[1]) >=
            *nearest)
            continue;
        size_t apart = distance(known->sides, asked->sides, index->stride, *nearest);
        spent += ADDITIONS_A_COMPARISON * index->stride;
        found = apart < *nearest ? i : found;
        *nearest = size_min(apart, *nearest);
    }
    return found;
}

static tally *bring_to_front(tallies *tallies, size_t place) {
    tally moved = tallies->remembered[place];
    memmove(tallies->remembered + 1, tallies->remembered, place * sizeof moved);
    tallies->remembered[0] = moved;
    return tallies->remembered;
}

/* A new place, or the one that has been unused for longest. NULL when out of memory. */
static tally *take_place(tallies *tallies) {
    tallies->remembered_count += tallies->remembered_count < tallies->room;
    tally *place = bring_to_front(tallies, tallies->remembered_count - 1);
    return place->tests || make_tally(tallies->index, place) ? place : NULL;
}

/* Gives `result` the asked set and its masses, starting from another's or, if that has none, from
 * nothing. */
static void derive(tallies *tallies, tally from, tally *result) {
    const tally *asked = &tallies->asked;
    size_t stride = tallies->index->stride;
    size_t bytes = (tallies->index->count + 1) * sizeof(mass);
    tallies->change_count = 0;
    for (size_t i = 0; i < stride; i++)
        note_changes(tallies, i, from.tests ? from.sides[i] : 0,
                     from.tests ? from.sides[stride + i] : 0, asked->sides[i],
                     asked->sides[stride + i]);
    if (!from.tests)
        memset(result->tests, 0, bytes);
    else if (from.tests != result->tests)
        memcpy(result->tests, from.tests, bytes);
    apply_changes(tallies, result->tests);
    memmove(result->sides, asked->sides, 2 * stride * sizeof *asked->sides);
    memmove(result->counts, asked->counts, sizeof asked->counts);
}

const mass *tallies_of(tallies *tallies, const uint64_t *coverage) {
    size_t stride = tallies->index->stride;
    tally *asked = &tallies->asked;
    asked->counts[0] = intersect(coverage, tallies->wanted, stride, asked->sides);
    asked->counts[1] = intersect(coverage, tallies->avoided, stride, asked->sides + stride);
    size_t size = asked->counts[0] + asked->counts[1];
    size_t apart = size;
    size_t nearest = size <= SMALL_SET ? SIZE_MAX : find_nearest(tallies, &apart);
    tally from = nearest == SIZE_MAX ? (tally){0} : *bring_to_front(tallies, nearest);
    tally *result = size <= SMALL_SET              ? asked
                    : apart < size / SLIGHT_CHANGE ? tallies->remembered
                                                   : take_place(tallies);
    if (result)
        derive(tallies, from, result);
    return result ? result->tests : NULL;
}
