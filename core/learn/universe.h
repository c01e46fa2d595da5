/* The arguments that the host can enumerate: the characters of the examples, and numbers up to the
 * length of the longest one (the paper's dynamic bound). A zeroed universe is empty. */
#pragma once

#include "base/string_set.h"
#include "host/node_type.h"

typedef struct universe {
    string_set characters;
    buffer alphabet; /* the same characters, as one string */
    size_t longest;
} universe;

/* False when out of memory. */
bool universe_add(universe *universe, ctl_word word);
void universe_free(universe *universe);

/* Goes through the instances of an enumerable type:
 *     for (instances each = instances_of(type, universe); instances_next(&each);) */
typedef struct instances {
    ctl_args args;
    const char *alphabet; /* NULL if the type takes no character */
    const char *next;
    int64_t last;
} instances;

instances instances_of(const node_type *type, const universe *universe);
bool instances_next(instances *each);
