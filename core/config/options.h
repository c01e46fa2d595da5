/* The keys of [learn]. One table feeds the INI reader, the command's flags and its help. */
#pragma once

#include <conceptree/plugin.h>

enum { DEPTH_LIMIT = 32 };
enum { COST_DEPTH, COST_BITS };

typedef enum option {
    OPTION_FILTER,
    OPTION_DEPTH,
    OPTION_POSITIVE,
    OPTION_MAX_RULES,
    OPTION_MAX_CONDITIONS,
    OPTION_ERRORS,
    OPTION_CLASS_WEIGHT,
    OPTION_COST,
    OPTION_TIME_LIMIT,
    OPTION_THREADS,
    OPTION_SEARCH_BUDGET,
    OPTION_FILTER_BUDGET,
    OPTION_SEED,
    OPTION_REFERENCE,
    OPTION_KEEP_EXAMPLES,
    OPTION_COUNT
} option;

extern const ctl_setting learn_options[OPTION_COUNT + 1];
