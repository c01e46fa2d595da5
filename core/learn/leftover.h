/* Whether a model's mistakes are only noise. */
#pragma once

#include "learn/job.h"

/* Looks for a rule under which the mistakes of the model last counted gather. */
ctl_status leftover_has_pattern(job *job, const ctl_model *model, bool *found);
