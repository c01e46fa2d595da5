/* The parts of `ctl plugins --check`. Each fails with the input that breaks the contract. */
#pragma once

#include "config/config.h"

ctl_status check_type(context *context, const node_type *type, const ctl_word *words, size_t count);
ctl_status check_filter(context *context, const ctl_config *config, const filter *filter);
