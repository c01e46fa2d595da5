/* The local filter: starts from the greedy cover, and improves it by local search. */
#include "local.h"
#include "greedy_cover.h"

#include <stdlib.h>
#include <string.h>

static int by_index(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

/* Orders a cover's columns as greedy picks among them, leaving out any that it does not need. */
static int order_cover(ctl_host *host, const ctl_cover_problem *problem, ctl_cover_answer *answer) {
    uint32_t *columns = host->scratch(host, answer->count, sizeof *columns);
    uint32_t *costs = host->scratch(host, answer->count, sizeof *costs);
    uint64_t *coverage = host->scratch(host, answer->count, problem->stride * sizeof *coverage);
    if (!columns || !costs || !coverage)
        return CTL_FAILED;
    qsort(answer->columns, answer->count, sizeof *columns, by_index);
    for (size_t i = 0; i < answer->count; i++) {
        columns[i] = answer->columns[i];
        costs[i] = problem->costs[columns[i]];
        memcpy(coverage + i * problem->stride, column_bits(problem, columns[i]),
               problem->stride * sizeof *coverage);
    }
    ctl_cover_problem chosen = {problem->rows, answer->count,    problem->stride,
                                coverage,      problem->weights, costs};
    if (greedy_cover(host, &chosen, problem->weights, answer))
        return CTL_FAILED;
    for (size_t i = 0; i < answer->count; i++)
        answer->columns[i] = columns[answer->columns[i]];
    return 0;
}

static int cover(ctl_host *host, const ctl_cover_problem *problem, ctl_cover_answer *answer) {
    meter work = {.host = host, .budget = problem->budget};
    matrix lists = {0};
    if (greedy_cover(host, problem, problem->weights, answer) ||
        matrix_build(problem, &work, &lists) ||
        (lists.complete && search_improve(problem, &lists, &work, answer)) ||
        polish_cover(host, problem, answer) || order_cover(host, problem, answer))
        return CTL_FAILED;
    answer->bound = lists.bound;
    /* The bound says nothing of ties. */
    answer->optimal = !problem->tie_costs && cover_cost(problem, answer) == lists.bound;
    return 0;
}

static const ctl_filter filter = {"local", "improves the greedy cover by local search", cover};

CTL_PLUGIN(.name = "local", .filters = &filter, .filter_count = 1);
