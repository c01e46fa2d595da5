/* Paths: their notation, depth, order and meaning. */
#include "support.h"

#include "base/word.h"
#include "config/config.h"
#include "model/decide.h"
#include "model/notation.h"

static ctl_config *config;
static arena memory;

static ctl_status try_parse(const char *text, path *path) {
    scanner scanner = {text, &memory, &test_error};
    return scan_path(&scanner, &config->vocabulary, path);
}

static path parse(const char *text) {
    path path = {0};
    ASSERT_OK(try_parse(text, &path));
    return path;
}

static bool accepts(const char *rule, const char *text) {
    context context;
    bool accepted = false;
    context_init(&context, &test_error);
    ASSERT_OK(path_accepts(&context, parse(rule), word_of_string(text), &accepted));
    context_free(&context);
    return accepted;
}

static void a_path_prints_as_it_was_read(void **state) {
    (void)state;
    static const char *const texts[] = {"ANY", "NOT -> LEN[3]%",
                                        "S[é]% -> NOT -> E[\" \"] -> NOT -> HAS[2,\"]\"]%",
                                        "S[\"\\\"\"]% -> E[\"\\u{1b}\"] -> EQ"};
    for (size_t i = 0; i < CTL_COUNT(texts); i++) {
        buffer out = {0};
        notation_write(&out, parse(texts[i]), &config->vocabulary);
        assert_string_equal(buffer_text(&out), texts[i]);
        buffer_free(&out);
    }
}

static void a_malformed_path_is_refused(void **state) {
    (void)state;
    static const char *const texts[] = {
        "",           "S",      "S[01]",  "LEN[x]", "S[0] ->",
        "NOT -> ANY", "HAS[2]", "S[\"0]", "Q[1]",   "S[\"\\u{0}\"]"};
    path path;
    for (size_t i = 0; i < CTL_COUNT(texts); i++)
        assert_int_equal(try_parse(texts[i], &path), CTL_BAD_INPUT);
}

static void depth_counts_any_and_every_not(void **state) {
    (void)state;
    assert_int_equal(path_depth(parse("ANY")), 1);
    assert_int_equal(path_depth(parse("S[0]% -> E[0]%")), 3);
    assert_int_equal(path_depth(parse("NOT -> LEN[3]%")), 4);
    assert_int_equal(path_depth(parse("ROOT -> NOT -> LEN[3]% -> NOT -> ANY")), 4);
}

static void paths_follow_the_tie_break_order(void **state) {
    (void)state;
    static const char *const ordered[] = {"ANY",
                                          "S[0]%",
                                          "S[1]%",
                                          "E[0]%",
                                          "HAS[2,1]%",
                                          "HAS[3,0]%",
                                          "LEN[2]%",
                                          "EQ%",
                                          "S[0]",
                                          "EQ% -> EQ%",
                                          "S[0]% -> S[0]",
                                          "S[0] -> S[0]%",
                                          "EQ% -> EQ% -> EQ%",
                                          "NOT -> S[0]%"};
    for (size_t i = 0; i < CTL_COUNT(ordered); i++)
        for (size_t j = 0; j < CTL_COUNT(ordered); j++)
            assert_int_equal(path_compare(parse(ordered[i]), parse(ordered[j])) < 0, i < j);
}

static void steps_see_the_residual(void **state) {
    (void)state;
    assert_true(accepts("S[0]% -> E[0]%", "00"));
    assert_false(accepts("S[0]% -> E[0]%", "0"));
    assert_true(accepts("S[0] -> E[0]%", "0"));
    assert_true(accepts("HAS[2,é]% -> LEN[2]%", "éaéb"));
    assert_true(accepts("LEN[3]% -> EQ%", "111"));
}

static void a_test_under_not_trims_nothing(void **state) {
    (void)state;
    assert_true(accepts("NOT -> S[1]% -> NOT -> LEN[2]%", "01"));
    assert_false(accepts("NOT -> S[1]%", "10"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_prints_as_it_was_read),
        cmocka_unit_test(a_malformed_path_is_refused),
        cmocka_unit_test(depth_counts_any_and_every_not),
        cmocka_unit_test(paths_follow_the_tie_break_order),
        cmocka_unit_test(steps_see_the_residual),
        cmocka_unit_test(a_test_under_not_trims_nothing),
    };
    config = open_config("paper", NULL);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&memory);
    ctl_config_free(config);
    return failures;
}
