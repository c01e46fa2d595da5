/* Several filters on one set of examples, with one configuration and a single search. */
#pragma once

#include "learn/job.h"

typedef struct contestant {
    const filter *filter;
    ctl_model *model; /* from the latest run */
    uint64_t bound;
    double search_seconds, filter_seconds;
    double tested, right; /* the weight of held-out examples, over all runs */
} contestant;

typedef struct contest {
    const ctl_config *config;
    const ctl_monitor *monitor;
    VEC(contestant) contestants;
    size_t pool_size; /* of the latest run */
    bool pool_cut;
    ctl_error *error;
} contest;

/* Learns with each filter, and scores each model on `test` unless that is NULL. */
ctl_status contest_run(contest *contest, const ctl_data *train, const ctl_data *test);
/* Runs once a fold. Folds are stratified, keep equal strings together, and are drawn by a hash of
 * the content, so the order of the rows does not matter. */
ctl_status contest_cross_validate(contest *contest, const ctl_data *data, unsigned folds);
void contest_free(contest *contest);
