/* Puts a model from untrusted text to every use. */
#include "fuzz.h"

static const char *const strings[] = {"", "0", "0110", "AB-12", "a_b c.txt", "é\t\"日本\"", "ACGT"};

static void show_and_export(const ctl_model *model) {
    ctl_error error = {0};
    for (ctl_view view = CTL_VIEW_TEXT; view <= CTL_VIEW_HTML; view++) {
        char *text = NULL;
        if (succeeded(ctl_model_show(model, view, &text, &error), &error))
            ctl_free(text);
    }
    for (ctl_target target = CTL_TARGET_PCRE; target <= CTL_TARGET_PYTHON; target++) {
        char *code = NULL;
        const char *name = target == CTL_TARGET_PCRE ? ctl_model_label(model, 0) : NULL;
        if (succeeded(ctl_model_export(model, target, name, &code, &error), &error))
            ctl_free(code);
    }
}

static void predict_alike(const ctl_model *model, const ctl_model *copy) {
    ctl_error error = {0};
    for (size_t i = 0; i < CTL_COUNT(strings); i++) {
        size_t bytes = strlen(strings[i]), rule = 0, same = 0;
        if (!succeeded(ctl_predict(model, strings[i], bytes, &rule, &error), &error))
            continue;
        REQUIRE(rule <= ctl_model_rule_count(model));
        REQUIRE(ctl_predict(copy, strings[i], bytes, &same, &error) == CTL_OK && same == rule);
        double chance = ctl_model_probability(model, rule, ctl_model_rule_label(model, rule));
        REQUIRE(chance >= 0 && chance <= 1);
        char *explanation = NULL;
        REQUIRE(ctl_explain(model, strings[i], bytes, i % 2, &explanation, &error) == CTL_OK);
        ctl_free(explanation);
    }
}

void use_model(const uint8_t *bytes, size_t size, const ctl_config *config) {
    ctl_error error = {0};
    ctl_model *model = NULL, *copy = NULL;
    char *saved = NULL, *saved_again = NULL;
    if (!succeeded(ctl_model_from_text((const char *)bytes, size, config, &model, &error), &error))
        return;
    show_and_export(model);
    REQUIRE(ctl_model_to_text(model, &saved, &error) == CTL_OK);
    REQUIRE(ctl_model_from_text(saved, strlen(saved), config, &copy, &error) == CTL_OK);
    REQUIRE(ctl_model_to_text(copy, &saved_again, &error) == CTL_OK);
    REQUIRE(strcmp(saved, saved_again) == 0);
    predict_alike(model, copy);
    ctl_free(saved_again);
    ctl_free(saved);
    ctl_model_free(copy);
    ctl_model_free(model);
}
