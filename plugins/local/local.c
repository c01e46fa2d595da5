/* The local filter: starts from the greedy cover, and improves it by local search. */
#include "local.h"
#include "greedy_cover.h"
#include "order_cover.h"

#include <conceptree/bits.h>

static int put_in_order(work *work, const ctl_cover_problem *problem, ctl_cover_answer *answer) {
    uint64_t *chosen = work_new(work, ctl_bits_words(problem->columns), sizeof *chosen);
    if (!chosen)
        return CTL_FAILED;
    for (size_t i = 0; i < answer->count; i++)
        ctl_bits_add(chosen, answer->columns[i]);
    return order_cover(work->host, problem, chosen, answer);
}

static int cover(ctl_host *host, const ctl_cover_problem *problem, ctl_cover_answer *answer) {
    work work = {.host = host, .budget = problem->budget};
    matrix lists = {0};
    if (greedy_cover(host, problem, problem->weights, answer) ||
        matrix_build(problem, &work, &lists) ||
        (lists.complete && search_improve(problem, &lists, &work, answer)) ||
        polish_cover(host, problem, answer) || put_in_order(&work, problem, answer))
        return CTL_FAILED;
    answer->bound = lists.bound;
    /* The bound says nothing of ties. */
    answer->optimal = !problem->tie_costs && cover_cost(problem, answer) == lists.bound;
    return 0;
}

static const ctl_filter filter = {"local", "improves the greedy cover by local search", cover};

CTL_PLUGIN(.name = "local", .filters = &filter, .filter_count = 1);
