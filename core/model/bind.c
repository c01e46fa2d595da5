/* Matches stored node types with supplied or bundled ones. */
#include "model/bind.h"

#include "base/names.h"
#include "model/declare.h"

typedef struct stored_type {
    const char *name, *plugin, *declared;
    json_int_t revision;
    int outside;
    json_t *settings;
} stored_type;

static ctl_status check_same(const stored_type *stored, const node_type *type, ctl_error *error) {
    const origin *origin = type->origin;
    if (strcmp(origin->plugin->def.name, stored->plugin) != 0)
        return FAIL(error, CTL_BAD_CONFIG, "%s was learned from plugin %s, but comes from %s here",
                    stored->name, stored->plugin, origin->plugin->def.name);
    if (type->def.revision != stored->revision)
        return FAIL(error, CTL_BAD_CONFIG,
                    "%s was learned at revision %lld, but plugin %s has revision %u", stored->name,
                    stored->revision, stored->plugin, type->def.revision);
    if ((origin->settings || stored->settings) && !json_equal(origin->settings, stored->settings))
        return FAIL(error, CTL_BAD_CONFIG,
                    "%s was learned with another binding than this configuration gives it",
                    stored->name);
    return CTL_OK;
}

static ctl_status bind_to(const stored_type *stored, const node_type *type, vocabulary *bound,
                          ctl_error *error) {
    TRY(check_same(stored, type, error));
    return vocabulary_add(bound, type, error);
}

static ctl_status fail_missing(const stored_type *stored, ctl_error *error) {
    buffer settings = {0};
    for (void *at = json_object_iter(stored->settings); at;
         at = json_object_iter_next(stored->settings, at)) {
        const char *value = json_string_value(json_object_iter_value(at));
        if (value && *value)
            buffer_printf(&settings, ", %s = %.80s", json_object_iter_key(at), value);
    }
    error_set(error, CTL_BAD_CONFIG,
              "it needs the predicate %s (plugin %s%s), which is not bundled; supply it with a "
              "configuration (-c)",
              stored->name, stored->plugin, buffer_text(&settings));
    buffer_free(&settings);
    return CTL_BAD_CONFIG;
}

static ctl_status bind_from(const stored_type *stored, const origin *origin, vocabulary *bound,
                            ctl_error *error) {
    for (size_t i = 0; i < origin->type_count; i++)
        if (name_equal(origin->types[i].def.name, stored->name))
            return bind_to(stored, &origin->types[i], bound, error);
    return FAIL(error, CTL_BAD_INPUT, "plugin %s has no predicate %s", stored->plugin,
                stored->name);
}

static ctl_status bind_declared(const loader *loader, const stored_type *stored, plugin *plugin,
                                vocabulary *bound) {
    if (!plugin->factory.data_only)
        return fail_missing(stored, loader->error);
    entry_list entries = {0};
    ctl_status status = CTL_OK;
    for (void *at = json_object_iter(stored->settings); at && status == CTL_OK;
         at = json_object_iter_next(stored->settings, at)) {
        json_t *value = json_object_iter_value(at);
        entry entry = {"predicate",
                       stored->declared,
                       json_object_iter_key(at),
                       json_string_value(value),
                       .model = value,
                       .place = stored->name};
        status = allocated(VEC_PUSH(entries, entry), loader->error);
    }
    section section = {entries.at, entries.count, "predicate", stored->declared, NULL};
    origin *made = NULL;
    if (status == CTL_OK)
        status = declare(loader, plugin, &section, &made);
    if (status == CTL_OK)
        status = bind_from(stored, made, bound, loader->error);
    origin_release(made);
    free(entries.at);
    return status;
}

static ctl_status bind_type(const loader *loader, json_t *json, vocabulary *bound) {
    stored_type stored = {0};
    TRY(json_read(json, loader->error, "{ss ss sI s?b s?s s?o!}", "name", &stored.name, "plugin",
                  &stored.plugin, "revision", &stored.revision, "outside", &stored.outside,
                  "predicate", &stored.declared, "settings", &stored.settings));
    if (!stored.declared != !stored.settings ||
        (stored.settings && !json_is_object(stored.settings)))
        return FAIL(loader->error, CTL_BAD_INPUT, "%s has malformed settings", stored.name);
    const node_type *supplied =
        loader->supplied ? vocabulary_find(loader->supplied, stored.name) : NULL;
    /* A model inside another keeps its own meaning of a name, wherever it holds that meaning. */
    bool own = loader->nesting > 0 && stored.declared && !stored.outside && supplied &&
               supplied->origin->plugin->factory.data_only;
    if (supplied && !own)
        return bind_to(&stored, supplied, bound, loader->error);
    if (stored.outside)
        return fail_missing(&stored, loader->error);
    plugin *plugin = NULL;
    ctl_status status = plugin_open_bundled(stored.plugin, &plugin, loader->error);
    if (status == CTL_OK)
        status = stored.declared ? bind_declared(loader, &stored, plugin, bound)
                                 : bind_from(&stored, &plugin->origin, bound, loader->error);
    plugin_release(plugin);
    return status;
}

ctl_status bind_types(const loader *loader, json_t *types, vocabulary *bound) {
    if (!json_is_array(types))
        return FAIL(loader->error, CTL_BAD_INPUT, "types must be a list");
    for (size_t i = 0; i < json_array_size(types); i++)
        TRY(bind_type(loader, json_array_get(types, i), bound));
    return CTL_OK;
}
