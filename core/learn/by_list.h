/* Learning an ordered rule list, which may accept some errors, over any number of labels. */
#pragma once

#include "learn/job.h"

/* Free the model whatever these return. */
ctl_status learn_by_list(job *job, const filter *filter, ctl_model **model);
/* A model without counts, from a sample of about `size` of the items. */
ctl_status sketch_list(job *job, const filter *filter, size_t size, ctl_model **model);
