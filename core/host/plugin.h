/* Loads a plugin and checks its descriptor. */
#pragma once

#include "host/node_type.h"

typedef struct plugin {
    origin origin; /* first: the plugin is the origin of its own node types */
    ctl_plugin def;
    ctl_filter *filters; /* def.filter_count of them, at the host's size */
    ctl_factory factory; /* zero if it has none */
    void *handle;
    const char *path;
    bool bundled;
} plugin;

/* Each gives one reference, to be dropped with plugin_release, after a failure too. */
ctl_status plugin_open(const char *real_path, plugin **plugin, ctl_error *error);
ctl_status plugin_open_bundled(const char *name, plugin **plugin, ctl_error *error);
ctl_status plugin_wrap(const ctl_plugin *def, plugin **plugin, ctl_error *error);

static inline void plugin_release(plugin *plugin) {
    origin_release(plugin ? &plugin->origin : NULL);
}
