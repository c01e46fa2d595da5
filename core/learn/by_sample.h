/* Cover learning on a large set: solve a sample, check the answer on everything, add examples that
 * it gets wrong, and repeat. That is only sound for a filter that proves its answers optimal; any
 * other sees every example. */
#pragma once

#include "learn/job.h"

/* Unless `most_rules` is SIZE_MAX, this gives up as soon as a sample cannot be fitted in that many
 * rules, with CTL_UNCOVERED and a model of no use. Free the model whatever this returns. */
ctl_status learn_by_cover(job *job, size_t most_rules, ctl_model **model);
