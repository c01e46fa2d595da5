/* One KEY = VALUE of a configuration, wherever it came from. */
#pragma once

#include "base/error.h"
#include "base/vec.h"

#include <jansson.h>

typedef struct entry {
    const char *section; /* "predicate" in [predicate luhn] */
    const char *name;    /* "luhn" there; "" if the section has no name */
    const char *key;     /* NULL for the section's header itself */
    const char *value;
    json_t *model;      /* in place of a value: a model stored inside another */
    const char *place;  /* "file:line", for messages */
    const char *folder; /* that paths are relative to; NULL where no path may be followed */
    unsigned level;     /* counts the files, from the one that all others extend */
    bool commented;     /* a comment was cut from the value's line */
    bool from_caller;   /* given as an option, not in a file */
} entry;

typedef VEC(entry) entry_list;

/* Puts the entry's place before the error's message. A bad option is the caller's mistake. */
static inline ctl_status entry_blame(const entry *entry, ctl_error *error) {
    if (error->status == CTL_BAD_INPUT || error->status == CTL_BAD_CONFIG)
        error->status = entry->from_caller ? CTL_BAD_ARGUMENT : CTL_BAD_CONFIG;
    error_locate(error, "%s", entry->place);
    return error->status ? error->status : CTL_BAD_CONFIG;
}

/* As TRY, blaming an entry for the failure. */
#define TRY_ENTRY(entry, error, call) TRY((call) == CTL_OK ? CTL_OK : entry_blame(entry, error))
