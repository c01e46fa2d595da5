/* Fuzzes configurations, but none that could load code other than the bundled plugins, or read a
 * file outside the working folder. */
#include "fuzz.h"

#include "base/names.h"
#include "config/ini_file.h"

static const char inner_model[] = "if S[1] then +\nelse -\n";

static bool is_safe(const entry *entry) {
    if (!entry->key || name_equal(entry->key, "pattern") || name_equal(entry->key, "english"))
        return true;
    if (name_equal(entry->key, "library") || strchr(entry->value, '/') ||
        strstr(entry->value, ".."))
        return false;
    if (name_equal(entry->key, "plugin"))
        return !name_equal(entry->value, "ffi");
    return !name_equal(entry->key, "load") || name_is_valid(entry->value);
}

/* Judges the entries as the library reads them, so no spelling of a path gets past. */
static bool all_safe(const char *path) {
    arena arena = {0};
    entry_list entries = {0};
    ctl_error error = {0};
    bool safe = true;
    succeeded(ini_read(path, &arena, &entries, &error), &error);
    for (size_t i = 0; i < entries.count; i++)
        safe &= is_safe(&entries.at[i]);
    free(entries.at);
    arena_free(&arena);
    return safe;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char path[PATH_MAX];
    write_file("inner.rules", inner_model, strlen(inner_model));
    write_file("input.ini", bytes, size);
    REQUIRE(realpath("input.ini", path));
    if (!all_safe(path))
        return REFUSED;
    ctl_error error = {0};
    ctl_config *config = NULL;
    if (!succeeded(ctl_config_open(path, NULL, NULL, &config, &error), &error))
        return 0;
    char *text = NULL;
    REQUIRE(ctl_config_describe(config, size % 2, &text, &error) == CTL_OK);
    ctl_free(text);
    ctl_config_free(config);
    return 0;
}
