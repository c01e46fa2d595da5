/* A list filter by minimum description length: a rule stays if it saves more bits in listing the
 * errors than it takes to state. */
#include "list.h"

#include "base/sort.h"

#include <conceptree/bits.h>
#include <math.h>

enum { CONDITIONS, PENALTY, WIDTH };

static const ctl_setting settings[] = {
    [CONDITIONS] = {"conditions", CTL_SETTING_INTEGER, "400",
                    "the most tests, unless max_conditions or errors = none is set", 1, 1e6},
    [PENALTY] = {"penalty", CTL_SETTING_NUMBER, "1", "scales the price of rules: more gives fewer",
                 0.01, 100},
    [WIDTH] = {"width", CTL_SETTING_INTEGER, "", "of the beam; by default wider for smaller tasks",
               1, 48},
    {0},
};

enum {
    SMALL_TASK = 120000,
    LARGE_TASK = 1000000,
    NARROWEST = 3,
    WIDEST = 36,
    MOST_STRICT_RULES = 20000
};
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

/* Under a limit on size the list first grows to a few times that, to have rules to choose from. */
static void set_limits(learner *learner) {
    enum { OVERSHOOT = 4 };
    const ctl_list_problem *problem = learner->problem;
    size_t usual = (size_t)problem->settings[CONDITIONS].number;
    size_t width = (size_t)problem->settings[WIDTH].number;
    if (problem->most_conditions != SIZE_MAX)
        learner->most_conditions = OVERSHOOT * problem->most_conditions;
    else
        learner->most_conditions = problem->errors == CTL_ERRORS_NONE ? SIZE_MAX : usual;
    learner->most_rules = size_min(size_min(learner->most_conditions, 2 * problem->examples),
                                   OVERSHOOT * size_min(problem->most_rules, MOST_STRICT_RULES));
    learner->thorough = problem->size <= SMALL_TASK;
    learner->hasty = problem->size > LARGE_TASK;
    learner->width =
        learner->hasty ? 1 : size_min(NARROWEST + 2 * SMALL_TASK / (problem->size + 1), WIDEST);
    learner->width = width ? width : learner->width;
}

static bool prepare(learner *learner, list *best) {
    const ctl_list_problem *problem = learner->problem;
    ctl_host *host = learner->host;
    size_t labels = problem->label_count;
    set_limits(learner);
    best->rules = host->scratch(host, 3 * learner->most_rules, sizeof(ctl_rule));
    learner->label_weights = host->scratch(host, 3 * labels, sizeof(double));
    learner->decider = host->scratch(host, problem->examples, sizeof(uint32_t));
    learner->hoped_at = host->scratch(host, labels, sizeof(size_t));
    uint64_t **sets[] = {&learner->coverage, &learner->everything, &learner->right,
                         &learner->open,     &learner->wanted,     &learner->avoided,
                         &learner->uneven,   &learner->spare_set,  &learner->members};
    uint64_t *bits =
        host->scratch(host, (CTL_COUNT(sets) - 1 + labels) * problem->stride, sizeof *bits);
    if (!best->rules || !learner->label_weights || !learner->decider || !learner->hoped_at || !bits)
        return false;
    for (size_t i = 0; i < CTL_COUNT(sets); i++)
        *sets[i] = bits + i * problem->stride;
    learner->list.rules = best->rules + learner->most_rules;
    learner->spare.rules = learner->list.rules + learner->most_rules;
    learner->bit_prices = learner->label_weights + labels;
    learner->hopes = learner->bit_prices + labels;
    ctl_bits_fill(learner->everything, problem->examples);
    for (size_t i = 0; i < problem->examples; i++) {
        ctl_bits_add(learner->members + problem->labels[i] * problem->stride, i);
        learner->label_weights[problem->labels[i]] += problem->weights[i];
        learner->total += problem->weights[i];
        learner->class_weighted |= problem->weights[i] != problem->counts[i];
        if (problem->weights[i] != 1 || problem->counts[i] != 1)
            ctl_bits_add(learner->uneven, i);
    }
    learner->any_uneven = ctl_bits_count(learner->uneven, problem->stride) > 0;
    return true;
}

static int learn(ctl_host *host, const ctl_list_problem *problem, ctl_list_answer *answer) {
    learner learner = {host, problem, .penalty = problem->settings[PENALTY].number};
    champion best = {.length = INFINITY};
    if (!prepare(&learner, &best.list))
        return CTL_FAILED;
    uint32_t first = commonest(&learner, UINT32_MAX);
    uint32_t second = commonest(&learner, first);
    learn_from_default(&learner, first, &best);
    fold_exceptions(&learner, &best);
    /* The commonest label may well be the one that has the simple rules. */
    if (second != first && (learner.thorough || best.list.count <= FEW_RULES))
        learn_from_default(&learner, second, &best);
    for (uint32_t label = 0; problem->examples <= FEW_EXAMPLES && label < problem->label_count;
         label++)
        if (problem->label_count <= FEW_LABELS && label != first && label != second &&
            may_be_default(problem, label))
            learn_from_default(&learner, label, &best);
    look_past_shortcut(&learner, second, &best);
    look_past_shortcut(&learner, first, &best);
    adopt(&learner, &best);
    if (learner.errors == 0 || problem->errors == CTL_ERRORS_NONE)
        price_flat(&learner, TOKEN_PRICE);
    complete_texts(&learner);
    *answer = (ctl_list_answer){learner.list.rules, learner.list.count, learner.list.fallback};
    if (learner.capped && problem->most_conditions == SIZE_MAX && problem->most_rules == SIZE_MAX &&
        problem->errors != CTL_ERRORS_NONE)
        answer->note = "the list stopped growing at its limit on conditions, so more rules may "
                       "pay; see filter.mdl.conditions";
    return learner.failed ? CTL_FAILED : 0;
}

static const ctl_filter filter = {"mdl", "an ordered rule list, by minimum description length",
                                  .settings = settings, .list = learn};

CTL_PLUGIN(.name = "mdl", .filters = &filter, .filter_count = 1);
