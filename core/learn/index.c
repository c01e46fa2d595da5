/* Builds the index: a pilot survey of a sample, the full one, and then each word's row. */
#include "learn/index.h"

#include "base/sort.h"
#include "learn/numbering.h"
#include "learn/rows.h"

#include <conceptree/bits.h>

enum { PILOT_FROM = 1000, PILOT_SHARE = 16, MOST_PILOTED = 1000 };

#define PILOT_WEIGHT 2.5

ctl_status index_build(word_index *index, context *context, const vocabulary *vocabulary,
                       const items *items, double least_weight, size_t threads) {
    survey *survey = &index->survey;
    index->context = context;
    index->threads = threads;
    index->words = index->added = 0;
    index->arena = (arena){0};
    context->activity = "indexing";
    TRY(survey_init(survey, context, vocabulary, items));
    if (items->count > PILOT_FROM) {
        TRY(survey_run(survey, context, size_min(items->count / PILOT_SHARE, MOST_PILOTED),
                       PILOT_WEIGHT, threads));
        TRY(allocated(turn_off_repeats(survey), context->error));
    }
    TRY(survey_run(survey, context, items->count, least_weight, threads));
    survey_finish(survey);
    index->words = survey->words;
    index->stride = ctl_bits_words(index->words);
    TRY(allocated(number_tests(index), context->error));
    return rows_make(index);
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
