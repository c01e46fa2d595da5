/* The keys of [learn]. One table feeds the INI reader, the command's flags and its help. */
#pragma once

#include <conceptree/plugin.h>

enum { DEPTH_LIMIT = 32 };

typedef enum option {
    OPTION_FILTER,
    OPTION_DEPTH,
    OPTION_POSITIVE,
    OPTION_MAX_RULES,
    OPTION_MAX_CONDITIONS,
    OPTION_TIME_LIMIT,
    OPTION_SEARCH_BUDGET,
    OPTION_FILTER_BUDGET,
    OPTION_SEED,
    OPTION_REFERENCE,
    OPTION_COUNT
} option;

extern const ctl_setting learn_options[OPTION_COUNT + 1];
