/* The public API, where it goes beyond what the command can ask for. */
#include "support.h"

static ctl_data *data_of(const char *const *pairs) {
    ctl_data *data = NULL;
    ASSERT_OK(ctl_data_new(&data, &test_error));
    for (; *pairs; pairs += 2)
        ASSERT_OK(ctl_data_add(data, pairs[0], strlen(pairs[0]), pairs[1], 1, &test_error));
    return data;
}

static const char *label_of(const ctl_model *model, const char *text) {
    size_t rule = 0;
    ASSERT_OK(ctl_predict(model, text, strlen(text), &rule, &test_error));
    return ctl_model_label(model, ctl_model_rule_label(model, rule));
}

/* Frees the configuration and the data, which a model must outlive. */
static ctl_model *learn(ctl_config *config, ctl_data *data) {
    ctl_model *model = NULL;
    ASSERT_OK(ctl_learn(config, data, NULL, &model, &test_error));
    ctl_config_free(config);
    ctl_data_free(data);
    return model;
}

static void a_patterns_dollar_does_not_match_before_a_final_newline(void **state) {
    (void)state;
    ctl_model *model = learn(open_config("paper", "vocabulary.use=any", "predicate.p.plugin=regex",
                                         "predicate.p.pattern=^a$", NULL),
                             data_of((const char *[]){"a", "+", "b", "-", NULL}));
    assert_string_equal(label_of(model, "a"), "+");
    assert_string_equal(label_of(model, "a\n"), "-");
    ctl_model_free(model);
}

static int is_odd(const ctl_call *call, ctl_word word) {
    (void)call;
    return word.chars % 2 == 1;
}

static void the_calling_program_can_be_a_plugin(void **state) {
    (void)state;
    static const ctl_node_type type = {"ODD", "has an odd length", is_odd};
    static const ctl_plugin own = {CTL_PLUGIN_HEADER, "own", &type, 1};
    ctl_config *config = NULL;
    ASSERT_OK(ctl_config_open("paper", (const char *[]){"vocabulary.use=any", NULL}, &own, &config,
                              &test_error));
    ctl_model *model = learn(config, data_of((const char *[]){"a", "+", "ab", "-", NULL}));
    assert_string_equal(label_of(model, "abcde"), "+");
    ctl_model_free(model);
}

static void a_bad_example_is_refused_by_its_number(void **state) {
    (void)state;
    ctl_data *data = data_of((const char *[]){"a", "+", NULL});
    assert_int_equal(ctl_data_add(data, "\xff", 1, "+", 1, &test_error), CTL_BAD_INPUT);
    assert_contains(test_error.message, "example 2");
    assert_int_equal(ctl_data_add(data, "a", 1, "+", -1, &test_error), CTL_BAD_INPUT);
    assert_int_equal(ctl_data_add(data, "a", 1, "", 1, &test_error), CTL_BAD_INPUT);
    assert_int_equal(ctl_data_size(data), 1);
    ctl_data_free(data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_patterns_dollar_does_not_match_before_a_final_newline),
        cmocka_unit_test(the_calling_program_can_be_a_plugin),
        cmocka_unit_test(a_bad_example_is_refused_by_its_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
