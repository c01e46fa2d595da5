/* The other simple models that fit a small set. A rival is what the learner finds when one
 * unlabelled string is given another label than the model gives it: the simplest model that
 * disagrees there. */
#pragma once

#include "learn/bits.h"
#include "learn/job.h"

typedef struct rival {
    ctl_model *model;
    size_t candidate;  /* the string that it was found by */
    double extra_bits; /* beyond the model's own */
    bool as_simple;    /* by the measure that the filter minimises */
} rival;

typedef struct rivals {
    job job; /* over the examples alone, with the configuration that made the model */
    const ctl_model *model;
    VEC(rival) found;
} rivals;

/* Whether the model fits its examples, and they are few enough to learn again many times. */
bool rivals_are_sought(const ctl_model *model);

/* Call rivals_free whatever this returns, and do not move them. */
ctl_status rivals_init(rivals *rivals, const ctl_config *config, const ctl_data *data,
                       const ctl_model *model, const ctl_monitor *monitor, ctl_error *error);
/* Tries candidates for about `work` steps, stopping at the first equally simple rival if asked. */
ctl_status rivals_find(rivals *rivals, const string_set *candidates, double work, bool first_only);
void rivals_free(rivals *rivals);
