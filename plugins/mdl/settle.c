/* Alternates growing and refining, and brings a list within the user's limits on size. */
#include "list.h"

#include "base/sort.h"

void settle(learner *learner, pricing *reprice) {
    size_t rounds = learner->thorough ? 6 : !learner->hasty;
    if (reprice)
        reprice(learner);
    grow(learner, true, reprice);
    for (size_t round = 0; refine(learner) && round < rounds; round++) {
        if (reprice)
            reprice(learner);
        bool grew = grow(learner, false, reprice);
        if (!grow(learner, true, reprice) && !grew && !learner->thorough)
            break;
    }
}

static bool fits(const learner *learner) {
    return learner->list.count <= learner->problem->most_rules &&
           learner->list.conditions <= learner->problem->most_conditions;
}

/* Raises the price of tests until the list fits. That keeps the rules that do most for their size.
 */
static void squeeze(learner *learner) {
    while (!fits(learner) && !stopped(learner))
        learner->test_price *= refine(learner) ? 1.2 : 1.5;
    while (!fits(learner))
        list_remove(&learner->list, 0);
    list_apply(learner);
}

/* Lowers the price of tests to nothing, to spend what is left of the limits. */
static void fill(learner *learner) {
    enum { LOWERINGS = 3 };
    size_t rules = learner->most_rules;
    size_t conditions = learner->most_conditions;
    learner->most_rules = size_min(learner->problem->most_rules, rules);
    learner->most_conditions = size_min(learner->problem->most_conditions, conditions);
    for (int i = 0; i <= LOWERINGS; i++) {
        learner->test_price = i < LOWERINGS ? learner->test_price / 1.5 : 0;
        settle(learner, NULL);
    }
    learner->most_rules = rules;
    learner->most_conditions = conditions;
}

/* Grows a new list at this price of tests, and keeps it if it makes fewer errors. */
static void regrow(learner *learner, double price) {
    double errors = learner->errors;
    list_copy(&learner->spare, &learner->list);
    list_clear(learner, learner->list.fallback);
    learner->test_price = price;
    settle(learner, NULL);
    squeeze(learner);
    fill(learner);
    if (errors <= learner->errors) {
        list_copy(&learner->list, &learner->spare);
        list_apply(learner);
    }
}

/* A list cut down from a long one keeps that one's shape. So once the price that makes it fit is
 * known, others are grown at about that price. Short lists can afford the thorough search. */
void shrink(learner *learner) {
    enum { SHORT = 40, WIDER = 9 };
    static const double discounts[] = {1.5, 1, 2.2};
    if (fits(learner))
        return;
    bool thorough = learner->thorough;
    size_t width = learner->width;
    learner->test_price = 0.25;
    squeeze(learner);
    double price = learner->test_price;
    if (learner->list.conditions <= SHORT) {
        learner->thorough = true;
        learner->width = width > WIDER ? width : WIDER;
    }
    fill(learner);
    for (size_t i = 0; i < (learner->hasty ? 1 : CTL_COUNT(discounts)); i++)
        regrow(learner, price / discounts[i]);
    learner->thorough = thorough;
    learner->width = width;
}
