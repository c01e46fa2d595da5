/* Reads the entries of one section as the values of declared settings. */
#pragma once

#include "base/arena.h"
#include "host/entry.h"

typedef struct section {
    const entry *entries; /* all of a configuration's; those of other sections are passed over */
    size_t count;
    const char *kind, *name;
    const char *reserved; /* a key that the caller has dealt with, or NULL */
} section;

bool section_holds(const section *section, const entry *entry);
/* The entry that decides a key: the last. A NULL key finds the section's header. */
const entry *section_find(const section *section, const char *key);

size_t settings_count(const ctl_setting *settings);

/* Checks every key and value of the section, and gives one value a setting. A model's value is left
 * NULL for the caller to open. */
ctl_status settings_read(const ctl_setting *settings, const section *section, arena *arena,
                         ctl_value **values, ctl_error *error);
