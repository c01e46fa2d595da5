/* A configuration, once its plugins are loaded and its settings checked. */
#pragma once

#include "config/options.h"
#include "host/plugin.h"
#include "host/settings.h"
#include "host/vocabulary.h"

typedef struct filter {
    const ctl_filter *def;
    const plugin *plugin;
    ctl_value *settings;
} filter;

typedef struct loaded_plugin {
    plugin *plugin;
    unsigned level; /* of the file that first asked for it */
} loaded_plugin;

struct ctl_config {
    const char *name;
    entry_list entries;
    ctl_value *options; /* by `option` */
    VEC(loaded_plugin) plugins;
    vocabulary loaded;     /* every node type there is */
    vocabulary vocabulary; /* those to learn with, in tie-break order */
    VEC(filter *) filters;
    const filter *filter; /* the one chosen, or NULL */
    ctl_config *binary;   /* if none was named, this is the general one, and holds the other here */
    arena arena;
};

/* The one to use for work that needs a cover filter. */
static inline const ctl_config *config_for_covers(const ctl_config *config) {
    return config->binary ? config->binary : config;
}

static inline section config_section(const ctl_config *config, const char *kind, const char *name) {
    return (section){config->entries.at, config->entries.count, kind, name, NULL};
}

/* A whole-number option; `unset` if it was not given. */
static inline size_t config_count(const ctl_config *config, option option, size_t unset) {
    return config->options[option].number > 0 ? (size_t)config->options[option].number : unset;
}

/* The loaded plugin of that name; else the bundled one, which it loads. */
ctl_status config_need_plugin(ctl_config *config, const char *name, unsigned level, plugin **found,
                              ctl_error *error);
/* The loaded filter of that name; else the one in the bundled plugin of that name. */
ctl_status config_need_filter(ctl_config *config, const char *name, const filter **found,
                              ctl_error *error);
/* Fails unless there is a filter, and a node type to end a path with. */
ctl_status config_check_can_learn(const ctl_config *config, ctl_error *error);
