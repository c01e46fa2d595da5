/* Measures rules, and edits the list. */
#include "list.h"

#include "base/wide.h"

#include <conceptree/bits.h>
#include <math.h>
#include <string.h>

void rule_cover(learner *learner, const ctl_rule *rule) {
    const ctl_list_problem *problem = learner->problem;
    ctl_bits_fill(learner->coverage, problem->examples);
    for (size_t i = 0; i < rule->count; i++) {
        const uint64_t *passing = problem->coverage(problem, rule->tests[i]);
        for (size_t j = 0; j < problem->stride; j++)
            learner->coverage[j] &= passing[j];
    }
}

/* A label, and that there is one more rule. */
static double frame_bits(const learner *learner) {
    return 1 + log2((double)learner->problem->label_count);
}

double rule_bits(const learner *learner, const ctl_rule *rule) {
    double bits = frame_bits(learner);
    for (size_t i = 0; i < rule->count; i++)
        bits += learner->problem->bits(learner->problem, rule->tests[i]);
    return bits;
}

/* With no false positives allowed, a positive rule may cover no other label, even where an earlier
 * rule would shield it. Then no later change to the list can expose one. */
static bool shuns_other_labels(const learner *learner, uint32_t label) {
    return !may_be_default(learner->problem, label);
}

static bool must_be_pure(const learner *learner, uint32_t label) {
    return learner->plain || shuns_other_labels(learner, label);
}

ctl_rule rule_without(const ctl_rule *rule, size_t test) {
    ctl_rule shorter = *rule;
    shorter.tests[test] = shorter.tests[--shorter.count];
    return shorter;
}

LOOP size_t count_even_loop(const learner *learner, const uint64_t *set, const uint64_t *other) {
    size_t count = 0;
    for (size_t i = 0; i < learner->problem->stride; i++)
        count += ctl_bits_in(set[i] & other[i] & ~learner->uneven[i]);
    return count;
}

WIDEST(size_t, count_even, (const learner *learner, const uint64_t *set, const uint64_t *other),
       (learner, set, other))

/* As ctl_bits_weigh, but quicker, as most examples weigh 1. */
double weigh(const learner *learner, const uint64_t *set, const uint64_t *other,
             const double *values) {
    double sum = (double)count_even(learner, set, other);
    for (size_t i = 0; learner->any_uneven && i < learner->problem->stride; i++)
        sum +=
            ctl_bits_weigh(&(uint64_t){set[i] & other[i]}, learner->uneven + i, 1, values + 64 * i);
    return sum;
}

effect rule_effect(learner *learner, const ctl_rule *rule) {
    const ctl_list_problem *problem = learner->problem;
    const uint64_t *sides[] = {learner->wanted, learner->avoided};
    double counts[2];
    double weights[2];
    rule_cover(learner, rule);
    for (size_t i = 0; i < 2; i++) {
        counts[i] = weigh(learner, learner->coverage, sides[i], problem->counts);
        weights[i] = learner->class_weighted
                         ? weigh(learner, learner->coverage, sides[i], problem->weights)
                         : counts[i];
    }
    return (effect){counts[0], counts[1], weights[0] - weights[1]};
}

double rule_score(learner *learner, ctl_rule *rule, double to_beat) {
    while (rule->count > 0) {
        effect effect = rule_effect(learner, rule);
        double score = effect.gain - learner->bit_prices[rule->label] * rule_bits(learner, rule) -
                       learner->test_price * rule->count;
        if (effect.broken > 0 && must_be_pure(learner, rule->label))
            break;
        size_t weak = score > to_beat && score > 0 && learner->evidence > 0
                          ? find_unsupported(learner, rule, effect)
                          : rule->count;
        if (weak == rule->count)
            return score;
        *rule = rule_without(rule, weak);
    }
    return -INFINITY;
}

void set_aims(learner *learner, uint32_t label, const uint64_t *reaching) {
    size_t stride = learner->problem->stride;
    const uint64_t *own = learner->members + label * stride;
    const uint64_t *guarded = shuns_other_labels(learner, label) ? learner->everything : NULL;
    for (size_t i = 0; i < stride; i++) {
        learner->wanted[i] = own[i] & reaching[i] & ~learner->right[i];
        learner->avoided[i] = ~own[i] & (guarded ? guarded[i] : reaching[i] & learner->right[i]);
    }
}

void reopen(learner *learner, size_t place) {
    const ctl_rule *rule = &learner->list.rules[place];
    rule_cover(learner, rule);
    for (ctl_bit example = ctl_bits_of(learner->coverage, learner->problem->stride);
         ctl_bits_next(&example);)
        if (learner->decider[example.at] == place)
            ctl_bits_add(learner->open, example.at);
    set_aims(learner, rule->label, learner->open);
}

void paint(learner *learner, uint32_t label, const uint64_t *decided) {
    size_t stride = learner->problem->stride;
    for (size_t i = 0; i < stride; i++)
        learner->right[i] =
            (learner->right[i] & ~decided[i]) | (decided[i] & learner->members[label * stride + i]);
}

size_t find_rules(learner *learner, const ctl_rule *start, size_t most_tests, size_t width,
                  double to_beat, ctl_rule *found, size_t room) {
    double bit_price = learner->bit_prices[start->label];
    ctl_request request = {*start,
                           learner->wanted,
                           learner->avoided,
                           NULL,
                           bit_price,
                           learner->test_price,
                           to_beat + bit_price * frame_bits(learner),
                           must_be_pure(learner, start->label),
                           learner->plain,
                           most_tests,
                           width};
    int count =
        learner->failed ? 0 : learner->problem->search(learner->problem, &request, found, room);
    learner->failed |= count < 0;
    return count < 0 ? 0 : (size_t)count;
}

void list_apply(learner *learner) {
    const ctl_list_problem *problem = learner->problem;
    const list *list = &learner->list;
    ctl_bits_fill(learner->open, problem->examples);
    for (size_t place = 0; place <= list->count; place++) {
        const ctl_rule fallback = {list->fallback};
        const ctl_rule *rule = place < list->count ? &list->rules[place] : &fallback;
        rule_cover(learner, rule);
        for (size_t i = 0; i < problem->stride; i++)
            learner->coverage[i] &= learner->open[i];
        for (ctl_bit example = ctl_bits_of(learner->coverage, problem->stride);
             ctl_bits_next(&example);)
            learner->decider[example.at] = (uint32_t)place;
        paint(learner, rule->label, learner->coverage);
        if (place < list->count)
            ctl_bits_subtract(learner->open, learner->coverage, problem->stride);
    }
    ctl_bits_fill(learner->coverage, problem->examples);
    ctl_bits_subtract(learner->coverage, learner->right, problem->stride);
    learner->errors = weigh(learner, learner->coverage, learner->everything, problem->weights);
}

void list_clear(learner *learner, uint32_t fallback) {
    learner->list = (list){learner->list.rules, .fallback = fallback};
    list_apply(learner);
}

void list_insert(list *list, size_t place, const ctl_rule *rule) {
    memmove(list->rules + place + 1, list->rules + place, (list->count++ - place) * sizeof *rule);
    list->rules[place] = *rule;
    list->conditions += rule->count;
}

void list_remove(list *list, size_t place) {
    list->conditions -= list->rules[place].count;
    memmove(list->rules + place, list->rules + place + 1,
            (--list->count - place) * sizeof(ctl_rule));
}

void list_copy(list *copy, const list *original) {
    ctl_rule *rules = memcpy(copy->rules, original->rules, original->count * sizeof *rules);
    *copy = *original;
    copy->rules = rules;
}
