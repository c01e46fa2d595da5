/* Reads files into a ctl_data. */
#pragma once

#include "data/data.h"

/* Renames each label that came from a file to the one among `known` that it spells; with none, or
 * with `known` NULL, to its commonest spelling. */
ctl_status data_settle_labels(ctl_data *data, const string_set *known, ctl_error *error);
