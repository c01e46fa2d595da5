/* Runs a finished model over its training examples. The counts in a model come from here, through
 * the evaluator, and never from the search or a filter. */
#pragma once

#include "learn/labels.h"

typedef VEC(uint32_t) example_list;

/* Fills in each rule's counts, and appends the examples that the model gets wrong. */
ctl_status tally_model(context *context, const labels *labels, ctl_model *model,
                       example_list *mistakes);
