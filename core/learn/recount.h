/* Runs a finished model over examples. The counts in a model come from here, through
 * the evaluator, and never from the search or a filter. */
#pragma once

#include "learn/labels.h"

typedef struct mistake {
    uint32_t example, rule;
} mistake;

typedef VEC(mistake) mistake_list;

/* Replaces each rule's counts, gives shares to those that have none, and lists the examples that
 * the model gets wrong. Those to report, which go against the surest rules, come first. */
ctl_status recount_model(context *context, const labels *labels, size_t threads, ctl_model *model,
                         mistake_list *mistakes);
