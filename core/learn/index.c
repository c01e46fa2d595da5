/* Builds the index: a pilot survey of a sample, the full one, and then each word's row. */
#include "learn/index.h"

#include "base/sort.h"
#include "learn/layout.h"

#include <conceptree/bits.h>

enum { PILOT_FROM = 1000, PILOT_SHARE = 16, MOST_PILOTED = 1000 };
enum { BAND_WORDS = 4096, ENTRIES_A_THREAD = 100000 };
#define PILOT_WEIGHT 2.5

/* Rows are written for a band of words at a time, which fits the processor's cache. */
typedef struct banding {
    word_index *index;
    size_t parts;
    uint32_t *entered; /* by part and test: how many of its members */
    bool counted;
} banding;

static uint32_t count_before(const posting *posting, size_t word) {
    uint32_t low = 0;
    for (uint32_t high = word ? posting->count : 0; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        bool before = posting->members[middle] < word;
        low = before ? middle + 1 : low;
        high = before ? high : middle;
    }
    return low;
}

/* row_start[word + 1] is first the row's length, and then where its next test goes. */
static ctl_status enter_part(context *context, size_t part, void *user) {
    const banding *banding = user;
    const word_index *index = banding->index;
    size_t *next = index->row_start + 1;
    size_t first = part_start(index->words, banding->parts, part);
    size_t last = part_start(index->words, banding->parts, part + 1);
    uint32_t *entered = banding->entered + part * index->count;
    (void)context;
    for (size_t test = 0; test < index->count; test++)
        entered[test] = count_before(index->tests[test].posting, first);
    for (size_t band = first; band < last; band += BAND_WORDS) {
        size_t end = size_min(band + BAND_WORDS, last);
        for (uint32_t test = 0; test < index->count; test++) {
            const posting *posting = index->tests[test].posting;
            const uint32_t *member = posting->members + entered[test];
            const uint32_t *stop = posting->members + posting->count;
            for (; banding->counted && member < stop && *member < end; member++)
                index->rows[next[*member]++] = test;
            for (; member < stop && *member < end; member++)
                next[*member]++;
            entered[test] = (uint32_t)(member - posting->members);
        }
    }
    return CTL_OK;
}

static ctl_status make_rows(word_index *index) {
    context *context = index->context;
    size_t entries = 0;
    for (size_t i = 0; i < index->count; i++)
        entries += index->tests[i].posting->count;
    index->rows = arena_array(&index->arena, entries, sizeof *index->rows);
    index->row_start = ARENA_NEW(&index->arena, size_t, index->words + 1);
    size_t parts = size_min(entries / ENTRIES_A_THREAD + 1, index->threads);
    banding banding = {index, parts,
                       arena_array(&index->arena, parts * index->count, sizeof(uint32_t))};
    TRY(allocated(index->rows && index->row_start && banding.entered, context->error));
    TRY(parallel_run(context, banding.parts, enter_part, &banding));
    for (size_t word = 0, start = 0; word < index->words; word++) {
        size_t length = index->row_start[word + 1];
        index->row_start[word + 1] = start;
        start += length;
    }
    banding.counted = true;
    return parallel_run(context, banding.parts, enter_part, &banding);
}

ctl_status index_build(word_index *index, context *context, const vocabulary *vocabulary,
                       const items *items, double least_weight, size_t threads) {
    survey *survey = &index->survey;
    index->context = context;
    index->threads = threads;
    index->words = 0;
    index->arena = (arena){0};
    context->activity = "indexing";
    TRY(survey_init(survey, context, vocabulary, items));
    if (items->count > PILOT_FROM) {
        TRY(survey_run(survey, context, size_min(items->count / PILOT_SHARE, MOST_PILOTED),
                       PILOT_WEIGHT, threads));
        TRY(allocated(layout_turn_off_repeats(survey), context->error));
    }
    TRY(survey_run(survey, context, items->count, least_weight, threads));
    survey_finish(survey);
    index->words = survey->words;
    index->stride = ctl_bits_words(index->words);
    TRY(allocated(layout_tests(index), context->error));
    return make_rows(index);
}

void index_free(word_index *index) {
    survey_free(&index->survey);
    arena_free(&index->arena);
}

const uint64_t *index_coverage(word_index *index, uint32_t literal) {
    indexed_test *test = &index->tests[literal / 2];
    bool negated = literal % 2;
    if (test->coverage[negated])
        return test->coverage[negated];
    uint64_t *coverage = test->coverage[negated] =
        ARENA_NEW(&index->arena, uint64_t, index->stride);
    for (const indexed_test *bucket = test; coverage && bucket < index->tests + test->end; bucket++)
        for (size_t i = 0; i < bucket->posting->count; i++)
            ctl_bits_add(coverage, bucket->posting->members[i]);
    for (size_t i = 0; coverage && negated && i < index->stride; i++)
        coverage[i] ^= UINT64_MAX >> (i + 1 == index->stride ? -index->words % 64 : 0);
    return coverage;
}

/* Plain tests come first, and each kind in the vocabulary's order. */
static int by_reading_order(const void *left, const void *right) {
    const step *a = left;
    const step *b = right;
    if (a->negated != b->negated)
        return COMPARE(a->negated, b->negated);
    return a->type != b->type ? COMPARE(a->type->order, b->type->order)
                              : args_compare(&a->args, &b->args);
}

path index_path(const word_index *index, const ctl_rule *rule, step steps[CTL_MOST_TESTS]) {
    for (size_t i = 0; i < rule->count; i++) {
        const indexed_test *test = &index->tests[rule->tests[i] / 2];
        steps[i] = (step){test->posting->feature.type, test_args(test), false, rule->tests[i] % 2};
    }
    sort(steps, rule->count, sizeof *steps, by_reading_order);
    return (path){steps, rule->count};
}
