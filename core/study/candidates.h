/* Unlabelled strings to ask about. Each function leaves out those that the data already has. */
#pragma once

#include "base/string_set.h"
#include "data/data.h"

/* All short strings if the alphabet is small; otherwise small changes to the examples. They do not
 * depend on the order of the rows. */
ctl_status candidates_make(const ctl_data *data, string_set *candidates, ctl_error *error);
/* The distinct lines of a file, in its order. */
ctl_status candidates_read(const ctl_data *data, const char *path, const char *encoding,
                           string_set *candidates, ctl_error *error);
