/* A node type as the host holds it, and the checked calls into it. */
#pragma once

#include "host/context.h"

#include <jansson.h>
#include <stdatomic.h>

/* What node types belong to: a plugin, or a [predicate] section that a plugin's factory made. It
 * lives as long as any vocabulary holds one of its types. */
typedef struct origin {
    atomic_size_t references;
    void (*destroy)(struct origin *origin);
    const struct plugin *plugin;
    const char *declared; /* the section's name, or NULL */
    json_t *settings;     /* the section's values as a model stores them, or NULL */
    size_t inner_tests;   /* the most that its models run on one word */
    struct node_type *types;
    size_t type_count;
    arena arena;
} origin;

#define UNBOUNDED INT64_MAX

typedef struct node_type {
    ctl_node_type def; /* at the host's size, whatever the plugin's */
    origin *origin;
    /* What the configuration makes of it. */
    int64_t min, max;
    bool trims;
    uint32_t order; /* its place in the tie-break order */
} node_type;

void origin_retain(origin *origin);
void origin_release(origin *origin);
/* Checks a plugin's descriptors, each `size` bytes, and gives the origin a copy of them. */
ctl_status origin_adopt(origin *origin, const ctl_node_type *types, size_t count, size_t size,
                        ctl_error *error);

/* Copies a descriptor that may be older and shorter than the host's, zeroing what it lacks. */
void descriptor_copy(void *copy, size_t size, const void *given, size_t given_size);

/* Whether the host can go through a type's instances itself. */
static inline bool type_is_enumerable(const ctl_node_type *def) {
    return def->numbers <= 1 && def->text <= CTL_CHARACTER;
}

/* Orders the instances of one type: by n, m, then text. */
int args_compare(const ctl_args *a, const ctl_args *b);

static inline ctl_status type_test(context *context, const node_type *type, const ctl_args *args,
                                   ctl_word word, bool *accepted) {
    arena mark = context->scratch;
    int answer = type->def.test(&(ctl_call){&context->host, type->def.state, *args}, word);
    context_rewind(context, &mark);
    *accepted = answer > 0;
    return answer < 0 ? context_failure(context, "predicate", type->def.name) : CTL_OK;
}

ctl_status type_trim_failure(context *context, const node_type *type, int answer, ctl_word word);

/* What trimming leaves of an accepted word. Its text may be in the context's scratch. */
static inline ctl_status type_trim(context *context, const node_type *type, const ctl_args *args,
                                   ctl_word word, ctl_word *rest) {
    *rest = (ctl_word){"", 0, 0};
    int answer = type->def.trim(&(ctl_call){&context->host, type->def.state, *args}, word, rest);
    if (answer < 0 || rest->bytes > word.bytes || rest->chars > rest->bytes ||
        (rest->bytes && !rest->text))
        return type_trim_failure(context, type, answer, word);
    rest->text = rest->text ? rest->text : "";
    return CTL_OK;
}
