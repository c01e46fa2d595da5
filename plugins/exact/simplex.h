/* The linear relaxation of a kernel. One basis serves every node: the columns lie between 0 and 1,
 * so any basis can be made dual feasible, and nothing is restored on backtracking. */
#pragma once

#include "kernel.h"

/* Variables are numbered: the columns, the excess over the cost cap, each row's sum, and the room
 * under the cap. */
typedef struct simplex {
    const kernel *kernel;
    work *work;
    int objective;
    uint64_t cap;   /* under TIE, the most that a cover may cost */
    double penalty; /* the price of a unit of excess */
    size_t height, width, pivots;
    double *tableau; /* each basic variable in terms of the others */
    double *slopes;  /* the objective, likewise */
    double *norms;   /* the squared length of each line of the tableau, or 0 if not known */
    uint32_t *basic, *nonbasic;
    double *low, *high, *values; /* one a variable */
    double *duals;               /* one a row */
    double *reduced;             /* one a column: what taking it adds to the bound */
} simplex;

/* Whether the tableau is small enough to pay for itself. */
bool simplex_suits(const kernel *kernel);
bool simplex_make(const kernel *kernel, work *work, simplex *lp);
/* Starts afresh. `most` is the highest total that is of interest. */
void simplex_aim(simplex *lp, int objective, uint64_t cap, uint64_t most);
/* A lower bound on the covers that hold all of `taken` and otherwise only `allowed`; it stops early
 * above `most`. The bound is recomputed from the duals, so rounding can weaken it but not make it
 * wrong. Sets lp->values and lp->reduced. */
double simplex_bound(simplex *lp, const uint64_t *taken, const uint64_t *allowed, double most);
