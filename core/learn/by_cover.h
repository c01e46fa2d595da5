/* Learning as the paper does: a pool of consistent paths, and a cover of the positives from it. */
#pragma once

#include "learn/cover.h"
#include "learn/job.h"
#include "learn/sides.h"

/* Splits the job's items. Refuses any number of labels but two. */
ctl_status by_cover_split(job *job, sides *sides);
/* Free the pool whatever this returns. */
ctl_status by_cover_search(job *job, const sides *sides, pool *pool);
/* Has a filter choose from the pool, giving its lower bound on the cost. Free the model whatever
 * this returns. */
ctl_status by_cover_choose(job *job, const filter *filter, const sides *sides, const pool *pool,
                           ctl_model **model, uint64_t *bound);
/* All three in turn. */
ctl_status learn_by_cover(job *job, ctl_model **model);
