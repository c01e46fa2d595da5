/* One node of the search: a partial cover, and what its bounds say about it. */
#pragma once

#include "simplex.h"

typedef struct node {
    uint64_t *uncovered;       /* rows; the next two sets follow it in memory */
    uint64_t *taken, *allowed; /* columns, none in both */
    uint64_t totals[OBJECTIVES];
    double bound;  /* on the objective, among the covers within the limits */
    size_t branch; /* the column to try next */
} node;

/* What nodes are judged by. */
typedef struct judge {
    const kernel *kernel;
    work *work;
    int objective;
    uint64_t limits[OBJECTIVES]; /* the highest totals that are of interest */
    simplex *lp;                 /* NULL to go by counting alone */
    uint32_t *degrees;           /* one a row: its allowed columns */
    uint32_t *gains;             /* one a column: its uncovered rows */
    uint64_t *spare;             /* a set of columns */
} judge;

typedef enum verdict { HOPELESS, COVERED, OPEN } verdict;

void node_take(const kernel *kernel, node *node, size_t column);
/* Takes the columns that every cover within the limits has, and forbids those that none needs. Sets
 * node->branch if the node stays OPEN. */
verdict node_settle(judge *judge, node *node);
