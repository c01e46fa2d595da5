/* The state of one beam search, shared by its levels (beam.c) and its scan of the tests (scan.c).
 */
#pragma once

#include "learn/beam.h"

#define CHEAPEST_BITS 4.0 /* no test is likely to cost less */
#define RUNNER_UP 0.5     /* of the best score: below this a rule is not worth finding */

/* Three views of what makes a rule promising share the beam. */
enum { BY_SIGNIFICANCE, BY_SCORE, BY_BREADTH, MERITS };

typedef struct partial {
    ctl_rule rule;
    mass total;
    double price, merit;
    const uint64_t *coverage; /* its parent's, until it is expanded */
    const mass *tests;        /* while it is being expanded */
} partial;

/* The best so far, in falling order of merit. */
typedef struct podium {
    partial at[WIDEST_BEAM / MERITS];
    size_t count, room;
    double floor; /* the merit to beat */
} podium;

typedef struct hunt {
    beam *beam;
    const ctl_request *request;
    double bit_price, test_price, step_price; /* as masses; the last is the least for a test */
    double share;                             /* of positives in the mass at the start */
    double needed;                            /* no rule with a lower score is wanted */
    podium finished, promising[MERITS];
} hunt;

static inline double best_score(const hunt *hunt) {
    return hunt->finished.count ? hunt->finished.at[0].merit : hunt->needed;
}

/* Offers each useful extension of the rule to the podiums. */
void try_tests(hunt *hunt, const partial *parent);
