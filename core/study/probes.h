/* Strings to tell classifiers apart with: the examples' own, and all short ones over their
 * alphabet. */
#pragma once

#include "base/string_set.h"
#include "data/data.h"
#include "model/model.h"

/* Adds every string over the examples' alphabet, shortest first and in byte order, up to `longest`
 * characters, stopping before a length that would make more than `most`. */
ctl_status probes_add_short(const ctl_data *data, size_t longest, size_t most, string_set *probes,
                            ctl_error *error);
ctl_status probes_add_examples(const ctl_data *data, string_set *probes, ctl_error *error);
size_t longest_example(const ctl_data *data);

/* Whether two models give every probe the same label. */
ctl_status models_agree(context *context, const ctl_model *a, const ctl_model *b,
                        const string_set *probes, bool *agree);
