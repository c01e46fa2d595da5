/* dlopen, and the version rules of the ABI. */
#include "host/plugin.h"

#include "base/names.h"
#include "host/home.h"

#include <dlfcn.h>

static void destroy(origin *origin) {
    plugin *plugin = (struct plugin *)origin;
    if (plugin->handle)
        dlclose(plugin->handle);
    free(plugin);
}

static ctl_status create(const char *path, plugin **created, ctl_error *error) {
    plugin *plugin = *created = calloc(1, sizeof *plugin);
    TRY(allocated(plugin, error));
    plugin->origin = (origin){.references = 1, .destroy = destroy, .plugin = plugin};
    plugin->path = arena_string(&plugin->origin.arena, path);
    return allocated(plugin->path, error);
}

static ctl_status adopt_filters(plugin *plugin, ctl_error *error) {
    const ctl_plugin *def = &plugin->def;
    if (def->filter_count && !def->filters)
        return FAIL(error, CTL_PLUGIN_FAILED, "it counts filters but gives none");
    plugin->filters = ARENA_NEW(&plugin->origin.arena, ctl_filter, def->filter_count);
    TRY(allocated(plugin->filters, error));
    for (size_t i = 0; i < def->filter_count; i++) {
        ctl_filter *filter = &plugin->filters[i];
        descriptor_copy(filter, sizeof *filter, (const char *)def->filters + i * def->filter_size,
                        def->filter_size);
        if (!name_is_valid(filter->name) || !filter->cover == !filter->list)
            return FAIL(error, CTL_PLUGIN_FAILED, "filter %zu needs a name and one function",
                        i + 1);
    }
    return CTL_OK;
}

static ctl_status adopt(plugin *plugin, const ctl_plugin *given, ctl_error *error) {
    if (given->abi_major != CTL_ABI_MAJOR || given->abi_minor > CTL_ABI_MINOR)
        return FAIL(error, CTL_PLUGIN_FAILED,
                    "it was built for ABI version %d.%d, but this host has version %d.%d",
                    given->abi_major, given->abi_minor, CTL_ABI_MAJOR, CTL_ABI_MINOR);
    const ctl_plugin *def = &plugin->def;
    descriptor_copy(&plugin->def, sizeof plugin->def, given, given->plugin_size);
    if (!name_is_valid(def->name))
        return FAIL(error, CTL_PLUGIN_FAILED, "it needs a name of letters, digits and underscores");
    if (def->factory)
        descriptor_copy(&plugin->factory, sizeof plugin->factory, def->factory, def->factory_size);
    TRY(adopt_filters(plugin, error));
    return origin_adopt(&plugin->origin, def->types, def->type_count, def->node_type_size, error);
}

static ctl_status load(plugin *plugin, ctl_error *error) {
    /* NOW finds missing symbols at once; LOCAL keeps plugins from binding to each other. */
    errno = 0;
    plugin->handle = dlopen(plugin->path, RTLD_NOW | RTLD_LOCAL);
    if (!plugin->handle && errno == ENOMEM)
        return FAIL_MEMORY(error);
    if (!plugin->handle) {
        const char *cause = dlerror();
        size_t named = strlen(plugin->path);
        bool repeats_path = strncmp(cause, plugin->path, named) == 0 && cause[named] == ':';
        return FAIL(error, CTL_PLUGIN_FAILED, "%s", repeats_path ? cause + named + 2 : cause);
    }
    const ctl_plugin *entry = dlsym(plugin->handle, "ctl_plugin_entry");
    if (!entry)
        return FAIL(error, CTL_PLUGIN_FAILED, "not a plugin: it does not export ctl_plugin_entry");
    TRY(adopt(plugin, entry, error));
    char home[PATH_MAX];
    ctl_error ignored;
    plugin->bundled = home_find(BUNDLED_PLUGIN, plugin->def.name, home, &ignored) == CTL_OK &&
                      strcmp(home, plugin->path) == 0;
    return CTL_OK;
}

ctl_status plugin_open(const char *real_path, plugin **plugin, ctl_error *error) {
    TRY(create(real_path, plugin, error));
    ctl_status status = load(*plugin, error);
    return status ? FAIL_AT(error, status, "plugin %s", real_path) : CTL_OK;
}

ctl_status plugin_open_bundled(const char *name, plugin **plugin, ctl_error *error) {
    char path[PATH_MAX];
    *plugin = NULL;
    TRY(home_find(BUNDLED_PLUGIN, name, path, error));
    return plugin_open(path, plugin, error);
}

ctl_status plugin_wrap(const ctl_plugin *def, plugin **plugin, ctl_error *error) {
    TRY(create("the calling program", plugin, error));
    ctl_status status = adopt(*plugin, def, error);
    return status ? FAIL_AT(error, status, "the calling program's plugin") : CTL_OK;
}
