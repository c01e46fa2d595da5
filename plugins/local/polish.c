/* Tidies a cover one column at a time. A pass takes O(columns chosen * columns * stride). */
#include "local.h"
#include "order_cover.h"

#include <conceptree/bits.h>

/* Finds the rows that only the cover's column at `place` covers. False if there are none. */
static bool find_own_rows(const ctl_cover_problem *problem, const ctl_cover_answer *cover,
                          size_t place, uint64_t *own) {
    ctl_bits_fill(own, problem->rows);
    for (size_t i = 0; i < cover->count; i++)
        if (i != place)
            ctl_bits_subtract(own, column_bits(problem, cover->columns[i]), problem->stride);
    return ctl_bits_count(own, problem->stride) > 0;
}

static uint32_t best_substitute(const ctl_cover_problem *problem, uint32_t best,
                                const uint64_t *own) {
    for (uint32_t column = 0; column < problem->columns; column++)
        if (column_precedes(problem, column, best) &&
            ctl_bits_subset(own, column_bits(problem, column), problem->stride))
            best = column;
    return best;
}

int polish_cover(ctl_host *host, const ctl_cover_problem *problem, ctl_cover_answer *cover) {
    uint64_t *own = host->scratch(host, problem->stride, sizeof *own);
    if (!own)
        return CTL_FAILED;
    for (bool swapped = true; swapped;) {
        swapped = false;
        for (size_t i = cover->count; i-- > 0 && !host->cancelled(host);) {
            if (find_own_rows(problem, cover, i, own)) {
                uint32_t best = best_substitute(problem, cover->columns[i], own);
                swapped |= best != cover->columns[i];
                cover->columns[i] = best;
            } else {
                cover->columns[i] = cover->columns[--cover->count];
            }
        }
    }
    return 0;
}
