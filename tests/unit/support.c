/* Helpers for the unit tests. */
#include "support.h"

ctl_error test_error;

void assert_succeeded(ctl_status status, const char *call) {
    if (status != CTL_OK)
        fail_msg("%s: %s", call, test_error.message);
}

void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part))
        fail_msg("'%s' is not in '%s'", part, text);
}

ctl_config *open_config(const char *name, ...) {
    const char *settings[16];
    va_list args;
    va_start(args, name);
    for (size_t i = 0; (settings[i] = va_arg(args, const char *)); i++)
        assert_true(i + 1 < CTL_COUNT(settings));
    va_end(args);
    ctl_config *config = NULL;
    ASSERT_OK(ctl_config_open(name, settings, NULL, &config, &test_error));
    return config;
}

char *rules_of(const ctl_model *model) {
    char *text = NULL;
    ASSERT_OK(ctl_model_show(model, CTL_VIEW_TEXT, &text, &test_error));
    return text;
}
