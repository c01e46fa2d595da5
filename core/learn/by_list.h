/* Learning an ordered rule list, which may accept some errors, over any number of labels. */
#pragma once

#include "learn/job.h"

/* Free the model whatever this returns. */
ctl_status learn_by_list(job *job, const filter *filter, ctl_model **model);
