/* Applies a model to a file of strings, writing one line for each. */
#include "data/lines.h"
#include "data/reading.h"
#include "model/decide.h"
#include "render/explain.h"

/* Answers every line that has been read so far. */
static ctl_status answer_lines(context *context, const ctl_model *model, ctl_answer answer,
                               lines *lines, buffer *out) {
    for (;;) {
        ctl_word line;
        size_t rule = 0;
        TRY(lines_take(lines, &line, context->error));
        if (!line.text)
            return allocated(!out->failed, context->error);
        if (answer != CTL_ANSWER_LABEL) {
            if (explain(context, model, line, answer == CTL_ANSWER_JSON, out) != CTL_OK)
                return lines_locate(lines, context->error);
            continue;
        }
        if (model_decide(context, model, line, &rule) != CTL_OK)
            return lines_locate(lines, context->error);
        ctl_word label = model->labels.words.at[model->rules.at[rule].label];
        buffer_add(out, label.text, label.bytes);
        buffer_add(out, "\n", 1);
    }
}

static ctl_status answer_file(context *context, const ctl_model *model, ctl_answer answer,
                              lines *lines, buffer *out, const ctl_writer *writer) {
    while (!lines->ended) {
        TRY(lines_fill(lines, context->error));
        buffer_truncate(out, 0);
        /* The answers before a bad line are written too. */
        ctl_status status = answer_lines(context, model, answer, lines, out);
        errno = out->failed ? 0 : writer->write(writer->user, buffer_text(out), out->bytes.count);
        TRY(errno ? fail_errno(context->error, "cannot write the output") : status);
    }
    return CTL_OK;
}

ctl_status ctl_predict_file(const ctl_model *model, const char *path, const char *const *options,
                            ctl_answer answer, const ctl_writer *writer, ctl_error *error) {
    reading reading;
    TRY(reading_parse(options, &reading, error));
    context context;
    context_init(&context, error);
    buffer out = {0};
    lines lines;
    ctl_status status = lines_open(&lines, path, reading.encoding, error);
    if (status == CTL_OK)
        status = answer_file(&context, model, answer, &lines, &out, writer);
    lines_close(&lines);
    buffer_free(&out);
    context_free(&context);
    return status;
}
