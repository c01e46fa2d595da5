/* Models of format 1, which every release must open. */
#include "support.h"

#include "base/file.h"

#include <stdio.h>

static void assert_saves_the_same(const char *text) {
    ctl_model *model = NULL;
    char *saved = NULL;
    ASSERT_OK(ctl_model_from_text(text, strlen(text), NULL, &model, &test_error));
    ASSERT_OK(ctl_model_to_text(model, &saved, &test_error));
    assert_string_equal(saved, text);
    ctl_free(saved);
    ctl_model_free(model);
}

static void read_fixture(const char *name, buffer *text) {
    char path[4096];
    snprintf(path, sizeof path, "%s/tests/fixtures/%s", getenv("CONCEPTREE_SOURCE"), name);
    ASSERT_OK(file_read(path, 1 << 20, text, &test_error));
}

static void a_fixture_saves_to_the_same_bytes(void **state) {
    buffer text = {0};
    read_fixture(*state, &text);
    assert_saves_the_same(buffer_text(&text));
    buffer_free(&text);
}

static void a_fixture_cut_at_any_byte_is_refused(void **state) {
    buffer text = {0};
    read_fixture(*state, &text);
    for (size_t bytes = 0; bytes + 1 < text.bytes.count; bytes++) { /* the last is a newline */
        ctl_model *model = NULL;
        assert_int_equal(ctl_model_from_text(buffer_text(&text), bytes, NULL, &model, &test_error),
                         CTL_BAD_INPUT);
        assert_null(model);
    }
    buffer_free(&text);
}

static void awkward_rules_and_labels_save_to_the_same_bytes(void **state) {
    (void)state;
    static const char rules[] = "if CONTAINS[\" #;=\"] -> SUFFIX[\"a \"] then \"x # y \"\n"
                                "if PREFIX[\"\\\"'\\\\]\"] -> NOT -> IS[\"->\"] then \";=\"\n"
                                "else \"\\\"\"\n";
    ctl_model *model = NULL;
    char *saved = NULL;
    ASSERT_OK(ctl_model_from_text(rules, strlen(rules), NULL, &model, &test_error));
    ASSERT_OK(ctl_model_to_text(model, &saved, &test_error));
    assert_saves_the_same(saved);
    ctl_free(saved);
    ctl_model_free(model);
}

int main(void) {
    char paper[] = "format-1-paper.json";
    char general[] = "format-1-general.json";
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(a_fixture_saves_to_the_same_bytes, paper),
        cmocka_unit_test_prestate(a_fixture_saves_to_the_same_bytes, general),
        cmocka_unit_test_prestate(a_fixture_cut_at_any_byte_is_refused, paper),
        cmocka_unit_test_prestate(a_fixture_cut_at_any_byte_is_refused, general),
        cmocka_unit_test(awkward_rules_and_labels_save_to_the_same_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
