/* Stores examples. */
#include "data/data.h"

#include "base/texts.h"

#define WEIGHT_LIMIT 1e12

ctl_status ctl_data_new(ctl_data **data, ctl_error *error) {
    *data = calloc(1, sizeof **data);
    return allocated(*data, error);
}

void ctl_data_free(ctl_data *data) {
    if (!data)
        return;
    free(data->examples.at);
    free(data->sources.at);
    string_set_free(&data->labels);
    spellings_free(&data->spellings);
    string_set_free(&data->notes);
    string_set_free(&data->label_notes);
    arena_free(&data->text);
    buffer_free(&data->room);
    free(data);
}

size_t ctl_data_size(const ctl_data *data) {
    return data->examples.count;
}

static ctl_status find_label(ctl_data *data, ctl_word label, size_t *id, ctl_error *error) {
    if (string_set_find(&data->labels, label, id))
        return CTL_OK;
    if (label.bytes == 0)
        return FAIL(error, CTL_BAD_INPUT, "the label is empty");
    if (memchr(label.text, '\n', label.bytes) || memchr(label.text, '\r', label.bytes))
        return FAIL(error, CTL_BAD_INPUT, "the label holds a line break");
    if (data->labels.words.count == LABEL_LIMIT)
        return FAIL(error, CTL_BAD_INPUT, "more than the limit of %d labels", LABEL_LIMIT);
    return allocated(string_set_add(&data->labels, label, id), error);
}

ctl_status data_add_memo(ctl_data *data, ctl_word word, label_memo *label, double weight,
                         size_t line, ctl_error *error) {
    if (!(weight >= 0 && weight <= WEIGHT_LIMIT))
        return FAIL(error, CTL_BAD_INPUT, "a weight must be from 0 to 1e12");
    if (data->examples.count == EXAMPLE_LIMIT)
        return FAIL(error, CTL_BAD_INPUT, "more than the limit of %d examples", EXAMPLE_LIMIT);
    const char *text = arena_text(&data->text, word.text, word.bytes);
    TRY(allocated(text && VEC_RESERVE(data->examples, 1), error));
    if (!label->found)
        TRY(find_label(data, label->name, &label->id, error));
    label->found = true;
    data->examples.at[data->examples.count++] = (example){
        text,  (uint32_t)word.bytes, (uint32_t)word.chars, (uint32_t)label->id, (uint32_t)line,
        weight};
    return CTL_OK;
}

ctl_status ctl_data_add(ctl_data *data, const char *text, size_t bytes, const char *label,
                        double weight, ctl_error *error) {
    ctl_word word;
    ctl_word name;
    buffer room = {0};
    ctl_status status = word_make(text, bytes, &data->room, &word, error);
    if (status == CTL_OK)
        status = word_make(label, strlen(label), &room, &name, error);
    if (status == CTL_OK)
        status = data_add(data, word, name, weight, 0, error);
    buffer_free(&room);
    return status ? FAIL_AT(error, status, "example %zu", data->examples.count + 1) : CTL_OK;
}

ctl_status data_begin_source(ctl_data *data, const char *name, ctl_error *error) {
    source source = {arena_string(&data->text, name), data->examples.count};
    return allocated(source.name && VEC_PUSH(data->sources, source), error);
}

static const char *source_of(const ctl_data *data, size_t index) {
    size_t source = data->sources.count;
    while (source > 1 && data->sources.at[source - 1].first > index)
        source--;
    return data->sources.at[source - 1].name;
}

void data_write_place(const ctl_data *data, size_t index, buffer *out) {
    uint32_t line = data->examples.at[index].line;
    if (!line) {
        buffer_printf(out, "example %zu", index + 1);
        return;
    }
    buffer_printf(out, "line %u", line);
    if (data->sources.count > 1)
        buffer_printf(out, " of %s", source_of(data, index));
}

ctl_status data_locate(const ctl_data *data, size_t index, ctl_error *error) {
    uint32_t line = data->examples.at[index].line;
    return line ? FAIL_AT(error, error->status, "%s:%u", source_of(data, index), line)
                : FAIL_AT(error, error->status, "example %zu", index + 1);
}

static ctl_status add_texts(ctl_data *data, texts *texts, const char *const *labels,
                            label_memo *memos, size_t label_count, const uint32_t *label_of,
                            const double *weights, ctl_error *error) {
    for (size_t i = 0; i < texts->count; i++) {
        ctl_word word;
        if (label_of[i] >= label_count)
            return FAIL(error, CTL_BAD_ARGUMENT, "string %zu: there is no label %u", i + 1,
                        label_of[i]);
        TRY(texts_take(texts, &data->text, &word, error));
        const char *name = labels[label_of[i]];
        label_memo *label = &memos[label_of[i]];
        ctl_status status =
            label->found ? CTL_OK : word_make(name, strlen(name), &data->room, &label->name, error);
        if (status == CTL_OK)
            status = data_add_memo(data, word, label, weights ? weights[i] : 1, 0, error);
        if (status != CTL_OK)
            return FAIL_AT(error, status, "string %zu", i + 1);
    }
    return CTL_OK;
}

ctl_status ctl_data_add_all(ctl_data *data, const char *texts, size_t bytes, size_t count,
                            const char *const *labels, size_t label_count, const uint32_t *label_of,
                            const double *weights, ctl_error *error) {
    label_memo *memos = calloc(label_count ? label_count : 1, sizeof *memos);
    TRY(allocated(memos, error));
    struct texts batch = texts_of(texts, bytes, count);
    ctl_status status =
        add_texts(data, &batch, labels, memos, label_count, label_of, weights, error);
    free(memos);
    texts_free(&batch);
    return status;
}
