/* An ordered set of node types with distinct names. A zeroed vocabulary is empty. */
#pragma once

#include "host/node_type.h"

typedef struct vocabulary {
    VEC(node_type *) types;
    const node_type *roles[CTL_ROLE_NOT + 1]; /* the type that has each role, or NULL */
} vocabulary;

/* Holds a reference to the type's origin. Adding a type twice changes nothing. */
ctl_status vocabulary_add(vocabulary *vocabulary, const node_type *type, ctl_error *error);
/* NULL if no type has the name. */
node_type *vocabulary_find(const vocabulary *vocabulary, const char *name);
/* Fails for a name that is not there, suggesting the nearest one. */
ctl_status vocabulary_get(const vocabulary *vocabulary, const char *name, node_type **type,
                          ctl_error *error);
void vocabulary_free(vocabulary *vocabulary);

/* One more than the greatest `order`, for a configuration's vocabulary, which is sorted by it. */
static inline size_t vocabulary_order_limit(const vocabulary *vocabulary) {
    return vocabulary->types.count ? vocabulary->types.at[vocabulary->types.count - 1]->order + 1
                                   : 0;
}
