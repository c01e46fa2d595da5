/* Checks and converts the values of settings. */
#include "host/settings.h"

#include "base/names.h"
#include "base/number.h"
#include "host/home.h"

#include <math.h>

bool section_holds(const section *section, const entry *entry) {
    return name_equal(entry->section, section->kind) && name_equal(entry->name, section->name);
}

const entry *section_find(const section *section, const char *key) {
    for (size_t i = section->count; i-- > 0;) {
        const entry *entry = &section->entries[i];
        if (section_holds(section, entry) &&
            (key && entry->key ? name_equal(entry->key, key) : key == entry->key))
            return entry;
    }
    return NULL;
}

size_t settings_count(const ctl_setting *settings) {
    size_t count = 0;
    while (settings && settings[count].name)
        count++;
    return count;
}

static ctl_status read_number(const ctl_setting *setting, const char *text, double *number,
                              ctl_error *error) {
    bool whole = setting->kind == CTL_SETTING_INTEGER;
    ctl_status status = number_parse(text, number, error);
    if (status == CTL_NO_MEMORY)
        return status;
    if (status != CTL_OK || *number < setting->min || *number > setting->max ||
        (whole && *number != floor(*number)))
        return FAIL(error, CTL_BAD_CONFIG, "%s must be a %snumber from %.15g to %.15g, not '%.80s'",
                    setting->name, whole ? "whole " : "", setting->min, setting->max, text);
    return CTL_OK;
}

static ctl_status read_choice(const char *const *choices, const char *text, double *index,
                              ctl_error *error) {
    suggestion nearest = {.wrong = text};
    for (size_t i = 0; choices && choices[i]; i++) {
        *index = (double)i;
        if (name_equal(text, choices[i]))
            return CTL_OK;
        suggestion_offer(&nearest, choices[i]);
    }
    return fail_unknown(&nearest, "value", CTL_BAD_CONFIG, error);
}

static ctl_status read_flag(const char *text, bool *flag, ctl_error *error) {
    static const char *const words[] = {"off", "on", "no", "yes", "false", "true", "0", "1", NULL};
    double index = 0;
    TRY(read_choice(words, text, &index, error));
    *flag = (size_t)index % 2;
    return CTL_OK;
}

/* A bare name such as libc.so.6 is left to the system's search, unless it is beside the file. */
static ctl_status read_library(const entry *entry, arena *arena, const char **library,
                               ctl_error *error) {
    char joined[PATH_MAX];
    char real[PATH_MAX];
    if (!entry->folder || !*entry->value)
        return FAIL(error, CTL_BAD_CONFIG, "%s must name a library, in a configuration",
                    entry->key);
    bool found = path_join(entry->folder, entry->value, joined) && realpath(joined, real);
    bool bare = !strchr(entry->value, '/');
    if (!found && !bare)
        return FAIL(error, CTL_BAD_CONFIG, "%s: %s", joined, strerror(errno));
    *library = arena_string(arena, found && !(bare && entry->from_caller) ? real : entry->value);
    return allocated(*library, error);
}

static ctl_status read_value(const ctl_setting *setting, const entry *entry, arena *arena,
                             ctl_value *value, ctl_error *error) {
    if (setting->kind == CTL_SETTING_MODEL)
        return CTL_OK;
    if (!entry->value)
        return FAIL(error, CTL_BAD_CONFIG, "%s must be text", setting->name);
    if (setting->kind == CTL_SETTING_NUMBER || setting->kind == CTL_SETTING_INTEGER)
        return read_number(setting, entry->value, &value->number, error);
    if (setting->kind == CTL_SETTING_CHOICE)
        return read_choice(setting->choices, entry->value, &value->number, error);
    if (setting->kind == CTL_SETTING_FLAG)
        return read_flag(entry->value, &value->flag, error);
    if (setting->kind == CTL_SETTING_LIBRARY)
        return read_library(entry, arena, &value->text, error);
    if (setting->kind == CTL_SETTING_VERBATIM && entry->commented)
        return FAIL(error, CTL_BAD_CONFIG,
                    "' ;' starts a comment, which would cut %s short; put a comment on its own "
                    "line, and no space before a ';' that belongs to the value",
                    setting->name);
    value->text = arena_string(arena, entry->value);
    return allocated(value->text, error);
}

static ctl_status check_key(const ctl_setting *settings, const section *section, const char *key,
                            ctl_error *error) {
    suggestion nearest = {.wrong = key};
    if (section->reserved)
        suggestion_offer(&nearest, section->reserved);
    for (size_t i = 0; i < settings_count(settings); i++)
        suggestion_offer(&nearest, settings[i].name);
    return name_equal(nearest.best, key) ? CTL_OK
                                         : fail_unknown(&nearest, "key", CTL_BAD_CONFIG, error);
}

static ctl_status read_setting(const ctl_setting *setting, const section *section, arena *arena,
                               ctl_value *value, ctl_error *error) {
    entry fallback = {.key = setting->name, .value = setting->fallback, .place = "the default"};
    const entry *given = section_find(section, setting->name);
    const entry *header = section_find(section, NULL);
    bool is_text = setting->kind == CTL_SETTING_TEXT || setting->kind == CTL_SETTING_VERBATIM;
    if (!given && !setting->fallback) {
        error_set(error, CTL_BAD_CONFIG, "[%s %s] needs the key '%s'", section->kind, section->name,
                  setting->name);
        return header ? entry_blame(header, error) : CTL_BAD_CONFIG;
    }
    if (!given && !*setting->fallback && !is_text)
        return CTL_OK;
    given = given ? given : &fallback;
    TRY_ENTRY(given, error, read_value(setting, given, arena, value, error));
    return CTL_OK;
}

ctl_status settings_read(const ctl_setting *settings, const section *section, arena *arena,
                         ctl_value **values, ctl_error *error) {
    for (size_t i = 0; i < section->count; i++) {
        const entry *entry = &section->entries[i];
        if (entry->key && section_holds(section, entry))
            TRY_ENTRY(entry, error, check_key(settings, section, entry->key, error));
    }
    size_t count = settings_count(settings);
    *values = ARENA_NEW(arena, ctl_value, count);
    TRY(allocated(*values, error));
    for (size_t i = 0; i < count; i++)
        TRY(read_setting(&settings[i], section, arena, &(*values)[i], error));
    return CTL_OK;
}
