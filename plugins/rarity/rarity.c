/* The heuristic in the prose beside Equation 7: a positive is worth 1 / (rules that cover it). */
#include "greedy_cover.h"

#include <conceptree/bits.h>

static int cover(ctl_host *host, const ctl_cover_problem *problem, ctl_cover_answer *answer) {
    double *values = host->scratch(host, problem->rows, sizeof *values);
    if (!values)
        return CTL_FAILED;
    for (size_t i = 0; i < problem->columns; i++)
        for (ctl_bit row = ctl_bits_of(problem->coverage + i * problem->stride, problem->stride);
             ctl_bits_next(&row);)
            values[row.at]++;
    for (size_t row = 0; row < problem->rows; row++)
        values[row] = problem->weights[row] / values[row];
    return greedy_cover(host, problem, values, answer);
}

static const ctl_filter filter = {"rarity", "greedy, favouring positives that few rules cover",
                                  cover};

CTL_PLUGIN(.name = "rarity", .filters = &filter, .filter_count = 1);
