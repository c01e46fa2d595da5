/* Runs a list filter: serves its requests, and checks its answer. */
#pragma once

#include "learn/job.h"

/* Learns from these items, and adds the rules to the model, but not the default. *seen is how many
 * of the first items were used. */
ctl_status list_filter_run(job *job, const filter *filter, const items *items, ctl_model *model,
                           size_t *fallback, size_t *seen);
