/* Applies a model to strings in memory. */
#include "base/word.h"
#include "model/model.h"

ctl_status ctl_predict(const ctl_model *model, const char *text, size_t bytes, size_t *rule,
                       ctl_error *error) {
    context context;
    context_init(&context, error);
    buffer room = {0};
    ctl_word word;
    ctl_status status = word_make(text, bytes, &room, &word, error);
    if (status == CTL_OK)
        status = model_decide(&context, model, word, rule);
    buffer_free(&room);
    context_free(&context);
    return status;
}
