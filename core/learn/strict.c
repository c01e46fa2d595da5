/* Names contradictory and uncovered examples. */
#include "learn/strict.h"

enum { NAMED = 8 };

/* An example with the same word and another label; or the example itself, if there is none. */
static size_t find_opposite(const job *job, size_t index) {
    const example *example = &job->labels.data->examples.at[index];
    const items *items = &job->drawn.items;
    uint64_t hash = example_hash(example).low64;
    size_t low = 0;
    for (size_t high = items->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (items->at[middle].hash < hash)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < items->count && items->at[low].hash == hash; low++)
        if (items->at[low].label != job->labels.number[example->label] &&
            word_equal(items->at[low].word, example_word(example)))
            return items->at[low].example;
    return index;
}

/* Lists the mistakes that are contradicted, or those that are not. */
static void list_mistakes(const job *job, bool contradicted, const char *heading, buffer *out) {
    const ctl_data *data = job->labels.data;
    size_t count = 0;
    for (size_t i = 0; i < job->mistakes.count; i++) {
        size_t example = job->mistakes.at[i].example;
        size_t opposite = find_opposite(job, example);
        if (data->examples.at[example].weight == 0 || (opposite != example) != contradicted ||
            ++count > NAMED)
            continue;
        if (count == 1)
            buffer_printf(out, "%s%s", out->bytes.count ? "; " : "", heading);
        buffer_puts(out, count == 1 ? " " : ", ");
        job_write_example(job, example, out);
        if (contradicted) {
            buffer_puts(out, " against ");
            data_write_place(data, opposite, out);
        }
    }
    if (count > NAMED)
        buffer_printf(out, " and %zu more", count - NAMED);
}

ctl_status strict_verdict(job *job, const char *cause) {
    const ctl_data *data = job->labels.data;
    ctl_error *error = job->context.error;
    buffer text = {0};
    if (job->mistakes.count == 0)
        return CTL_OK;
    TRY(job_draw_all(job));
    list_mistakes(job, true, "the examples contradict each other:", &text);
    list_mistakes(job, false, cause, &text);
    ctl_status status = allocated(!text.failed, error);
    if (status == CTL_OK && text.bytes.count) {
        status = FAIL(error, CTL_UNCOVERED, "%s", buffer_text(&text));
        if (data->sources.count == 1)
            error_locate(error, "%s", data->sources.at[0].name);
    }
    buffer_free(&text);
    return status;
}

ctl_status strict_note_contradictions(job *job, ctl_model *model) {
    const items *items = &job->drawn.items;
    buffer list = {0};
    size_t count = 0;
    if (job->mistakes.count == 0)
        return CTL_OK;
    TRY(job_draw_all(job));
    for (size_t i = 0; i + 1 < items->count; i++) {
        if (!items_conflict(items, i, i + 1) || items_conflict(items, i - 1, i) ||
            ++count > NAMED / 2)
            continue;
        buffer_puts(&list, count > 1 ? ", " : "");
        job_write_example(job, items->at[i].example, &list);
        buffer_puts(&list, " against ");
        data_write_place(job->labels.data, items->at[i + 1].example, &list);
    }
    ctl_status status = allocated(!list.failed, job->context.error);
    if (status == CTL_OK && count)
        status = job_note(job, model, "%zu %s contradictory labels: %s%s", count,
                          count == 1 ? "string has" : "strings have", buffer_text(&list),
                          count > NAMED / 2 ? ", and others" : "");
    buffer_free(&list);
    return status;
}
