/* Applies a model to strings in memory. */
#include "base/texts.h"
#include "model/decide.h"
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

static ctl_status predict_blocks(context *context, const ctl_model *model, texts *texts,
                                 uint32_t *rules) {
    ctl_word words[DECIDE_BLOCK];
    while (texts->taken < texts->count) {
        arena mark = context->scratch;
        size_t first = texts->taken;
        size_t count = 0;
        while (count < DECIDE_BLOCK && texts->taken < texts->count)
            TRY(texts_take(texts, &context->scratch, &words[count++], context->error));
        TRY(model_decide_block(context, model, words, count, rules + first));
        context_rewind(context, &mark);
    }
    return CTL_OK;
}

ctl_status ctl_predict_all(const ctl_model *model, const char *texts, size_t bytes, size_t count,
                           uint32_t *rules, ctl_error *error) {
    context context;
    context_init(&context, error);
    struct texts batch = texts_of(texts, bytes, count);
    ctl_status status = predict_blocks(&context, model, &batch, rules);
    texts_free(&batch);
    context_free(&context);
    return status;
}
