/* Explains why a run that must make no errors has left some. */
#pragma once

#include "learn/job.h"

/* CTL_OK if the job's last model has no mistakes. Otherwise CTL_UNCOVERED, naming the examples that
 * contradict each other and then, after `cause`, the others. */
ctl_status strict_verdict(job *job, const char *cause);

/* For a run that accepts errors: counts and names the contradictions in a note. */
ctl_status strict_note_contradictions(job *job, ctl_model *model);
