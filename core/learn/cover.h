/* Runs a cover filter, and checks what it returns. */
#pragma once

#include "config/config.h"
#include "learn/bits.h"
#include "learn/pool.h"

/* The problem of covering the positives that the pool can cover; the others are left out. A
 * rule costs 1 or, given a code book, its description length in half bits. */
ctl_status cover_problem(const pool *pool, const double *weights, const code_book *book,
                         arena *arena, ctl_cover_problem *problem, ctl_error *error);

/* Takes the seed, and the budget if it is 0, from the configuration. The answer's columns are in
 * the arena, and are distinct, in range and a cover. */
ctl_status cover_solve(context *context, const ctl_config *config, const filter *filter,
                       ctl_cover_problem problem, arena *arena, ctl_cover_answer *answer);

uint64_t cover_cost(const ctl_cover_problem *problem, const ctl_cover_answer *answer);

/* Fails for a filter of the other kind. */
ctl_status cover_check_filter(const filter *filter, ctl_error *error);
