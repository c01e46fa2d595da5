/* Lists each type of a vocabulary over the words, and keeps its postings. Threads take the types in
 * turn, and which takes which never changes a result. */
#pragma once

#include "host/parallel.h"
#include "learn/postings.h"

typedef struct surveyed_type {
    const node_type *type;
    bool afforded, turned_off;
    size_t words;  /* that the postings are of */
    uint64_t work; /* that listing them took */
    postings postings;
} surveyed_type;

typedef struct survey {
    const vocabulary *vocabulary;
    const items *items;
    code_book book;
    surveyed_type *types; /* those that are tests */
    size_t type_count;
    size_t words; /* the first items, which the postings are of */
    struct surveyor {
        collector collector;
        arena arena; /* holds postings */
        bool ready;
        char gap[128]; /* so that threads share no cache line */
    } surveyors[MOST_THREADS];
} survey;

/* Call survey_free whatever this returns. */
ctl_status survey_init(survey *survey, context *context, const vocabulary *vocabulary,
                       const items *items);
/* Makes the postings over the first `words` items; or over fewer, past the limit on memory or time.
 */
ctl_status survey_run(survey *survey, context *context, size_t words, double least_weight,
                      size_t threads);
/* Frees all but the postings. */
void survey_finish(survey *survey);
void survey_free(survey *survey);
