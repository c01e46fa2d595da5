/* With no configuration named: whether the one for binary strings is used, or the general one. */
#pragma once

#include "learn/job.h"

/* Whether there are two labels, and the strings hold nothing but 0s and 1s. */
bool data_is_binary(const ctl_data *data);

/* Learns with job->config and its filter, whichever kind that is. */
ctl_status learn_as_configured(job *job, ctl_model **model);
/* The binary configuration is used unless it fails to fit, or the general one describes the data in
 * clearly fewer bits: it can fit almost any small set, by memorising it. */
ctl_status learn_by_choice(job *job, ctl_model **model);
