/* The model file: JSON, described in docs/model-format.md. */
#pragma once

#include "base/json.h"
#include "model/model.h"

#define MODEL_FORMAT "conceptree-model"
enum { MODEL_VERSION = 1, MODEL_FILE_LIMIT = 256 << 20, NESTING_LIMIT = 100 };

/* Each returns NULL when out of memory. */
json_t *model_to_json(const ctl_model *model);
json_t *path_to_json(path path, const vocabulary *vocabulary);

/* What a model is opened with. */
typedef struct loader {
    const vocabulary *supplied; /* the only source of types that are not bundled; may be NULL */
    unsigned nesting;           /* how many models hold this one */
    ctl_error *error;
} loader;

/* Free *model whatever these return. */
ctl_status model_from_json(const loader *loader, json_t *json, ctl_model **model);
ctl_status model_from_text(const loader *loader, const buffer *file, const char *path,
                           ctl_model **model);
ctl_status model_from_file(const loader *loader, const char *path, ctl_model **model);

/* Whether a file holds rules in the printed notation, and not JSON. */
bool is_rule_list(const buffer *file);
/* The types come from loader->supplied. Messages start with the line's number. */
ctl_status model_from_rule_list(const loader *loader, const char *text, size_t bytes,
                                ctl_model **model);
