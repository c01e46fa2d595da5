/* The parts of the local filter. Memory is the host's scratch, and an int is 0 or CTL_FAILED. */
#pragma once

#include "work.h"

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
int matrix_build(const ctl_cover_problem *problem, work *work, matrix *lists);

/* Replaces the cover by the cheapest that the search meets, if that is cheaper. */
int search_improve(const ctl_cover_problem *problem, const matrix *lists, work *work,
                   ctl_cover_answer *cover);

/* Drops needless columns, and swaps single columns for ones that are cheaper, lower in tie cost or
 * earlier, until neither is possible or the host cancels. */
int polish_cover(ctl_host *host, const ctl_cover_problem *problem, ctl_cover_answer *cover);
