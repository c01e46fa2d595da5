/* The few examples that a model keeps, to show beside its rules. */
#pragma once

#include "learn/recount.h"

/* Offers an example that the rule gets right. Each rule keeps the shortest few, borrowed. */
void specimens_offer(rule *rule, ctl_word word);
/* Copies those into the model, and adds the mistakes that go against the surest rules. */
ctl_status specimens_keep(const labels *labels, mistake_list *mistakes, ctl_model *model,
                          ctl_error *error);
