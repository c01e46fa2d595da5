/* Declares, adjusts and selects node types. */
#include "config/choose_types.h"

#include "base/names.h"
#include "config/gather.h"
#include "model/declare.h"

enum { ADJUST_MIN, ADJUST_MAX, ADJUST_TRIM };

static const ctl_setting adjustments[] = {
    [ADJUST_MIN] = {"min", CTL_SETTING_INTEGER, "", "the least argument to try", -1e15, 1e15},
    [ADJUST_MAX] = {"max", CTL_SETTING_INTEGER, "", "the greatest argument to try", -1e15, 1e15},
    [ADJUST_TRIM] = {"trim", CTL_SETTING_FLAG, "", "whether the % variant is tried"},
    {0},
};

/* Whether this is the first entry of a [predicate NAME]; if so, gives the section. */
static bool starts_predicate(const ctl_config *config, size_t index, section *section) {
    const entry *entry = &config->entries.at[index];
    *section = config_section(config, "predicate", entry->name);
    section->reserved = "plugin";
    for (size_t i = 0; i < index && section_holds(section, entry); i++)
        if (section_holds(section, &config->entries.at[i]))
            return false;
    return section_holds(section, entry);
}

static ctl_status declare_one(ctl_config *config, const section *section, const entry *named,
                              ctl_error *error) {
    plugin *plugin = NULL;
    TRY_ENTRY(named, error, config_need_plugin(config, named->value, named->level, &plugin, error));
    origin *made = NULL;
    ctl_status status = declare(&(loader){&config->loaded, 0, error}, plugin, section, &made);
    for (size_t i = 0; status == CTL_OK && i < made->type_count; i++)
        if (vocabulary_add(&config->loaded, &made->types[i], error) != CTL_OK)
            status = entry_blame(named, error);
    origin_release(made);
    return status;
}

ctl_status declare_predicates(ctl_config *config, ctl_error *error) {
    section section;
    for (size_t i = 0; i < config->entries.count; i++)
        if (starts_predicate(config, i, &section) && section_find(&section, "plugin"))
            TRY(declare_one(config, &section, section_find(&section, "plugin"), error));
    return CTL_OK;
}

static ctl_status adjust_type(node_type *type, const section *section, const ctl_value *values,
                              ctl_error *error) {
    bool has_min = section_find(section, "min");
    bool has_max = section_find(section, "max");
    if ((has_min || has_max) && !type->def.numbers && type->def.text != CTL_STRING)
        return FAIL(error, CTL_BAD_CONFIG, "%s has no argument with a range", type->def.name);
    if (values[ADJUST_TRIM].flag && !type->def.trim)
        return FAIL(error, CTL_BAD_CONFIG, "%s cannot trim", type->def.name);
    type->min = has_min ? (int64_t)values[ADJUST_MIN].number : type->min;
    type->max = has_max ? (int64_t)values[ADJUST_MAX].number : type->max;
    type->trims = section_find(section, "trim") ? values[ADJUST_TRIM].flag : type->trims;
    if (type->min > type->max)
        return FAIL(error, CTL_BAD_CONFIG, "the range of %s is empty", type->def.name);
    return CTL_OK;
}

static ctl_status adjust_types(ctl_config *config, ctl_error *error) {
    section section;
    for (size_t i = 0; i < config->entries.count; i++) {
        if (!starts_predicate(config, i, &section) || section_find(&section, "plugin"))
            continue;
        const entry *first = &config->entries.at[i];
        node_type *type = NULL;
        ctl_value *values = NULL;
        if (vocabulary_get(&config->loaded, section.name, &type, error) != CTL_OK) {
            ctl_error unknown = *error;
            error_set(error, CTL_BAD_CONFIG, "%s (a new predicate needs the key 'plugin')",
                      unknown.message);
            return entry_blame(first, error);
        }
        TRY(settings_read(adjustments, &section, &config->arena, &values, error));
        TRY_ENTRY(first, error, adjust_type(type, &section, values, error));
    }
    return CTL_OK;
}

static ctl_status collect_names(ctl_config *config, const char *names, vocabulary *named,
                                ctl_error *error) {
    char *copy = arena_string(&config->arena, names);
    char *rest = NULL;
    TRY(allocated(copy, error));
    for (char *name = strtok_r(copy, " \t,", &rest); name; name = strtok_r(NULL, " \t,", &rest)) {
        node_type *type = NULL;
        TRY(vocabulary_get(&config->loaded, name, &type, error));
        TRY(vocabulary_add(named, type, error));
    }
    return CTL_OK;
}

/* Collects the types named by the key's entries from `level` on. */
static ctl_status collect(ctl_config *config, const char *key, unsigned level, vocabulary *named,
                          ctl_error *error) {
    for (size_t i = 0; i < config->entries.count; i++) {
        const entry *entry = &config->entries.at[i];
        if (entry_is(entry, "vocabulary", key) && entry->level >= level)
            TRY_ENTRY(entry, error, collect_names(config, entry->value, named, error));
    }
    return CTL_OK;
}

/* `use` chooses among the plugins' types that its file could see. Every path needs ROOT and ANY. */
static bool needs_naming(const ctl_config *config, const node_type *type, const entry *use) {
    if (!use || type->def.role == CTL_ROLE_ROOT || type->def.role == CTL_ROLE_ANY)
        return false;
    for (size_t i = 0; i < config->plugins.count; i++)
        if (type->origin == &config->plugins.at[i].plugin->origin)
            return config->plugins.at[i].level <= use->level;
    return false;
}

static ctl_status select_types(ctl_config *config, vocabulary *used, vocabulary *dropped,
                               ctl_error *error) {
    section section = config_section(config, "vocabulary", "");
    const entry *use = section_find(&section, "use");
    TRY(collect(config, "use", use ? use->level : 0, used, error));
    TRY(collect(config, "drop", use ? use->level : 0, dropped, error));
    for (size_t i = 0; i < config->loaded.types.count; i++) {
        node_type *type = config->loaded.types.at[i];
        type->order = (uint32_t)i;
        if (!vocabulary_find(dropped, type->def.name) &&
            (vocabulary_find(used, type->def.name) || !needs_naming(config, type, use)))
            TRY(vocabulary_add(&config->vocabulary, type, error));
    }
    return CTL_OK;
}

ctl_status choose_types(ctl_config *config, ctl_error *error) {
    TRY(adjust_types(config, error));
    vocabulary used = {0};
    vocabulary dropped = {0};
    ctl_status status = select_types(config, &used, &dropped, error);
    vocabulary_free(&used);
    vocabulary_free(&dropped);
    return status;
}
