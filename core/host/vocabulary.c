/* Keeps node types by name and role. */
#include "host/vocabulary.h"

#include "base/names.h"
#include "host/plugin.h"

node_type *vocabulary_find(const vocabulary *vocabulary, const char *name) {
    for (size_t i = 0; i < vocabulary->types.count; i++)
        if (name_equal(vocabulary->types.at[i]->def.name, name))
            return vocabulary->types.at[i];
    return NULL;
}

ctl_status vocabulary_get(const vocabulary *vocabulary, const char *name, node_type **type,
                          ctl_error *error) {
    *type = vocabulary_find(vocabulary, name);
    if (*type)
        return CTL_OK;
    suggestion nearest = {.wrong = name};
    for (size_t i = 0; i < vocabulary->types.count; i++)
        suggestion_offer(&nearest, vocabulary->types.at[i]->def.name);
    return fail_unknown(&nearest, "node type", CTL_BAD_CONFIG, error);
}

ctl_status vocabulary_add(vocabulary *vocabulary, const node_type *type, ctl_error *error) {
    const node_type *namesake = vocabulary_find(vocabulary, type->def.name);
    if (namesake == type)
        return CTL_OK;
    if (namesake)
        return FAIL(error, CTL_BAD_CONFIG, "two node types are named %s: from plugins %s and %s",
                    type->def.name, namesake->origin->plugin->def.name,
                    type->origin->plugin->def.name);
    node_type *owned = &type->origin->types[type - type->origin->types];
    TRY(allocated(VEC_PUSH(vocabulary->types, owned), error));
    origin_retain(type->origin);
    if (type->def.role != CTL_ROLE_TEST && !vocabulary->roles[type->def.role])
        vocabulary->roles[type->def.role] = type;
    return CTL_OK;
}

void vocabulary_free(vocabulary *vocabulary) {
    for (size_t i = 0; i < vocabulary->types.count; i++)
        origin_release(vocabulary->types.at[i]->origin);
    free(vocabulary->types.at);
    *vocabulary = (struct vocabulary){0};
}
