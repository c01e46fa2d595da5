/* Where labels are mixed, some test always puts more right than wrong by luck. So each test must
 * also separate the two, within the rest of its rule, by more bits than luck would give. */
#include "list.h"

#include <math.h>

#define STRONG 3.0        /* bits of evidence for each bit of a test */
#define CHANCE_SHARE 0.25 /* of a list's bits */
#define MOST_CHANCE_BITS 16.0
enum { STRONG_FOR_EACH_FAIR = 3 };

/* The bits to tell the mended from the broken. */
static double mixture_bits(effect effect) {
    double all = effect.mended + effect.broken;
    if (effect.mended <= 0 || effect.broken <= 0)
        return 0;
    return effect.mended * log2(all / effect.mended) + effect.broken * log2(all / effect.broken);
}

/* The bits of evidence for one test of a rule, for each bit of its own. */
static double support(learner *learner, const ctl_rule *rule, size_t test, effect inside) {
    ctl_rule shorter = rule_without(rule, test);
    effect whole = rule_effect(learner, &shorter);
    effect outside = {whole.mended - inside.mended, whole.broken - inside.broken};
    if (whole.broken <= 0)
        return INFINITY;
    return (mixture_bits(whole) - mixture_bits(inside) - mixture_bits(outside)) /
           learner->problem->bits(learner->problem, rule->tests[test]);
}

size_t find_unsupported(learner *learner, const ctl_rule *rule, effect inside) {
    for (size_t i = rule->count; i-- > 0;)
        if (support(learner, rule, i, inside) < learner->evidence)
            return i;
    return rule->count;
}

/* In nature, patterns come in every strength, and many fair ones vouch for the weak ones below
 * them. A few strong patterns under plain noise leave a gap there instead. */
bool weak_tests_are_luck(learner *learner) {
    const list *list = &learner->list;
    size_t strong = 0;
    size_t fair = 0;
    paint(learner, list->fallback, learner->everything);
    for (size_t place = list->count; place-- > 0;) {
        const ctl_rule *rule = &list->rules[place];
        reopen(learner, place);
        effect inside = rule_effect(learner, rule);
        paint(learner, rule->label, learner->coverage);
        for (size_t i = 0; i < rule->count; i++) {
            double strength = support(learner, rule, i, inside);
            strong += strength >= STRONG;
            fair += strength >= 1 && strength < STRONG;
        }
    }
    list_apply(learner);
    return strong < list->conditions && strong > STRONG_FOR_EACH_FAIR * fair;
}

/* Where a label is commoner than usual but still the minority, some part of that region has it in
 * the majority by luck, and stands out from the whole all the same. So a list must also beat always
 * giving the commonest label by more than a coin would, unless it is pure or explains most of the
 * rest. */
bool list_beats_chance(const learner *learner) {
    const ctl_list_problem *problem = learner->problem;
    if (problem->errors != CTL_ERRORS_ANY || learner->class_weighted)
        return true;
    size_t commonest = 0;
    double bits = 0;
    for (size_t i = 0; i < problem->label_count; i++)
        commonest = learner->label_weights[i] > learner->label_weights[commonest] ? i : commonest;
    for (size_t i = 0; i < learner->list.count; i++)
        bits += rule_bits(learner, &learner->list.rules[i]);
    double kept = weigh(learner, learner->right, learner->members + commonest * problem->stride,
                        problem->weights);
    effect whole = {learner->total - learner->errors - kept,
                    learner->label_weights[commonest] - kept};
    double others = learner->total - learner->label_weights[commonest];
    return whole.broken < 1 || 2 * learner->errors < others ||
           whole.mended + whole.broken - mixture_bits(whole) >=
               fmin(bits * CHANCE_SHARE, MOST_CHANCE_BITS);
}
