/* Validates node type descriptors, and counts references to their origins. */
#include "host/node_type.h"

#include "base/names.h"
#include "base/sort.h"
#include "base/word.h"

void origin_retain(origin *origin) {
    atomic_fetch_add(&origin->references, 1);
}

void origin_release(origin *origin) {
    if (!origin || atomic_fetch_sub(&origin->references, 1) > 1)
        return;
    arena arena = origin->arena;
    json_decref(origin->settings);
    origin->destroy(origin);
    arena_free(&arena);
}

void descriptor_copy(void *copy, size_t size, const void *given, size_t given_size) {
    memset(copy, 0, size);
    memcpy(copy, given, size_min(size, given_size));
}

static const char *find_fault(const ctl_node_type *def) {
    if (def->role > CTL_ROLE_NOT || def->text > CTL_CHOICE || def->numbers > 2)
        return "has a role or arguments that this host does not know";
    if (def->role != CTL_ROLE_TEST)
        return NULL;
    if (!def->test || !def->english)
        return "needs a test and an English phrase";
    if (!def->list && !type_is_enumerable(def))
        return "needs a list function, as it has a string, a choice or two numbers for arguments";
    if (def->text == CTL_CHOICE && !(def->choices && *def->choices))
        return "needs its choices";
    if (def->fragments && (def->text != CTL_STRING || def->numbers))
        return "has fragments, so its one argument must be a string";
    if (def->at_least && (!def->list || !def->numbers))
        return "is a threshold family, so it needs a number and a list function";
    return def->max && def->max < def->min ? "has an empty range" : NULL;
}

ctl_status origin_adopt(origin *origin, const ctl_node_type *types, size_t count, size_t size,
                        ctl_error *error) {
    if (count && !types)
        return FAIL(error, CTL_PLUGIN_FAILED, "it counts node types but gives none");
    origin->types = ARENA_NEW(&origin->arena, node_type, count);
    TRY(allocated(origin->types, error));
    for (size_t i = 0; i < count; i++) {
        node_type *type = &origin->types[i];
        descriptor_copy(&type->def, sizeof type->def, (const char *)types + i * size, size);
        if (!name_is_valid(type->def.name))
            return FAIL(error, CTL_PLUGIN_FAILED,
                        "node type %zu needs a name of letters, digits and underscores", i + 1);
        const char *fault = find_fault(&type->def);
        if (fault)
            return FAIL(error, CTL_PLUGIN_FAILED, "node type %s %s", type->def.name, fault);
        type->origin = origin;
        type->min = type->def.min;
        type->max = type->def.max || type->def.min < 0 ? type->def.max : UNBOUNDED;
        type->trims = type->def.trim;
    }
    origin->type_count = count;
    return CTL_OK;
}

int args_compare(const ctl_args *a, const ctl_args *b) {
    if (a->n != b->n)
        return COMPARE(a->n, b->n);
    return a->m != b->m ? COMPARE(a->m, b->m) : word_compare(a->text, b->text);
}

ctl_status type_trim_failure(context *context, const node_type *type, int answer, ctl_word word) {
    if (answer < 0)
        return context_failure(context, "predicate", type->def.name);
    return FAIL(context->error, CTL_PLUGIN_FAILED,
                "predicate %s: trimming '%.*s' left something that is not a shorter word",
                type->def.name, (int)size_min(word.bytes, 80), word.text);
}
