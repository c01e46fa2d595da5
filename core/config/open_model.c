/* Opens a model with the node types that a configuration supplies. */
#include "base/file.h"
#include "config/config.h"
#include "model/store.h"

/* Frees the file's text, whatever `status`, that of reading it. */
static ctl_status open_model(ctl_status status, buffer *file, const char *path,
                             const ctl_config *config, ctl_model **model, ctl_error *error) {
    ctl_config *usual = NULL;
    *model = NULL;
    if (status == CTL_OK && !config && is_rule_list(file)) {
        status = ctl_config_open(NULL, NULL, NULL, &usual, error);
        config = usual;
    }
    if (status == CTL_OK)
        status = model_from_text(&(loader){config ? &config->loaded : NULL, 0, error}, file, path,
                                 model);
    if (status != CTL_OK) {
        ctl_model_free(*model);
        *model = NULL;
    }
    ctl_config_free(usual);
    buffer_free(file);
    return status;
}

ctl_status ctl_model_load(const char *path, const ctl_config *config, ctl_model **model,
                          ctl_error *error) {
    buffer file = {0};
    return open_model(file_read(path, MODEL_FILE_LIMIT, &file, error), &file, path, config, model,
                      error);
}

ctl_status ctl_model_from_text(const char *text, size_t bytes, const ctl_config *config,
                               ctl_model **model, ctl_error *error) {
    buffer file = {0};
    buffer_add(&file, text, bytes);
    return open_model(allocated(!file.failed, error), &file, "the model", config, model, error);
}
