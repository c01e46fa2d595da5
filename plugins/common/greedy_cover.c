/* A column's gain only falls as rows get covered, so its last gain bounds the next, and most
 * columns need no new count. At worst O(rules chosen * columns * rows). */
#include "greedy_cover.h"

#include <conceptree/bits.h>
#include <math.h>

/* Sums that are equal on paper can differ in their last digits. */
#define TIE 1e-12

int greedy_cover(ctl_host *host, const ctl_cover_problem *problem, const double *values,
                 ctl_cover_answer *answer) {
    uint64_t *uncovered = host->scratch(host, problem->stride, sizeof *uncovered);
    double *gains = host->scratch(host, problem->columns, sizeof *gains);
    if (!uncovered || !gains)
        return CTL_FAILED;
    ctl_bits_fill(uncovered, problem->rows);
    for (size_t i = 0; i < problem->columns; i++)
        gains[i] = INFINITY;
    for (answer->count = 0;;) {
        size_t best = 0;
        double to_beat = 0;
        for (size_t i = 0; i < problem->columns; i++) {
            if (gains[i] > to_beat)
                gains[i] = ctl_bits_weigh(problem->coverage + i * problem->stride, uncovered,
                                          problem->stride, values) /
                           problem->costs[i];
            if (gains[i] > to_beat) {
                best = i;
                to_beat = gains[i] * (1 + TIE);
            }
        }
        if (to_beat == 0)
            return 0;
        answer->columns[answer->count++] = (uint32_t)best;
        ctl_bits_subtract(uncovered, problem->coverage + best * problem->stride, problem->stride);
    }
}
