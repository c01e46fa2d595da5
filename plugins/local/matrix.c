/* Turns the columns' bitsets into lists, and finds two quick lower bounds from them. */
#include "local.h"

#include <conceptree/bits.h>
#include <math.h>

/* The work of listing one entry, and the fewest times that the budget must pay for listing them
 * all. A budget too small for that could not search either, so it bounds the memory too. */
enum { ENTRY_WORK = 8, LEAST_PASSES = 8 };

/* Gives each list room for its count, and empties it. */
static int make_room(ctl_host *host, index_list *lists, size_t count, size_t entries) {
    uint32_t *items = host->scratch(host, entries, sizeof *items);
    if (!items)
        return CTL_FAILED;
    for (size_t i = 0; i < count; i++) {
        lists[i].items = items;
        items += lists[i].count;
        lists[i].count = 0;
    }
    return 0;
}

/* Counts each list's items, and stores them if `store`. False if the work ended first. */
static bool walk_entries(const ctl_cover_problem *problem, work *work, matrix *lists, bool store) {
    for (size_t column = 0; column < problem->columns; column++) {
        index_list *rows = &lists->rows_of[column];
        for (ctl_bit row = ctl_bits_of(column_bits(problem, column), problem->stride);
             ctl_bits_next(&row);) {
            index_list *columns = &lists->columns_of[row.at];
            if (store) {
                rows->items[rows->count] = (uint32_t)row.at;
                columns->items[columns->count] = (uint32_t)column;
            }
            rows->count++;
            columns->count++;
        }
        work->spent += problem->stride + rows->count * ENTRY_WORK / 2;
        if (work_over(work))
            return false;
    }
    return true;
}

/* Two solutions of the dual: each row pays its least share of a column's cost, or each row in turn
 * takes all that its columns have left. */
static int find_bound(const ctl_cover_problem *problem, work *work, matrix *lists) {
    uint32_t *taken = work->host->scratch(work->host, problem->columns, sizeof *taken);
    if (!taken)
        return CTL_FAILED;
    double shares = 0;
    for (size_t row = 0; row < problem->rows && !work_over(work); row++) {
        index_list columns = lists->columns_of[row];
        double least_share = INFINITY;
        uint32_t left = UINT32_MAX;
        for (size_t i = 0; i < columns.count; i++) {
            uint32_t column = columns.items[i], cost = problem->costs[column];
            double share = cost / (double)lists->rows_of[column].count;
            least_share = share < least_share ? share : least_share;
            left = cost - taken[column] < left ? cost - taken[column] : left;
        }
        for (size_t i = 0; left && i < columns.count; i++)
            taken[columns.items[i]] += left;
        shares += least_share;
        lists->bound += left;
        work->spent += 3 * columns.count;
    }
    /* The margin is more than the sum's rounding error. */
    uint64_t by_shares = (uint64_t)ceil(shares * (1 - 1e-6));
    if (by_shares > lists->bound)
        lists->bound = by_shares;
    return 0;
}

int matrix_build(const ctl_cover_problem *problem, work *work, matrix *lists) {
    ctl_host *host = work->host;
    size_t entries = ctl_bits_count(problem->coverage, problem->columns * problem->stride);
    if (entries > work->budget / ENTRY_WORK / LEAST_PASSES)
        return 0;
    lists->rows_of = host->scratch(host, problem->columns, sizeof *lists->rows_of);
    lists->columns_of = host->scratch(host, problem->rows, sizeof *lists->columns_of);
    if (!lists->rows_of || !lists->columns_of)
        return CTL_FAILED;
    if (!walk_entries(problem, work, lists, false))
        return 0;
    if (make_room(host, lists->rows_of, problem->columns, entries) ||
        make_room(host, lists->columns_of, problem->rows, entries))
        return CTL_FAILED;
    lists->complete = walk_entries(problem, work, lists, true);
    return lists->complete ? find_bound(problem, work, lists) : 0;
}
