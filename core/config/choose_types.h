/* Builds a configuration's vocabulary from its [predicate] and [vocabulary] sections. */
#pragma once

#include "config/config.h"

/* Makes the types of each [predicate NAME] that names a plugin. */
ctl_status declare_predicates(ctl_config *config, ctl_error *error);
/* Applies the other [predicate NAME] sections, `use` and `drop`. */
ctl_status choose_types(ctl_config *config, ctl_error *error);
