/* The order in which a chosen cover prints. */
#pragma once

#include <conceptree/plugin.h>

/* Answers with the columns in the bitset `chosen`: most new weight first, the earliest on a tie.
 * One that adds nothing is left out. Returns 0 or CTL_FAILED. */
int order_cover(ctl_host *host, const ctl_cover_problem *problem, const uint64_t *chosen,
                ctl_cover_answer *answer);
