/* Applies a model to strings and to files of strings. */
#include "base/word.h"
#include "data/lines.h"
#include "data/reading.h"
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

/* Answers every line that has been read so far. */
static ctl_status answer_lines(context *context, const ctl_model *model, lines *lines,
                               buffer *out) {
    for (;;) {
        ctl_word line;
        size_t rule = 0;
        TRY(lines_take(lines, &line, context->error));
        if (!line.text)
            return allocated(!out->failed, context->error);
        if (model_decide(context, model, line, &rule) != CTL_OK)
            return lines_locate(lines, context->error);
        ctl_word label = model->labels.words.at[model->rules.at[rule].label];
        buffer_add(out, label.text, label.bytes);
        buffer_add(out, "\n", 1);
    }
}

static ctl_status answer_file(context *context, const ctl_model *model, lines *lines, buffer *out,
                              const ctl_writer *writer) {
    while (!lines->ended) {
        TRY(lines_fill(lines, context->error));
        buffer_truncate(out, 0);
        /* The answers before a bad line are written too. */
        ctl_status status = answer_lines(context, model, lines, out);
        errno = out->failed ? 0 : writer->write(writer->user, buffer_text(out), out->bytes.count);
        TRY(errno ? fail_errno(context->error, "cannot write the output") : status);
    }
    return CTL_OK;
}

ctl_status ctl_predict_file(const ctl_model *model, const char *path, const char *const *options,
                            const ctl_writer *writer, ctl_error *error) {
    reading reading;
    TRY(reading_parse(options, &reading, error));
    context context;
    context_init(&context, error);
    buffer out = {0};
    lines lines;
    ctl_status status = lines_open(&lines, path, reading.encoding, error);
    if (status == CTL_OK)
        status = answer_file(&context, model, &lines, &out, writer);
    lines_close(&lines);
    buffer_free(&out);
    context_free(&context);
    return status;
}
