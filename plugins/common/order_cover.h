/* Orders among columns: which is preferred, and how a chosen cover prints. */
#pragma once

#include <conceptree/plugin.h>

/* Whether column a goes before column b by cost, then tie cost, then index. */
static inline bool column_precedes(const ctl_cover_problem *problem, size_t a, size_t b) {
    if (problem->costs[a] != problem->costs[b])
        return problem->costs[a] < problem->costs[b];
    if (problem->tie_costs && problem->tie_costs[a] != problem->tie_costs[b])
        return problem->tie_costs[a] < problem->tie_costs[b];
    return a < b;
}

/* Answers with the columns in the bitset `chosen`: most new weight first, the earliest on a tie.
 * One that adds nothing is left out. Returns 0 or CTL_FAILED. */
int order_cover(ctl_host *host, const ctl_cover_problem *problem, const uint64_t *chosen,
                ctl_cover_answer *answer);
