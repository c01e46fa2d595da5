/* The table of the learner's options. */
#include "config/options.h"

#include <conceptree/conceptree.h>

const ctl_setting learn_options[OPTION_COUNT + 1] = {
    [OPTION_FILTER] = {"filter", CTL_SETTING_TEXT, "", "the filter that chooses the rules"},
    [OPTION_DEPTH] = {"depth", CTL_SETTING_INTEGER, "4",
                      "the most nodes in a rule, counting NOT and the final ANY", 1, DEPTH_LIMIT},
    [OPTION_POSITIVE] = {"positive", CTL_SETTING_TEXT, "", "the label that the rules describe"},
    [OPTION_MAX_RULES] = {"max_rules", CTL_SETTING_INTEGER, "", "the most rules in the model", 1,
                          1e6},
    [OPTION_MAX_CONDITIONS] = {"max_conditions", CTL_SETTING_INTEGER, "",
                               "the most tests in all rules together", 1, 1e6},
    [OPTION_TIME_LIMIT] = {"time_limit", CTL_SETTING_NUMBER, "",
                           "stop after this many seconds, with the best model so far", 1e-6, 1e7},
    [OPTION_SEARCH_BUDGET] = {"search_budget", CTL_SETTING_NUMBER, "4000",
                              "work for the exact search, in millions of steps", 1e-6, 1e9},
    [OPTION_FILTER_BUDGET] = {"filter_budget", CTL_SETTING_NUMBER, "2000",
                              "work for a cover filter, in millions of steps", 1e-6, 1e9},
    [OPTION_SEED] = {"seed", CTL_SETTING_INTEGER, "1", "seeds a filter that makes random moves", 0,
                     1e15},
    [OPTION_REFERENCE] = {"reference", CTL_SETTING_TEXT, "",
                          "the filter whose optimum or bound compare measures gaps from"},
};

bool ctl_learn_option(size_t index, const char **name, const char **value, const char **help) {
    static const char *const placeholders[] = {
        [CTL_SETTING_TEXT] = "NAME", [CTL_SETTING_NUMBER] = "X", [CTL_SETTING_INTEGER] = "N"};
    if (index >= OPTION_COUNT)
        return false;
    *name = learn_options[index].name;
    *value = placeholders[learn_options[index].kind];
    *help = learn_options[index].help;
    return true;
}
