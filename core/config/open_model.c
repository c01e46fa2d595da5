/* Opens a model with the node types that a configuration supplies. */
#include "base/file.h"
#include "config/config.h"
#include "model/store.h"

ctl_status ctl_model_load(const char *path, const ctl_config *config, ctl_model **model,
                          ctl_error *error) {
    buffer file = {0};
    ctl_config *usual = NULL;
    *model = NULL;
    ctl_status status = file_read(path, MODEL_FILE_LIMIT, &file, error);
    if (status == CTL_OK && !config && is_rule_list(&file)) {
        status = ctl_config_open(NULL, NULL, NULL, &usual, error);
        config = usual;
    }
    if (status == CTL_OK)
        status = model_from_text(&(loader){config ? &config->loaded : NULL, 0, error}, &file, path,
                                 model);
    if (status != CTL_OK) {
        ctl_model_free(*model);
        *model = NULL;
    }
    ctl_config_free(usual);
    buffer_free(&file);
    return status;
}
