/* Makes lists by several routes and from several default labels, and keeps the shortest. */
#include "list.h"

#include <math.h>

enum { FEW_EXAMPLES = 300, FEW_ERRORS = 3, FEW_RULES = 12, FEW_LABELS = 8 };

/* Flat prices of a bit: at the first a rule must put a few examples right, at the second only one.
 */
#define MODEST_PRICE 0.12
#define TOKEN_PRICE 1e-3

typedef struct champion {
    list list;
    double length, errors;
} champion;

static void keep_if_shorter(learner *learner, champion *best) {
    shrink(learner);
    double length = list_length(learner);
    if (length < best->length) {
        list_copy(&best->list, &learner->list);
        best->length = length;
        best->errors = learner->errors;
    }
}

static void adopt(learner *learner, const champion *best) {
    list_copy(&learner->list, &best->list);
    list_apply(learner);
    price_by_errors(learner);
}

static void settle_at(learner *learner, double price) {
    price_flat(learner, price);
    settle(learner, NULL);
}

/* With few examples, errors are too dear at first for any rule to pay. So lists are made at flat
 * prices, by several routes, and only then judged. */
static void learn_from_few(learner *learner, uint32_t fallback, champion *best) {
    settle_at(learner, MODEST_PRICE);
    keep_if_shorter(learner, best);
    if (learner->errors > 0) {
        settle_at(learner, TOKEN_PRICE);
        keep_if_shorter(learner, best);
    }
    settle(learner, price_by_errors);
    keep_if_shorter(learner, best);
    list_clear(learner, fallback);
    settle_at(learner, TOKEN_PRICE);
    keep_if_shorter(learner, best);
}

/* An exception may be better said as tests in the rules below it. No change to a single
 * rule shows that, so in a short list each exception is taken out for a trial. */
static void fold_exceptions(learner *learner, champion *best) {
    enum { SHORT = 6 };
    for (size_t place = 0; place + 1 < best->list.count && best->list.count <= SHORT; place++) {
        if (best->list.rules[place].label != best->list.fallback)
            continue;
        adopt(learner, best);
        list_remove(&learner->list, place);
        list_apply(learner);
        bool thorough = learner->thorough;
        learner->thorough = true;
        refine(learner);
        learner->thorough = thorough;
        keep_if_shorter(learner, best);
    }
}

static void learn_from_default(learner *learner, uint32_t fallback, champion *best) {
    list_clear(learner, fallback);
    if (best->length == INFINITY)
        keep_if_shorter(learner, best);
    if (learner->problem->examples <= FEW_EXAMPLES) {
        learn_from_few(learner, fallback, best);
        return;
    }
    learner->shortest = INFINITY;
    settle(learner, price_by_errors);
    if (learner->errors > FEW_ERRORS && weak_tests_are_luck(learner)) {
        demand_full_evidence(learner);
        refine(learner);
    }
    if (!list_beats_chance(learner))
        return;
    /* The last rules are admitted at a discount, so the whole may be longer than no rules at all.
     * That loses once any stage of the list has beaten it. */
    if (best->list.count == 0 && learner->shortest < best->length && learner->list.count > 0)
        best->length = INFINITY;
    keep_if_shorter(learner, best);
    if (learner->errors > 0 &&
        (learner->errors <= FEW_ERRORS || learner->problem->errors == CTL_ERRORS_NONE)) {
        settle_at(learner, TOKEN_PRICE);
        keep_if_shorter(learner, best);
    }
}

/* One clever test that is nearly right can hide a longer explanation that is wholly right. So when
 * a very short list leaves a few errors, try again with plain tests and rules that make no errors.
 * If rules whose every test is evident then leave far fewer, those errors were not noise. */
static void look_past_shortcut(learner *learner, uint32_t fallback, champion *best) {
    if (!learner->thorough || learner->problem->examples <= FEW_EXAMPLES || best->list.count > 4 ||
        best->errors <= FEW_ERRORS || best->errors > 0.05 * learner->total)
        return;
    learner->plain = true;
    list_clear(learner, fallback);
    settle_at(learner, MODEST_PRICE);
    if (2 * learner->errors >= best->errors) {
        learner->plain = false;
        return;
    }
    settle_at(learner, TOKEN_PRICE);
    learner->evidence = 1;
    settle(learner, NULL);
    shrink(learner);
    if (2 * learner->errors < best->errors) {
        best->length = INFINITY;
        keep_if_shorter(learner, best);
    }
    learner->plain = false;
}

/* The commonest label other than `not_this` that may be the default, or `not_this` if none. */
static uint32_t commonest(const learner *learner, uint32_t not_this) {
    const ctl_list_problem *problem = learner->problem;
    uint32_t best = not_this;
    for (uint32_t i = 0; i < problem->label_count; i++)
        if (i != not_this && may_be_default(problem, i) &&
            (best == not_this || learner->label_weights[i] > learner->label_weights[best]))
            best = i;
    return best;
}

void learn_best_list(learner *learner, list room) {
    const ctl_list_problem *problem = learner->problem;
    champion best = {room, INFINITY};
    uint32_t first = commonest(learner, UINT32_MAX);
    uint32_t second = commonest(learner, first);
    learn_from_default(learner, first, &best);
    fold_exceptions(learner, &best);
    /* The commonest label may well be the one that has the simple rules. */
    if (second != first && (learner->thorough || best.list.count <= FEW_RULES))
        learn_from_default(learner, second, &best);
    for (uint32_t label = 0; problem->examples <= FEW_EXAMPLES && label < problem->label_count;
         label++)
        if (problem->label_count <= FEW_LABELS && label != first && label != second &&
            may_be_default(problem, label))
            learn_from_default(learner, label, &best);
    look_past_shortcut(learner, second, &best);
    look_past_shortcut(learner, first, &best);
    adopt(learner, &best);
    if (learner->errors == 0 || problem->errors == CTL_ERRORS_NONE)
        price_flat(learner, TOKEN_PRICE);
    complete_texts(learner);
}
