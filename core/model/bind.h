/* Finds the node types that a model file names. Only bundled plugins are ever opened for that, by
 * name, so a model file cannot load foreign code. */
#pragma once

#include "model/store.h"

/* Adds a type to `bound` for each item of the file's "types". */
ctl_status bind_types(const loader *loader, json_t *types, vocabulary *bound);
