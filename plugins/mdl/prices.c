/* What bits are worth in errors. The constants were chosen by cross-validation on training sets. */
#include "list.h"

#include "base/error_bits.h"

#define FIRST_DISCOUNT 0.68 /* the code for rules is redundant: many rules say the same */
#define DISCOUNT_GROWTH 0.2
#define EVIDENCE_FACTOR 1.35 /* a test must show more bits of evidence than it is charged */
#define SHORT_LIST 3.0
#define LEAST_ERROR_BITS 1.5
#define CLEAN_PRIOR                                                                                \
    30000.0 /* over the examples squared: the bits by which an exact fit is preferred */
#define POSITIVE_DEFAULT_BITS 1.5 /* people describe the positive label, not the other */

/* Rules are cheaper in a long list: in a task with many real patterns, the next pattern found is
 * likelier to be real too. */
static double discount(const learner *learner) {
    double length = fmax((double)learner->list.count / SHORT_LIST, 1);
    return learner->penalty * FIRST_DISCOUNT / (1 + DISCOUNT_GROWTH * log2(length));
}

/* An error costs more bits the rarer errors are, and the rarer its true label. Both count only in
 * half, because errors gather in the hard corners of a task, where they are no surprise. */
void price_by_errors(learner *learner) {
    double bits = log2((learner->total - learner->errors + 1) / (learner->errors + 1));
    double others = learner->total - learner->label_weights[learner->list.fallback];
    double worth = discount(learner);
    learner->shortest = fmin(learner->shortest, list_length(learner));
    learner->evidence = worth * EVIDENCE_FACTOR;
    bits = fmax(fmin(bits, 1 + bits / 2), LEAST_ERROR_BITS);
    for (size_t i = 0; i < learner->problem->label_count; i++) {
        double rarity = fmax(log2(others / fmax(learner->label_weights[i], 1)), 0);
        learner->bit_prices[i] = worth / (bits + rarity / 2);
    }
}

void demand_full_evidence(learner *learner) {
    learner->evidence = learner->penalty * EVIDENCE_FACTOR;
}

void price_flat(learner *learner, double price) {
    double lightest = 1;
    learner->evidence = 0;
    for (size_t i = 0; i < learner->problem->examples; i++)
        lightest = fmin(lightest, learner->problem->weights[i]);
    for (size_t i = 0; i < learner->problem->label_count; i++)
        learner->bit_prices[i] = price * lightest;
}

double list_length(const learner *learner) {
    const ctl_list_problem *problem = learner->problem;
    double bits = (int)learner->list.fallback == problem->positive ? POSITIVE_DEFAULT_BITS : 0;
    double rules = 0;
    for (size_t i = 0; i < learner->list.count; i++)
        rules += rule_bits(learner, &learner->list.rules[i]);
    if (problem->errors == CTL_ERRORS_NONE)
        return learner->errors + (bits + rules) * 1e-9;
    bits += rules * learner->penalty;
    if (learner->errors == 0) /* small sets are mostly made by hand, and clean */
        return bits - CLEAN_PRIOR / pow((double)problem->examples, 2);
    return bits + error_bits(learner->total, learner->errors, problem->label_count);
}
