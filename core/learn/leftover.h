/* Whether a model learned from a sample has left a pattern in its mistakes on the whole set, or
 * only noise. */
#pragma once

#include "learn/job.h"

/* `right` is a bitset over the items. Searches a small sample of right and wrong ones for rules
 * that tell them apart, and tries those on all the items. */
ctl_status leftover_has_pattern(job *job, const items *items, const uint64_t *right, bool *found);
