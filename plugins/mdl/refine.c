/* Goes up the list from the bottom, so that what the rules below would predict is always known, and
 * puts in each place the best of: the rule, no rule, and the rule with a test dropped, swapped or
 * added. */
#include "list.h"

#include <conceptree/bits.h>
#include <math.h>
#include <string.h>

#define MARGIN 1e-7 /* a change must pay by more than rounding could */

typedef struct choice {
    ctl_rule rule;
    double score;
} choice;

static void offer(learner *learner, const ctl_rule *rule, choice *best) {
    choice offered = {*rule};
    offered.score = rule_score(learner, &offered.rule, best->score + MARGIN);
    if (offered.score > best->score + MARGIN)
        *best = offered;
}

static void offer_extension(learner *learner, const ctl_rule *start, size_t most_tests,
                            size_t width, choice *best) {
    ctl_rule found;
    if (find_rules(learner, start, most_tests, width, best->score > 0 ? best->score : 0, &found, 1))
        offer(learner, &found, best);
}

static choice improve(learner *learner, const ctl_rule *rule) {
    size_t conditions = learner->list.conditions;
    size_t most =
        rule->count +
        (conditions < learner->most_conditions ? learner->most_conditions - conditions : 0);
    size_t width = learner->thorough ? learner->width : 1;
    choice best = {*rule};
    best.score = rule_score(learner, &best.rule, 0);
    for (size_t i = 0; i < rule->count; i++) {
        ctl_rule shorter = rule_without(rule, i);
        if (shorter.count)
            offer(learner, &shorter, &best);
        if (learner->thorough || !learner->hasty || shorter.count == 0)
            offer_extension(learner, &shorter, learner->thorough ? most : rule->count, width,
                            &best);
    }
    ctl_rule start = best.rule;
    offer_extension(learner, &start, most, width, &best);
    if (learner->thorough && rule->count > 1)
        offer_extension(learner, &(ctl_rule){.label = rule->label}, most, width, &best);
    return best;
}

static void offer_whole(learner *learner, ctl_rule rule, size_t test, uint32_t whole,
                        choice *best) {
    rule.tests[test] = whole;
    choice own = {rule};
    own.score = rule_score(learner, &own.rule, INFINITY);
    for (size_t i = rule.count; i-- > 0;) { /* other fragments of it are now needless */
        ctl_rule shorter = rule_without(&own.rule, i);
        if (shorter.count && own.rule.tests[i] != whole)
            offer(learner, &shorter, &own);
    }
    *best = own.score > best->score + MARGIN ? own : *best;
}

/* The rule, or one with a whole text in place of its fragments. */
static choice complete(learner *learner, const ctl_rule *rule) {
    const ctl_list_problem *problem = learner->problem;
    choice best = {*rule};
    best.score = rule_score(learner, &best.rule, INFINITY);
    for (size_t turn = 0; turn < rule->count && !learner->failed; turn++) {
        ctl_rule start = best.rule;
        uint32_t wholes[2];
        size_t i = 0;
        while (i < start.count && start.tests[i] != rule->tests[turn])
            i++;
        if (i == start.count)
            continue;
        ctl_rule others = rule_without(&start, i);
        rule_cover(learner, &others);
        for (size_t j = 0; j < problem->stride; j++) {
            learner->spare_set[j] = learner->coverage[j] & learner->avoided[j];
            learner->coverage[j] &= learner->wanted[j];
        }
        int count = problem->lengthen(problem, start.tests[i], learner->coverage,
                                      learner->spare_set, wholes, CTL_COUNT(wholes));
        learner->failed |= count < 0;
        for (int j = 0; j < count; j++)
            offer_whole(learner, start, i, wholes[j], &best);
    }
    best.score = INFINITY; /* it stays, whatever it is worth */
    return best;
}

/* The default takes the commonest label among the examples that no rule decides. */
static bool choose_default(learner *learner) {
    const ctl_list_problem *problem = learner->problem;
    uint32_t before = learner->list.fallback;
    double *weights = learner->hopes;
    for (size_t i = 0; i < problem->label_count; i++)
        weights[i] =
            weigh(learner, learner->open, learner->members + i * problem->stride, problem->weights);
    for (uint32_t i = 0; i < problem->label_count; i++)
        if (weights[i] > weights[learner->list.fallback] && may_be_default(problem, i))
            learner->list.fallback = i;
    return learner->list.fallback != before;
}

static bool revise(learner *learner, choice (*change)(struct learner *, const ctl_rule *)) {
    list *list = &learner->list;
    bool changed = choose_default(learner);
    paint(learner, list->fallback, learner->everything);
    for (size_t place = list->count; place-- > 0 && !stopped(learner);) {
        ctl_rule rule = list->rules[place];
        reopen(learner, place);
        choice best = change(learner, &rule);
        changed |= best.score <= 0 || best.rule.count != rule.count ||
                   memcmp(best.rule.tests, rule.tests, rule.count * sizeof *rule.tests) != 0;
        list_remove(list, place);
        if (best.score <= 0)
            continue;
        list_insert(list, place, &best.rule);
        rule_cover(learner, &best.rule);
        paint(learner, rule.label, learner->coverage);
    }
    list_apply(learner);
    return changed;
}

bool refine(learner *learner) {
    return revise(learner, improve);
}

void complete_texts(learner *learner) {
    learner->evidence = 0;
    revise(learner, complete);
}
