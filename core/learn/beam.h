/* The search behind a list filter's requests: grows conjunctions one test at a time, keeping the
 * few most promising at each length. Its steps look at the whole string, and never trim. */
#pragma once

#include "learn/tallies.h"

enum { WIDEST_BEAM = 48 };

typedef struct beam {
    tallies tallies;
    size_t depth; /* the limit on a rule's path */
    bool has_not;
    uint64_t *everything;
    const double *own_weights;
    bool reweighed;      /* the last request had weights of its own */
    uint64_t *coverages; /* room for the rules of two levels */
} beam;

/* False when out of memory. */
bool beam_init(beam *beam, word_index *index, const double *weights, size_t depth);
/* As ctl_list_problem.search. The request's tests must be valid. */
ctl_status beam_search(beam *beam, const ctl_request *request, ctl_rule *found, size_t *count);
/* The depth of the rule's path, with its negated tests together at the end. */
size_t rule_depth(const ctl_rule *rule);
