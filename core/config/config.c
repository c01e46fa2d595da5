/* Opens a configuration: its entries, plugins and filters. */
#include "config/config.h"

#include "base/names.h"
#include "config/choose_types.h"
#include "config/gather.h"
#include "host/home.h"

static const filter *find_filter(const ctl_config *config, const char *name) {
    for (size_t i = 0; i < config->filters.count; i++)
        if (name_equal(config->filters.at[i]->def->name, name))
            return config->filters.at[i];
    return NULL;
}

static ctl_status add_filter(ctl_config *config, const plugin *plugin, const ctl_filter *def,
                             ctl_error *error) {
    const filter *namesake = find_filter(config, def->name);
    if (namesake)
        return FAIL(error, CTL_BAD_CONFIG, "two filters are named %s: from plugins %s and %s",
                    def->name, namesake->plugin->def.name, plugin->def.name);
    filter *added = ARENA_NEW(&config->arena, filter, 1);
    TRY(allocated(added && VEC_PUSH(config->filters, added), error));
    *added = (filter){def, plugin, NULL};
    return CTL_OK;
}

/* Takes over the plugin, whatever `opened`, the status of opening it. */
static ctl_status add_plugin(ctl_config *config, ctl_status opened, plugin *plugin, unsigned level,
                             ctl_error *error) {
    if (opened == CTL_OK)
        opened = allocated(VEC_PUSH(config->plugins, (loaded_plugin){plugin, level}), error);
    if (opened != CTL_OK) {
        plugin_release(plugin);
        return opened;
    }
    for (size_t i = 0; i < plugin->origin.type_count; i++)
        TRY(vocabulary_add(&config->loaded, &plugin->origin.types[i], error));
    for (size_t i = 0; i < plugin->def.filter_count; i++)
        TRY(add_filter(config, plugin, &plugin->filters[i], error));
    return CTL_OK;
}

static ctl_status load_plugin(ctl_config *config, const entry *entry, ctl_error *error) {
    char path[PATH_MAX];
    TRY(home_resolve(BUNDLED_PLUGIN, entry->value, entry->folder, path, error));
    for (size_t i = 0; i < config->plugins.count; i++)
        if (strcmp(config->plugins.at[i].plugin->path, path) == 0)
            return CTL_OK;
    plugin *plugin = NULL;
    ctl_status opened = plugin_open(path, &plugin, error);
    return add_plugin(config, opened, plugin, entry->level, error);
}

ctl_status config_need_plugin(ctl_config *config, const char *name, unsigned level, plugin **found,
                              ctl_error *error) {
    for (size_t i = 0; i < config->plugins.count; i++) {
        *found = config->plugins.at[i].plugin;
        if (name_equal((*found)->def.name, name))
            return CTL_OK;
    }
    ctl_status opened = plugin_open_bundled(name, found, error);
    return add_plugin(config, opened, *found, level, error);
}

static ctl_status read_filter_settings(ctl_config *config, ctl_error *error) {
    for (size_t i = 0; i < config->filters.count; i++) {
        filter *filter = config->filters.at[i];
        section own = config_section(config, "filter", filter->def->name);
        if (!filter->settings)
            TRY(settings_read(filter->def->settings, &own, &config->arena, &filter->settings,
                              error));
    }
    return CTL_OK;
}

static ctl_status load_filter(ctl_config *config, const char *name, const filter **found,
                              ctl_error *error) {
    char path[PATH_MAX];
    plugin *plugin = NULL;
    if (!find_filter(config, name) && home_find(BUNDLED_PLUGIN, name, path, error) == CTL_OK)
        TRY(config_need_plugin(config, name, UINT_MAX, &plugin, error));
    *found = find_filter(config, name);
    if (*found)
        return CTL_OK;
    suggestion nearest = {.wrong = name};
    for (size_t i = 0; i < config->filters.count; i++)
        suggestion_offer(&nearest, config->filters.at[i]->def->name);
    return fail_unknown(&nearest, "filter", CTL_BAD_CONFIG, error);
}

