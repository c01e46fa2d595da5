/* Measures rules, and edits the list. */
#include "list.h"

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
    return learner->problem->errors == CTL_ERRORS_NO_FALSE_POSITIVES &&
           (int)label == learner->problem->positive;
}

static bool must_be_pure(const learner *learner, uint32_t label) {
    return learner->plain || shuns_other_labels(learner, label);
}

double rule_score(learner *learner, const ctl_rule *rule) {
    double score = -learner->bit_prices[rule->label] * rule_bits(learner, rule) -
                   learner->test_price * rule->count;
    bool pure = must_be_pure(learner, rule->label);
    rule_cover(learner, rule);
    for (ctl_bit example = ctl_bits_of(learner->coverage, learner->problem->stride);
         ctl_bits_next(&example);) {
        if (pure && learner->gains[example.at] < 0)
            return -INFINITY;
        score += learner->gains[example.at];
    }
    return score;
}

double example_gain(const learner *learner, size_t example, uint32_t label, uint32_t otherwise) {
    uint32_t truth = learner->problem->labels[example];
    return learner->problem->weights[example] * ((truth == label) - (truth == otherwise));
}

void set_gains(learner *learner, uint32_t label, size_t place) {
    const ctl_list_problem *problem = learner->problem;
    for (size_t i = 0; i < problem->examples; i++)
        learner->gains[i] =
            (learner->decider[i] >= place) * example_gain(learner, i, label, learner->predicted[i]);
    for (size_t i = 0; shuns_other_labels(learner, label) && i < problem->examples; i++)
        if (problem->labels[i] != label)
            learner->gains[i] = -problem->weights[i];
}

size_t find_rules(learner *learner, const ctl_rule *start, size_t most_tests, size_t width,
                  double to_beat, ctl_rule *found, size_t room) {
    double bit_price = learner->bit_prices[start->label];
    ctl_request request = {*start,
                           learner->gains,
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
    for (size_t i = 0; i < problem->examples; i++)
        learner->decider[i] = (uint32_t)list->count;
    for (size_t place = list->count; place-- > 0;) {
        rule_cover(learner, &list->rules[place]);
        for (ctl_bit example = ctl_bits_of(learner->coverage, problem->stride);
             ctl_bits_next(&example);)
            learner->decider[example.at] = (uint32_t)place;
    }
    learner->errors = 0;
    for (size_t i = 0; i < problem->examples; i++) {
        uint32_t place = learner->decider[i];
        learner->predicted[i] = place < list->count ? list->rules[place].label : list->fallback;
        learner->errors += learner->predicted[i] == problem->labels[i] ? 0 : problem->weights[i];
    }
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
