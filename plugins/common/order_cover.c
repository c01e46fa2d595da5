/* Orders a cover by running the greedy loop on its columns alone. */
#include "order_cover.h"

#include "greedy_cover.h"

#include <conceptree/bits.h>
#include <string.h>

int order_cover(ctl_host *host, const ctl_cover_problem *problem, const uint64_t *chosen,
                ctl_cover_answer *answer) {
    size_t words = ctl_bits_words(problem->columns);
    size_t count = ctl_bits_count(chosen, words);
    size_t stride = problem->stride;
    uint64_t *coverage = host->scratch(host, count * stride, sizeof *coverage);
    uint32_t *costs = host->scratch(host, count, sizeof *costs);
    uint32_t *origin = host->scratch(host, count, sizeof *origin);
    if (!coverage || !costs || !origin)
        return CTL_FAILED;
    size_t next = 0;
    for (ctl_bit column = ctl_bits_of(chosen, words); ctl_bits_next(&column); next++) {
        memcpy(coverage + next * stride, problem->coverage + column.at * stride,
               stride * sizeof *coverage);
        costs[next] = 1;
        origin[next] = (uint32_t)column.at;
    }
    ctl_cover_problem part = {problem->rows, count, stride, coverage, problem->weights, costs};
    if (greedy_cover(host, &part, problem->weights, answer) < 0)
        return CTL_FAILED;
    for (size_t i = 0; i < answer->count; i++)
        answer->columns[i] = origin[answer->columns[i]];
    return 0;
}