ctl_status config_need_filter(ctl_config *config, const char *name, const filter **found,
                              ctl_error *error) {
    TRY(load_filter(config, name, found, error));
    return read_filter_settings(config, error);
}

static ctl_status set_up_filters(ctl_config *config, ctl_error *error) {
    section learn = config_section(config, "learn", "");
    const entry *chosen = section_find(&learn, "filter");
    config->filter = config->filters.count ? config->filters.at[0] : NULL;
    if (chosen)
        TRY_ENTRY(chosen, error, load_filter(config, chosen->value, &config->filter, error));
    for (size_t i = 0; i < config->entries.count; i++) {
        const entry *entry = &config->entries.at[i];
        const filter *adjusted = NULL;
        if (name_equal(entry->section, "filter"))
            TRY_ENTRY(entry, error, load_filter(config, entry->name, &adjusted, error));
    }
    return read_filter_settings(config, error);
}

static ctl_status load_plugins(ctl_config *config, const ctl_plugin *own, ctl_error *error) {
    for (size_t i = 0; i < config->entries.count; i++) {
        entry entry = config->entries.at[i];
        entry.from_caller = false; /* a missing plugin is no mistake of usage */
        if (entry_is(&entry, "plugins", "load"))
            TRY_ENTRY(&entry, error, load_plugin(config, &entry, error));
    }
    if (!own)
        return CTL_OK;
    plugin *plugin = NULL;
    ctl_status opened = plugin_wrap(own, &plugin, error);
    return add_plugin(config, opened, plugin, UINT_MAX, error);
}

static ctl_status set_up(ctl_config *config, const char *name, const char *const *settings,
                         const ctl_plugin *own, ctl_error *error) {
    TRY(gather_entries(name, settings, &config->arena, &config->entries, error));
    const char *slash = strrchr(name, '/');
    ctl_error printable; /* a model stores the name, so it must be text and no path */
    error_set(&printable, CTL_OK, "%s", slash ? slash + 1 : name);
    config->name = arena_string(&config->arena, printable.message);
    TRY(allocated(config->name, error));
    section learn = config_section(config, "learn", "");
    TRY(settings_read(learn_options, &learn, &config->arena, &config->options, error));
    TRY(load_plugins(config, own, error));
    TRY(declare_predicates(config, error));
    TRY(set_up_filters(config, error));
    return choose_types(config, error);
}

ctl_status ctl_config_open(const char *name, const char *const *settings, const ctl_plugin *own,
                           ctl_config **config, ctl_error *error) {
    *config = calloc(1, sizeof **config);
    TRY(allocated(*config, error));
    ctl_status status = set_up(*config, name ? name : "general", settings, own, error);
    if (status == CTL_OK && !name) {
        status = ctl_config_open("binary", settings, own, &(*config)->binary, error);
        status =
            status == CTL_BAD_ARGUMENT ? CTL_OK : status; /* a setting that only suits general */
    }
    if (status != CTL_OK) {
        ctl_config_free(*config);
        *config = NULL;
    }
    return status;
}

void ctl_config_free(ctl_config *config) {
    if (!config)
        return;
    ctl_config_free(config->binary);
    vocabulary_free(&config->vocabulary);
    vocabulary_free(&config->loaded);
    for (size_t i = 0; i < config->plugins.count; i++)
        plugin_release(config->plugins.at[i].plugin);
    free(config->plugins.at);
    free(config->filters.at);
    free(config->entries.at);
    arena_free(&config->arena);
    free(config);
}

ctl_status config_check_can_learn(const ctl_config *config, ctl_error *error) {
    if (!config->vocabulary.roles[CTL_ROLE_ANY])
        return FAIL(error, CTL_BAD_CONFIG,
                    "configuration %s has no node type that ends a path, so there is nothing to "
                    "learn with; load a predicate plugin under [plugins]",
                    config->name);
    if (!config->filter)
        return FAIL(error, CTL_BAD_CONFIG, "configuration %s has no filter; name one under [learn]",
                    config->name);
    return CTL_OK;
}
