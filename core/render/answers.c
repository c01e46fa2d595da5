/* Applies a model to a file of strings, writing one line for each. */
#include "base/file.h"
#include "data/lines.h"
#include "data/reading.h"
#include "model/decide.h"
#include "render/explain.h"

/* Takes up to a block of the lines read so far. One that had to be normalised ends the block, as
 * the reader has room for only one. */
static ctl_status take_block(lines *lines, ctl_word *words, size_t *count, ctl_error *error) {
    for (*count = lines_take_plain(lines, words, DECIDE_BLOCK); *count < DECIDE_BLOCK;) {
        TRY(lines_take(lines, &words[*count], error));
        if (!words[*count].text || words[(*count)++].text == lines->room.bytes.at)
            break;
    }
    return CTL_OK;
}

static ctl_status write_labels(context *context, const ctl_model *model, const ctl_word *words,
                               size_t count, buffer *out) {
    uint32_t rules[DECIDE_BLOCK];
    TRY(model_decide_block(context, model, words, count, rules));
    for (size_t i = 0; i < count; i++)
        buffer_add_line(out, model->labels.words.at[model->rules.at[rules[i]].label]);
    return CTL_OK;
}

/* Answers every line that has been read so far. If a block fails, its lines are taken one by one,
 * so that those before the failure are answered and the message names the line. */
static ctl_status answer_lines(context *context, const ctl_model *model, ctl_answer answer,
                               lines *lines, buffer *out) {
    ctl_word words[DECIDE_BLOCK];
    for (size_t count = 1; count > 0;) {
        size_t first = lines->number + 1;
        ctl_error unread;
        ctl_status taken = take_block(lines, words, &count, &unread);
        bool answered =
            answer == CTL_ANSWER_LABEL && write_labels(context, model, words, count, out) == CTL_OK;
        for (size_t i = 0; !answered && i < count; i++) {
            ctl_status status =
                answer == CTL_ANSWER_LABEL
                    ? write_labels(context, model, words + i, 1, out)
                    : explain(context, model, words[i], answer == CTL_ANSWER_JSON, out);
            if (status != CTL_OK)
                return FAIL_AT(context->error, status, "%s:%zu", file_name(lines->path), first + i);
        }
        if (taken != CTL_OK) {
            *context->error = unread;
            return taken;
        }
    }
    return allocated(!out->failed, context->error);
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
