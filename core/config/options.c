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
    [OPTION_ERRORS] = {"errors", CTL_SETTING_CHOICE, "auto",
                       "training errors to accept: auto, none or no-false-positives",
                       .choices = (const char *const[]){[CTL_ERRORS_ANY] = "auto",
                                                        [CTL_ERRORS_NONE] = "none",
                                                        [CTL_ERRORS_NO_FALSE_POSITIVES] =
                                                            "no-false-positives",
                                                        NULL}},
    [OPTION_CLASS_WEIGHT] = {"class_weight", CTL_SETTING_TEXT, "",
                             "balanced, or a list such as spam=5,ham=1"},
    [OPTION_COST] = {"cost", CTL_SETTING_CHOICE, "depth",
                     "what a cover filter minimises: depth (rules, then depth) or bits",
                     .choices =
                         (const char *const[]){[COST_DEPTH] = "depth", [COST_BITS] = "bits", NULL}},
    [OPTION_TIME_LIMIT] = {"time_limit", CTL_SETTING_NUMBER, "",
                           "stop after this many seconds, with the best model so far", 1e-6, 1e7},
    [OPTION_THREADS] = {"threads", CTL_SETTING_INTEGER, "",
                        "the most threads for a large task; by default one a processor", 1, 1024},
    [OPTION_SEARCH_BUDGET] = {"search_budget", CTL_SETTING_NUMBER, "4000",
                              "work for the exact search, in millions of steps", 1e-6, 1e9},
    [OPTION_FILTER_BUDGET] = {"filter_budget", CTL_SETTING_NUMBER, "2000",
                              "work for a cover filter, in millions of steps", 1e-6, 1e9},
    [OPTION_SEED] = {"seed", CTL_SETTING_INTEGER, "1", "seeds a filter that makes random moves", 0,
                     1e15},
    [OPTION_REFERENCE] = {"reference", CTL_SETTING_TEXT, "",
                          "the filter whose optimum or bound compare measures gaps from"},
    [OPTION_KEEP_EXAMPLES] = {"keep_examples", CTL_SETTING_FLAG, "off",
                              "store 3 training strings a rule, and 20 mistakes, in the model"},
};

bool ctl_learn_option(size_t index, const char **name, const char **value, const char **help) {
    static const char *const placeholders[] = {[CTL_SETTING_TEXT] = "NAME",
                                               [CTL_SETTING_NUMBER] = "X",
                                               [CTL_SETTING_INTEGER] = "N",
                                               [CTL_SETTING_CHOICE] = "WORD",
                                               [CTL_SETTING_FLAG] = "on|off"};
    if (index >= OPTION_COUNT)
        return false;
    *name = learn_options[index].name;
    *value = placeholders[learn_options[index].kind];
    *help = learn_options[index].help;
    return true;
}
