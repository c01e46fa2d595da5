/* A list filter by minimum description length: a rule stays if it saves more bits in listing the
 * errors than it takes to state. */
#include "list.h"

#include "base/sort.h"

#include <conceptree/bits.h>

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
    list room = {0};
    if (!prepare(&learner, &room))
        return CTL_FAILED;
    learn_best_list(&learner, room);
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
