/* The greedy set-cover loop, compiled into each filter that needs it. */
#pragma once

#include <conceptree/plugin.h>

/* Equation 7, with each row worth values[row]: takes the column that covers the most new worth for
 * its cost, the earliest on a tie, until every row is covered. Returns 0 or CTL_FAILED. */
int greedy_cover(ctl_host *host, const ctl_cover_problem *problem, const double *values,
                 ctl_cover_answer *answer);
