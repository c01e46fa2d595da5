/* The paper's Equation 7: take the rule that covers the most positives not yet covered. */
#include "greedy_cover.h"

static int cover(ctl_host *host, const ctl_cover_problem *problem, ctl_cover_answer *answer) {
    return greedy_cover(host, problem, problem->weights, answer);
}

static const ctl_filter filter = {"greedy", "most new positives first (Equation 7)", cover};

CTL_PLUGIN(.name = "greedy", .filters = &filter, .filter_count = 1);
