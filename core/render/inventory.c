/* Lists what a configuration loads. The text is made from the JSON, so the two always agree. */
#include "base/json.h"
#include "base/word.h"
#include "config/config.h"
#include "render/grid.h"

#include <inttypes.h>

static void write_signature(buffer *out, const node_type *type) {
    static const char *const numbers[] = {"", "n", "n,m"};
    static const char *const texts[] = {"", "c", "text", "class"};
    const ctl_node_type *def = &type->def;
    buffer_puts(out, def->name);
    if (def->numbers || def->text)
        buffer_printf(out, "[%s%s%s]", numbers[def->numbers], def->numbers && def->text ? "," : "",
                      texts[def->text]);
    buffer_puts(out, type->trims ? "%" : "");
}

static void write_settings(buffer *out, const node_type *type) {
    if (type->def.numbers || type->def.text == CTL_STRING) {
        buffer_printf(out, "min=%" PRId64 " ", type->min);
        if (type->max != UNBOUNDED)
            buffer_printf(out, "max=%" PRId64 " ", type->max);
    }
    if (type->def.trim)
        buffer_printf(out, "trim=%s ", type->trims ? "on" : "off");
    json_t *settings = type->origin->settings;
    for (void *at = json_object_iter(settings); at; at = json_object_iter_next(settings, at)) {
        const char *value = json_string_value(json_object_iter_value(at));
        buffer_printf(out, "%s=", json_object_iter_key(at));
        word_show(out, word_of_string(value ? value : "(stored whole)"));
        buffer_puts(out, " ");
    }
    buffer_truncate(out, out->bytes.count - 1);
}

static json_t *type_report(const ctl_config *config, const node_type *type) {
    static const char *const roles[] = {"", "starts every path", "ends a path",
                                        "inverts the tests below it"};
    const ctl_node_type *def = &type->def;
    buffer signature = {0};
    buffer settings = {0};
    write_signature(&signature, type);
    write_settings(&settings, type);
    json_t *json =
        json_pack("{ss ss ss sb}", "name", def->name, "plugin", type->origin->plugin->def.name,
                  "help", def->role ? roles[def->role] : def->english, "used",
                  vocabulary_find(&config->vocabulary, def->name) != NULL);
    json = json_with_count(json, "revision", def->revision);
    json = json_with_key(json, "signature", json_from_buffer(&signature));
    return json_with_key(json, "settings", json_from_buffer(&settings));
}

static json_t *filter_report(const ctl_config *config, const filter *filter) {
    const ctl_filter *def = filter->def;
    section section = config_section(config, "filter", def->name);
    buffer settings = {0};
    for (size_t i = 0; i < settings_count(def->settings); i++) {
        const entry *given = section_find(&section, def->settings[i].name);
        buffer_printf(&settings, "%s%s=%s", i ? " " : "", def->settings[i].name,
                      given ? given->value : def->settings[i].fallback);
    }
    json_t *json = json_pack("{ss ss ss ss sb}", "name", def->name, "signature", def->name,
                             "plugin", filter->plugin->def.name, "help", def->help ? def->help : "",
                             "used", filter == config->filter);
    return json_with_key(json, "settings", json_from_buffer(&settings));
}

static json_t *config_report(const ctl_config *config) {
    json_t *plugins = json_array();
    json_t *types = json_array();
    json_t *filters = json_array();
    for (size_t i = 0; i < config->plugins.count; i++) {
        const plugin *plugin = config->plugins.at[i].plugin;
        json_t *json = json_pack("{ss sb}", "name", plugin->def.name, "bundled", plugin->bundled);
        plugins =
            json_with_item(plugins, json_with_key(json, "path", json_printable(plugin->path)));
    }
    for (size_t i = 0; i < config->loaded.types.count; i++)
        types = json_with_item(types, type_report(config, config->loaded.types.at[i]));
    for (size_t i = 0; i < config->filters.count; i++)
        filters = json_with_item(filters, filter_report(config, config->filters.at[i]));
    json_t *json = json_with_key(json_pack("{ss}", "config", config->name), "plugins", plugins);
    return json_with_key(json_with_key(json, "types", types), "filters", filters);
}

/* `keys` ends with NULL; the first column is headed `title`, the others by their keys. */
static void write_table(buffer *out, const char *title, json_t *items, const char *const *keys) {
    grid grid = {0};
    buffer_printf(grid_row(&grid, ALIGN_LEFT), "  %s", title);
    for (const char *const *key = keys + 1; *key; key++)
        buffer_puts(grid_cell(&grid, ALIGN_LEFT), *key);
    for (size_t i = 0; i < json_array_size(items); i++) {
        json_t *item = json_array_get(items, i);
        buffer_puts(grid_row(&grid, ALIGN_LEFT),
                    json_is_true(json_object_get(item, "used")) ? "* " : "  ");
        for (const char *const *key = keys; *key; key++)
            buffer_puts(key == keys ? &grid.text : grid_cell(&grid, ALIGN_LEFT),
                        json_string_value(json_object_get(item, *key)));
    }
    buffer_puts(out, "\n");
    grid_write(out, &grid);
}

static void write_report(buffer *out, json_t *report) {
    static const char *const plugin_keys[] = {"name", "path", NULL};
    static const char *const keys[] = {"signature", "plugin", "settings", "help", NULL};
    buffer_printf(out, "%sConfiguration %s; * marks what is in use.\n",
                  out->bytes.count ? "\n" : "", json_text_at(report, "config"));
    write_table(out, "plugin", json_object_get(report, "plugins"), plugin_keys);
    write_table(out, "node type", json_object_get(report, "types"), keys);
    write_table(out, "filter", json_object_get(report, "filters"), keys);
}

ctl_status ctl_config_describe(const ctl_config *config, bool json, char **text, ctl_error *error) {
    buffer out = {0};
    json_t *report = config_report(config);
    if (config->binary)
        report = json_with_key(report, "binary", config_report(config->binary));
    if (json || !report) {
        json_write(&out, report);
    } else {
        if (config->binary)
            write_report(&out, json_object_get(report, "binary"));
        write_report(&out, report);
        json_decref(report);
    }
    return buffer_finish(&out, CTL_OK, text, error);
}
