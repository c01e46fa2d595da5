/* The paper's Equation 6: the best cover, by reductions and branch and bound. */
#include "order_cover.h"
#include "search.h"

static bool covers_all(const ctl_cover_problem *problem, size_t column) {
    const uint64_t *set = problem->coverage + column * problem->stride;
    for (size_t i = 0; i < problem->rows / 64; i++)
        if (set[i] != UINT64_MAX)
            return false;
    return problem->rows % 64 == 0 ||
           set[problem->rows / 64] == (UINT64_C(1) << problem->rows % 64) - 1;
}

/* The usual case: one column covers every row, for less than any two cost. */
static bool answer_with_one(const ctl_cover_problem *problem, ctl_cover_answer *answer) {
    const uint64_t *ties = problem->tie_costs;
    uint64_t cheapest = UINT32_MAX;
    uint64_t cost = UINT64_MAX;
    size_t best = 0;
    for (size_t i = 0; i < problem->columns; i++) {
        uint64_t own = problem->costs[i];
        cheapest = own < cheapest ? own : cheapest;
        if ((own < cost || (own == cost && ties && ties[i] < ties[best])) &&
            covers_all(problem, i)) {
            cost = own;
            best = i;
        }
    }
    if (cost >= 2 * cheapest)
        return false;
    answer->columns[0] = (uint32_t)best;
    *answer = (ctl_cover_answer){answer->columns, 1, true, cost};
    return true;
}

static bool ties_overflow(const ctl_cover_problem *problem) {
    uint64_t sum = 0;
    for (size_t i = 0; problem->tie_costs && i < problem->columns; i++)
        if (__builtin_add_overflow(sum, problem->tie_costs[i], &sum))
            return true;
    return false;
}

static int cover(ctl_host *host, const ctl_cover_problem *problem, ctl_cover_answer *answer) {
    if (answer_with_one(problem, answer))
        return 0;
    if (ties_overflow(problem))
        return host->fail(host, "the sum of the tie costs does not fit in 64 bits");
    work work = {host, problem->budget};
    size_t words = ctl_bits_words(problem->columns);
    uint64_t *chosen = work_new(&work, words, sizeof *chosen);
    kernel kernel;
    outcome outcome = {.proved = true};
    if (!chosen || !kernel_make(problem, &work, chosen, &kernel) ||
        (kernel.rows && !search_kernel(&kernel, problem->tie_costs != NULL, &work, &outcome)))
        return CTL_FAILED;
    answer->optimal = outcome.proved;
    answer->bound = outcome.bound;
    for (ctl_bit column = ctl_bits_of(chosen, words); ctl_bits_next(&column);)
        answer->bound += problem->costs[column.at];
    for (size_t i = 0; outcome.best && i < kernel.columns; i++)
        if (ctl_bits_has(outcome.best, i))
            ctl_bits_add(chosen, kernel.origin[i]);
    return order_cover(host, problem, chosen, answer);
}

static const ctl_filter filter = {"exact", "fewest rules, then least depth (Equation 6)", cover,
                                  .proves = true};

CTL_PLUGIN(.name = "exact", .filters = &filter, .filter_count = 1);
