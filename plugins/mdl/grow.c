/* Adds rules, best first. A label's last best score stands in for its next, so that only the most
 * hopeful label is searched each time. */
#include "list.h"

#include <conceptree/bits.h>
#include <math.h>

enum { FOUND_AT_ONCE = 8 };
#define GOOD_ENOUGH 0.6 /* of the best score in sight */

/* Adds the rule, and updates the examples that it now decides, but not learner->decider. */
static void accept(learner *learner, const ctl_rule *rule, bool in_front) {
    const ctl_list_problem *problem = learner->problem;
    uint64_t *decided = learner->coverage;
    list_insert(&learner->list, in_front ? 0 : learner->list.count, rule);
    rule_cover(learner, rule);
    for (size_t i = 0; !in_front && i < problem->stride; i++)
        decided[i] &= learner->open[i];
    learner->errors -= weigh(learner, decided, learner->wanted, problem->weights) -
                       weigh(learner, decided, learner->avoided, problem->weights);
    paint(learner, rule->label, decided);
    ctl_bits_subtract(learner->open, decided, problem->stride);
    set_aims(learner, rule->label, in_front ? learner->everything : learner->open);
}

/* The label with the best hope; once none has any, one that was last searched before a change. */
static bool choose_label(const learner *learner, size_t settled_at, uint32_t *label,
                         double *rival) {
    double best = 0;
    bool chosen = false;
    *rival = 0;
    for (uint32_t i = 0; i < learner->problem->label_count; i++) {
        double hope = learner->hopes[i];
        if (hope > best || (!chosen && learner->hoped_at[i] < settled_at)) {
            *rival = best;
            best = hope;
            *label = i;
            chosen = true;
        } else {
            *rival = fmax(*rival, hope);
        }
    }
    return chosen;
}

static size_t tests_left(const learner *learner) {
    const list *list = &learner->list;
    return list->count >= learner->most_rules || list->conditions >= learner->most_conditions
               ? 0
               : learner->most_conditions - list->conditions;
}

static void try_label(learner *learner, uint32_t label, double rival, bool in_front) {
    ctl_rule found[FOUND_AT_ONCE];
    set_aims(learner, label, in_front ? learner->everything : learner->open);
    size_t count = find_rules(learner, &(ctl_rule){.label = label}, tests_left(learner),
                              learner->width, 0, found, FOUND_AT_ONCE);
    double best = 0;
    for (size_t i = 0; i < count; i++) {
        double score = rule_score(learner, &found[i], best);
        if (score > best) {
            ctl_rule first = found[0];
            found[0] = found[i];
            found[i] = first;
            best = score;
        }
    }
    double needed = (learner->thorough ? 1 : GOOD_ENOUGH) * fmax(best, rival);
    if (best > 0 && best >= needed)
        accept(learner, &found[0], in_front);
    for (size_t i = 1; i < count && best > 0 && best >= needed && !learner->thorough; i++)
        if (found[i].count <= tests_left(learner) &&
            rule_score(learner, &found[i], needed) > needed)
            accept(learner, &found[i], in_front);
    learner->hopes[label] = best;
    learner->hoped_at[label] = learner->list.count;
}

/* A label can gain no more than the weight of its examples that are still wrong. */
static void set_first_hopes(learner *learner, bool in_front) {
    const ctl_list_problem *problem = learner->problem;
    for (size_t i = 0; i < problem->label_count; i++) {
        learner->hopes[i] = 0;
        learner->hoped_at[i] = 0;
    }
    for (size_t i = 0; i < problem->examples; i++)
        if (!ctl_bits_has(learner->right, i) && (in_front || ctl_bits_has(learner->open, i)))
            learner->hopes[problem->labels[i]] += problem->weights[i];
}

bool grow(learner *learner, bool in_front, pricing *reprice) {
    size_t before = learner->list.count;
    size_t settled_at = 0;
    set_first_hopes(learner, in_front);
    while (tests_left(learner) && learner->errors > 0 && !stopped(learner)) {
        uint32_t label = 0;
        double rival = 0;
        if (!choose_label(learner, settled_at, &label, &rival)) {
            if (settled_at == learner->list.count || learner->list.count == before)
                break;
            settled_at = learner->list.count;
            continue;
        }
        try_label(learner, label, rival, in_front);
        if (reprice)
            reprice(learner);
    }
    learner->capped |= !tests_left(learner) && learner->errors > 0;
    list_apply(learner);
    return learner->list.count > before;
}
