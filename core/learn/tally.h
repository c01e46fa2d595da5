/* Runs a finished model over its training examples. The counts in a model come from here, through
 * the evaluator, and never from the search or a filter. */
#pragma once

#include "learn/labels.h"

typedef struct mistake {
    uint32_t example, rule;
} mistake;

typedef VEC(mistake) mistake_list;

/* Finds the rule that decides each example. */
ctl_status decide_examples(context *context, const ctl_model *model, const ctl_data *data,
                           size_t threads, uint32_t *rules);

/* Fills in each rule's counts, and appends the examples that the model gets wrong. Those to report,
 * which go against the surest rules, come first. */
ctl_status tally_model(context *context, const labels *labels, size_t threads, ctl_model *model,
                       mistake_list *mistakes);
