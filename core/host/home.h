/* Finds the bundled plugins and configurations. They are in plugins/ and config/ of a home folder:
 * $CONCEPTREE_HOME if set; else conceptree/ beside the library, as installed; else the library's
 * own folder, as built. So an installation can be moved. */
#pragma once

#include "base/error.h"

#include <limits.h>

typedef enum bundled_kind { BUNDLED_PLUGIN, BUNDLED_CONFIG } bundled_kind;

/* The real path of a bundled item, or an error that suggests the nearest name. */
ctl_status home_find(bundled_kind kind, const char *name, char path[PATH_MAX], ctl_error *error);

/* The real path for a bundled name, or for a path relative to `folder`. */
ctl_status home_resolve(bundled_kind kind, const char *name, const char *folder,
                        char path[PATH_MAX], ctl_error *error);

/* Joins a path to the folder that it is relative to. False if the result is too long. */
bool path_join(const char *folder, const char *name, char path[PATH_MAX]);
