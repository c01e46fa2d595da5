/* A rule list being improved, and what its changes are worth.
 *
 * Everything is priced in errors: a change pays if the weight that it puts right is more than the
 * price of the bits and the tests that it adds. */
#pragma once

#include <conceptree/plugin.h>

typedef struct list {
    ctl_rule *rules;
    size_t count, conditions;
    uint32_t fallback;
} list;

/* The examples that a rule puts right and that it puts wrong, by count; and its gain, by weight. */
typedef struct effect {
    double mended, broken, gain;
} effect;

typedef struct learner {
    ctl_host *host;
    const ctl_list_problem *problem;
    list list, spare;
    size_t most_rules, most_conditions;
    size_t width;  /* of the beam */
    bool plain;    /* keep to plain tests, and to rules that make no new errors */
    bool hasty;    /* it is so large that more search gains nothing in cross-validation */
    bool thorough; /* the task is small enough to search afresh for every rule */

    bool class_weighted; /* the weights are not the counts */
    bool any_uneven;
    uint64_t *uneven; /* the examples whose weight or count is not 1 */
    double total, *label_weights;
    double *bit_prices; /* by a rule's label */
    double test_price;
    double evidence; /* the bits of evidence that a test must show for each bit of its own */
    double shortest; /* the least description length that a list has had while it grew */
    double penalty;  /* the user's */

    uint64_t *members; /* a bitset of examples for each label */
    /* As of the last list_apply. */
    uint32_t *decider; /* by example: a rule's place, or list.count for the default */
    uint64_t *right;   /* the examples that get their label */
    uint64_t *open;    /* those that no rule decides */
    double errors;

    uint64_t *wanted, *avoided; /* the examples that a rule would put right, and wrong */
    uint64_t *coverage;         /* of the rule last measured */
    uint64_t *everything, *spare_set;
    double *hopes; /* by label */
    size_t *hoped_at;
    bool capped; /* the limit on size stopped a list from growing */
    bool failed;
} learner;

/* Whether to stop, after a failure or because the host asks. */
static inline bool stopped(const learner *learner) {
    return learner->failed || learner->host->cancelled(learner->host);
}

static inline bool may_be_default(const ctl_list_problem *problem, uint32_t label) {
    return problem->errors != CTL_ERRORS_NO_FALSE_POSITIVES || (int)label != problem->positive;
}

/* Sets learner->coverage. */
void rule_cover(learner *learner, const ctl_rule *rule);
double rule_bits(const learner *learner, const ctl_rule *rule);
/* The sum of the problem's weights or counts over the examples in both sets. */
double weigh(const learner *learner, const uint64_t *set, const uint64_t *other,
             const double *values);
/* On the examples now wanted and avoided. Sets learner->coverage. */
effect rule_effect(learner *learner, const ctl_rule *rule);
/* The gains that the rule covers, less its price; minus infinity if it may not be used. If that
 * is above `to_beat`, tests without enough evidence are first taken out of the rule. */
double rule_score(learner *learner, ctl_rule *rule, double to_beat);
ctl_rule rule_without(const ctl_rule *rule, size_t test);
/* Sets what a rule for `label` is after, if it is reached by the examples in `reaching`, and those
 * would otherwise fare as learner->right says. */
void set_aims(learner *learner, uint32_t label, const uint64_t *reaching);
/* A step up the list from the bottom: makes learner->open the examples that reach this place, and
 * sets the aims of the rule there. */
void reopen(learner *learner, size_t place);
/* Updates learner->right for a rule with this label that decides the examples in `decided`. */
void paint(learner *learner, uint32_t label, const uint64_t *decided);
/* Asks the host for rules that extend `start` and score above `to_beat`. */
size_t find_rules(learner *learner, const ctl_rule *start, size_t most_tests, size_t width,
                  double to_beat, ctl_rule *found, size_t room);

/* Recomputes what the list does with each example. */
void list_apply(learner *learner);
void list_clear(learner *learner, uint32_t fallback);
/* These leave that out of date. */
void list_insert(list *list, size_t place, const ctl_rule *rule);
void list_remove(list *list, size_t place);
void list_copy(list *copy, const list *original);

/* evidence.c */
/* A test of the rule with less than learner->evidence, or else the rule's length. */
size_t find_unsupported(learner *learner, const ctl_rule *rule, effect inside);
bool weak_tests_are_luck(learner *learner);
bool list_beats_chance(const learner *learner);

/* prices.c */
typedef void pricing(learner *learner);
/* Sets the prices of bits from the list's errors as they stand. */
pricing price_by_errors;
/* Asks each test for the evidence that it would need with no discount. */
void demand_full_evidence(learner *learner);
void price_flat(learner *learner, double price);
/* The description length, by which whole lists are compared. */
double list_length(const learner *learner);

/* grow.c: adds rules that pay, in front as exceptions or at the back; `reprice` may be NULL. */
bool grow(learner *learner, bool in_front, pricing *reprice);
/* refine.c: drops, shortens or replaces each rule where that pays. Both say whether they changed
 * anything. */
bool refine(learner *learner);
/* Puts whole texts in place of fragments where that pays, and changes nothing else. */
void complete_texts(learner *learner);

/* settle.c */
/* Improves the list until nothing pays, or for as long as the size of the task allows. */
void settle(learner *learner, pricing *reprice);
void shrink(learner *learner);

/* routes.c: leaves the answer in learner->list. `room` is an empty list, for the best so far. */
void learn_best_list(learner *learner, list room);
