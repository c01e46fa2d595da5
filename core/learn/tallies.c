/* Adds up masses by test. This is the innermost loop of the beam search. */
#include "learn/tallies.h"

#include "base/sort.h"

#include <conceptree/bits.h>

#define TOTAL_MASS 2e9 /* leaves room in 31 bits for rounding every word up */
enum { PREFETCH = 4, PREFETCHED_LINES = 8, ADDITIONS_A_THREAD = 400000 };

bool tallies_init(tallies *tallies, word_index *index) {
    *tallies = (struct tallies){index};
    tallies->sizes = arena_array(&index->arena, index->words, sizeof *tallies->sizes);
    tallies->changes = arena_array(&index->arena, index->words, sizeof *tallies->changes);
    tallies->helpers = ARENA_NEW(&index->arena, mass, (index->threads - 1) * index->count);
    return tallies->sizes && tallies->changes && tallies->helpers;
}

static size_t remembered_words(const word_index *index) {
    return 2 * index->stride + index->count + 1;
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
    for (size_t i = 0; i < REMEMBERED_LABELS; i++)
        if (tallies->labels[i].wanted)
            memset(tallies->labels[i].wanted, 0, remembered_words(index) * sizeof(uint64_t));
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

static void apply_changes(tallies *tallies, mass *tests) {
    const word_index *index = tallies->index;
    size_t work = tallies->change_count * (index_entries(index) / index->words);
    size_t parts = size_min(work / (ADDITIONS_A_THREAD + 2 * index->count) + 1, index->threads);
    for (size_t i = 0; i < tallies->change_count; i++)
        tests[index->count] += tallies->changes[i].amount;
    parallel_run(index->context, parts, add_part, &(adding){tallies, parts, tests});
    for (mass *row = tallies->helpers; --parts > 0; row += index->count)
        for (size_t i = 0; i < index->count; i++) {
            tests[i] += row[i];
            row[i] = 0;
        }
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

mass *tallies_of_all(tallies *tallies, size_t label) {
    word_index *index = tallies->index;
    struct remembered *own = &tallies->labels[label % REMEMBERED_LABELS];
    if (!own->wanted) {
        own->wanted = ARENA_NEW(&index->arena, uint64_t, remembered_words(index));
        if (!own->wanted)
            return NULL;
        own->avoided = own->wanted + index->stride;
        own->tests = own->avoided + index->stride;
        if (tallies->latest)
            memcpy(own->wanted, tallies->latest->wanted,
                   remembered_words(index) * sizeof(uint64_t));
    }
    tallies->change_count = 0;
    for (size_t i = 0; i < index->stride; i++) {
        uint64_t real = i + 1 == index->stride && index->words % 64
                            ? (UINT64_C(1) << index->words % 64) - 1
                            : UINT64_MAX;
        uint64_t wanted = tallies->wanted[i] & real;
        uint64_t avoided = tallies->avoided[i] & real;
        note_changes(tallies, i, own->wanted[i], own->avoided[i], wanted, avoided);
        own->wanted[i] = wanted;
        own->avoided[i] = avoided;
    }
    apply_changes(tallies, own->tests);
    tallies->latest = own;
    return own->tests;
}

void tallies_of(tallies *tallies, tally set, const tally *superset) {
    const word_index *index = tallies->index;
    size_t bytes = (index->count + 1) * sizeof(mass);
    bool subtract = superset && 2 * ctl_bits_count(set.coverage, index->stride) >
                                    ctl_bits_count(superset->coverage, index->stride);
    if (subtract)
        memcpy(set.tests, superset->tests, bytes);
    else
        memset(set.tests, 0, bytes);
    tallies->change_count = 0;
    for (size_t i = 0; i < index->stride; i++) {
        uint64_t before = subtract ? superset->coverage[i] : 0;
        note_changes(tallies, i, before & tallies->wanted[i], before & tallies->avoided[i],
                     set.coverage[i] & tallies->wanted[i], set.coverage[i] & tallies->avoided[i]);
    }
    apply_changes(tallies, set.tests);
}
