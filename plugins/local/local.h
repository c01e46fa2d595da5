/* The parts of the local filter. Memory is the host's scratch, and an int is 0 or CTL_FAILED. */
#pragma once

#include <conceptree/plugin.h>

/* Counts work against the problem's budget. */
typedef struct meter {
    ctl_host *host;
    uint64_t spent, budget, next_poll;
    bool cancelled;
} meter;

/* True once the budget is spent or the host has cancelled, which is asked every millisecond. */
static inline bool meter_ended(meter *work) {
    if (!work->cancelled && work->spent >= work->next_poll) {
        work->next_poll = work->spent + 1000000;
        work->cancelled = work->host->cancelled(work->host);
    }
    return work->cancelled || work->spent >= work->budget;
}

static inline const uint64_t *column_bits(const ctl_cover_problem *problem, size_t column) {
    return problem->coverage + column * problem->stride;
}

static inline uint64_t cover_cost(const ctl_cover_problem *problem, const ctl_cover_answer *cover) {
    uint64_t cost = 0;
    for (size_t i = 0; i < cover->count; i++)
        cost += problem->costs[cover->columns[i]];
    return cost;
}

typedef struct index_list {
    uint32_t *items;
    size_t count;
} index_list;

/* The coverage as lists, both ways round. */
typedef struct matrix {
    index_list *rows_of, *columns_of;
    uint64_t bound; /* no cover costs less */
    bool complete;  /* if false, the work ended or would have, and the lists are not to be read */
} matrix;

/* O(entries). Fills a zeroed matrix. */
int matrix_build(const ctl_cover_problem *problem, meter *work, matrix *lists);

/* Replaces the cover by the cheapest that the search meets, if that is cheaper. */
int search_improve(const ctl_cover_problem *problem, const matrix *lists, meter *work,
                   ctl_cover_answer *cover);

/* Drops needless columns, and swaps single columns for ones that are cheaper, lower in tie cost or
 * earlier, until neither is possible or the host cancels. */
int polish_cover(ctl_host *host, const ctl_cover_problem *problem, ctl_cover_answer *cover);
