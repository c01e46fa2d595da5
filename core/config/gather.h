/* Collects a configuration's entries: those of the files that it extends, its own, and then the
 * caller's settings. Where a key repeats, the later entry wins. */
#pragma once

#include "base/arena.h"
#include "host/entry.h"

ctl_status gather_entries(const char *name, const char *const *settings, arena *arena,
                          entry_list *entries, ctl_error *error);

/* Whether the entry is this key of this section. */
bool entry_is(const entry *entry, const char *section, const char *key);
