/* Reads an INI file into entries, through inih. */
#pragma once

#include "base/arena.h"
#include "host/entry.h"

/* Appends the file's entries, whose text goes in the arena. Nothing is ever cut silently. */
ctl_status ini_read(const char *real_path, arena *arena, entry_list *entries, ctl_error *error);

/* Splits a section's title, such as "predicate luhn", into the entry's section and name. */
ctl_status ini_split_title(const char *title, size_t length, arena *arena, entry *entry,
                           ctl_error *error);
