/* Learning as the paper does: a pool of consistent paths, and a cover of the positives from it. */
#pragma once

#include "learn/cover.h"
#include "learn/job.h"
#include "learn/sides.h"

/* Splits the job's items. Refuses any number of labels but two. */
ctl_status by_cover_split(job *job, sides *sides);
/* The same for the items drawn so far. */
ctl_status by_cover_split_drawn(job *job, sides *sides);
/* Free the pool whatever this returns. */
ctl_status by_cover_search(job *job, const sides *sides, pool *pool);
/* Has a filter choose from the pool, giving its lower bound on the cost. Free the model whatever
 * this returns. */
ctl_status by_cover_choose(job *job, const filter *filter, const sides *sides, const pool *pool,
                           ctl_model **model, uint64_t *bound);
/* The set-cover problem that such a filter is given. */
ctl_status by_cover_pose(job *job, const sides *sides, const pool *pool,
                         ctl_cover_problem *problem);

/* Makes the model for a filter's answer, and judges it on all the examples. */
ctl_status by_cover_adopt(job *job, const filter *filter, const pool *pool,
                          const ctl_cover_answer *answer, ctl_model **model);
/* Searches and chooses, on these sides. */
ctl_status by_cover_solve(job *job, const sides *sides, ctl_model **model);
