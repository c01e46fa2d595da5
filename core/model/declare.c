/* Runs a factory, and records the settings that a model must store. */
#include "model/declare.h"

#include "host/home.h"
#include "model/decide.h"

enum { INNER_TEST_LIMIT = 1000000 };

/* A model as a plugin sees it. */
typedef struct inner_model {
    ctl_inner_model lent; /* first */
    ctl_model *model;
    struct inner_model *next;
} inner_model;

typedef struct declaration {
    origin origin; /* first */
    plugin *plugin;
    ctl_made made;
    inner_model *models;
} declaration;

static void destroy(origin *origin) {
    declaration *declaration = (struct declaration *)origin;
    if (declaration->made.owner && declaration->plugin->factory.release)
        declaration->plugin->factory.release(declaration->made.owner);
    for (inner_model *inner = declaration->models; inner; inner = inner->next)
        ctl_model_free(inner->model);
    plugin_release(declaration->plugin);
    free(declaration);
}

static int classify(const ctl_inner_model *lent, ctl_host *host, ctl_word word) {
    const ctl_model *model = ((const inner_model *)lent)->model;
    context *context = (struct context *)host;
    size_t rule = 0;
    if (model_decide(context, model, word, &rule) == CTL_OK)
        return (int)model->rules.at[rule].label;
    context->failed = true;
    return CTL_FAILED;
}

static int write_form(const ctl_inner_model *lent, ctl_host *host, int label) {
    context *context = (struct context *)host;
    if (!context->write_inner || label < 0 || (size_t)label >= lent->label_count)
        return host->fail(host, "a model's form needs an export, and one of the model's labels");
    if (context->write_inner(context, ((const inner_model *)lent)->model, (size_t)label) == CTL_OK)
        return 1;
    context->failed = true;
    return CTL_FAILED;
}

static ctl_status open_model(const loader *outer, const entry *entry, ctl_model **model) {
    loader loader = {outer->supplied, outer->nesting + 1, outer->error};
    char path[PATH_MAX];
    if (loader.nesting > NESTING_LIMIT)
        return FAIL(loader.error, CTL_BAD_INPUT, "models are nested deeper than the limit of %d",
                    NESTING_LIMIT);
    if (!entry->folder)
        return model_from_json(&loader, entry->model, model);
    if (!path_join(entry->folder, entry->value, path))
        return fail_errno(loader.error, entry->value);
    return model_from_file(&loader, path, model);
}

/* Models that each use the one inside twice are small to store, but double the work at each level.
 */
static ctl_status count_inner_tests(const ctl_model *model, origin *origin, ctl_error *error) {
    for (const rule *rule = model->rules.at; rule < model->rules.at + model->rules.count; rule++)
        for (size_t i = 0; i < rule->path.count; i++)
            origin->inner_tests += 1 + rule->path.steps[i].type->origin->inner_tests;
    if (origin->inner_tests <= INNER_TEST_LIMIT)
        return CTL_OK;
    return FAIL(error, CTL_BAD_INPUT,
                "the model, with those inside it, runs more than the limit of %d tests on a string",
                INNER_TEST_LIMIT);
}

static ctl_status lend_model(const loader *loader, declaration *declaration, const entry *entry,
                             ctl_value *value) {
    arena *arena = &declaration->origin.arena;
    inner_model *inner = ARENA_NEW(arena, inner_model, 1);
    TRY(allocated(inner, loader->error));
    inner->next = declaration->models;
    declaration->models = inner;
    TRY_ENTRY(entry, loader->error, open_model(loader, entry, &inner->model));
    TRY_ENTRY(entry, loader->error,
              count_inner_tests(inner->model, &declaration->origin, loader->error));
    size_t count = ctl_model_label_count(inner->model);
    const char **labels = ARENA_NEW(arena, const char *, count);
    TRY(allocated(labels, loader->error));
    for (size_t i = 0; i < count; i++)
        labels[i] = ctl_model_label(inner->model, i);
    inner->lent = (ctl_inner_model){labels, count, inner->model->positive, classify, write_form};
    value->model = &inner->lent;
    return CTL_OK;
}

/* A library is stored by its file name alone: enough to notice a change, and never loaded. */
static json_t *stored_value(const ctl_setting *setting, const entry *entry, ctl_value value) {
    if (setting->kind == CTL_SETTING_MODEL)
        return entry->folder ? model_to_json(((const inner_model *)value.model)->model)
                             : json_incref(entry->model);
    const char *slash = setting->kind == CTL_SETTING_LIBRARY ? strrchr(entry->value, '/') : NULL;
    return json_string(slash ? slash + 1 : entry->value);
}

static ctl_status read_values(const loader *loader, declaration *declaration,
                              const section *section, ctl_value **values) {
    origin *origin = &declaration->origin;
    const ctl_setting *settings = declaration->plugin->factory.settings;
    TRY(settings_read(settings, section, &origin->arena, values, loader->error));
    origin->settings = json_object();
    for (size_t i = 0; i < settings_count(settings); i++) {
        const entry *entry = section_find(section, settings[i].name);
        if (!entry)
            continue;
        if (settings[i].kind == CTL_SETTING_MODEL)
            TRY(lend_model(loader, declaration, entry, &(*values)[i]));
        origin->settings = json_with_key(origin->settings, settings[i].name,
                                         stored_value(&settings[i], entry, (*values)[i]));
    }
    return allocated(origin->settings, loader->error);
}

static ctl_status make_types(declaration *declaration, const ctl_value *values, ctl_error *error) {
    const plugin *plugin = declaration->plugin;
    origin *origin = &declaration->origin;
    context context;
    context_init(&context, error);
    ctl_status status = CTL_OK;
    if (plugin->factory.make(&context.host, origin->declared, values, &declaration->made) < 0)
        status = context_failure(&context, "predicate", origin->declared);
    if (status == CTL_OK)
        status = origin_adopt(origin, declaration->made.types, declaration->made.count,
                              plugin->def.node_type_size, error);
    context_free(&context);
    return status;
}

ctl_status declare(const loader *loader, plugin *plugin, const section *section, origin **made) {
    ctl_error *error = loader->error;
    declaration *declaration = calloc(1, sizeof *declaration);
    *made = (origin *)declaration;
    TRY(allocated(declaration, error));
    origin *origin = &declaration->origin;
    *origin = (struct origin){.references = 1, .destroy = destroy, .plugin = plugin};
    declaration->plugin = plugin;
    origin_retain(&plugin->origin);
    origin->declared = arena_string(&origin->arena, section->name);
    TRY(allocated(origin->declared, error));

    ctl_value *values = NULL;
    ctl_status status = CTL_OK;
    if (!plugin->factory.make)
        status = FAIL(error, CTL_BAD_CONFIG, "plugin %s makes no predicates from settings",
                      plugin->def.name);
    else
        TRY(read_values(loader, declaration, section, &values));
    if (status == CTL_OK)
        status = make_types(declaration, values, error);
    const entry *header = section_find(section, section->reserved);
    return status && header ? entry_blame(header, error) : status;
}
