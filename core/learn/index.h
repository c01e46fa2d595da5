/* Each word's accepting instances, listed once and kept both by word and by instance.
 *
 * Instances too rare to matter are left out, and so is any that accepts the same words as a cheaper
 * one. A threshold family has one bucket for each measure seen: a word is in one bucket, and a
 * threshold accepts its own bucket and those after it. */
#pragma once

#include "learn/survey.h"

typedef struct indexed_test {
    const posting *posting;
    int64_t n;             /* in place of the posting's */
    uint32_t end;          /* it accepts the words of the buckets from itself up to here */
    uint64_t *coverage[2]; /* plain and negated, made on demand */
} indexed_test;

enum { MOST_ADDED = 1024 };

typedef struct word_index {
    survey survey;
    context *context;
    size_t threads;
    size_t words, stride;
    size_t count; /* tests: first the thresholds, then the others, commonest first */
    size_t added; /* tests after those, which are in no row */
    size_t thresholds;
    size_t inverted; /* the first others accept most words, so they are in the rows of the rest */
    size_t size;     /* the tests, and the words that each accepts */
    indexed_test *tests;
    float *bits;
    uint32_t *rows;    /* the tests of each word, rising */
    size_t *row_start; /* by word, and then the end */
    arena arena;
} word_index;

/* Keeps instances whose words weigh `least_weight` or more. Past the limit on memory or time it
 * indexes only the first items, which are a fair sample. Call index_free whatever this returns. */
ctl_status index_build(word_index *index, context *context, const vocabulary *vocabulary,
                       const items *items, double least_weight, size_t threads);
void index_free(word_index *index);

static inline bool index_has(const word_index *index, uint32_t literal) {
    return literal / 2 < index->count + index->added;
}

/* A literal is twice a test's number, plus one if it is negated. NULL when out of memory. */
const uint64_t *index_coverage(word_index *index, uint32_t literal);

/* The path for a rule of literals, with its steps in the room given. */
path index_path(const word_index *index, const ctl_rule *rule, step steps[CTL_MOST_TESTS]);

static inline double index_bits(const word_index *index, uint32_t literal) {
    return index->bits[literal / 2] + (literal % 2) * NEGATION_BITS;
}

static inline size_t index_entries(const word_index *index) {
    return index->row_start[index->words];
}

static inline ctl_args test_args(const indexed_test *test) {
    ctl_args args = test->posting->feature.args;
    args.n = test->n;
    return args;
}
