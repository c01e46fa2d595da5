/* Stores the examples of files, with each label under one spelling. */
#include "data/store.h"

#include "data/read.h"

typedef struct intake {
    ctl_data *data;
    VEC(label_memo) labels; /* by spelling */
} intake;

static ctl_status store(void *user, const row *row, ctl_error *error) {
    intake *intake = user;
    while (intake->labels.count <= row->spelling) {
        label_memo label = {intake->data->spellings.each.at[intake->labels.count].name};
        TRY(allocated(VEC_PUSH(intake->labels, label), error));
    }
    return data_add_memo(intake->data, row->word, &intake->labels.at[row->spelling], row->weight,
                         row->line, error);
}

static ctl_status begin(void *user, const char *name, ctl_error *error) {
    return data_begin_source(((intake *)user)->data, name, error);
}

/* Fills `labels`, and moves the examples over to it. Those that came from no file keep theirs. */
static ctl_status relabel(ctl_data *data, const ctl_word *names, string_set *labels, arena *arena,
                          ctl_error *error) {
    spellings *spellings = &data->spellings;
    ctl_word *renamed = ARENA_NEW(arena, ctl_word, data->labels.words.count + 1);
    size_t *ids = ARENA_NEW(arena, size_t, 2 * data->labels.words.count + 1);
    TRY(allocated(renamed && ids, error));
    for (size_t i = 0, id = 0; i < spellings->each.count; i++) {
        spelling *each = &spellings->each.at[i];
        if (string_set_find(&data->labels, each->name, &id))
            renamed[id] = names[i];
        if (string_set_find(&data->labels, each->settled, &id) && !renamed[id].text)
            renamed[id] = names[i];
    }
    for (size_t i = 0; i < data->examples.count; i++) {
        const example *example = &data->examples.at[i];
        size_t *id = &ids[2 * example->label + !example->line]; /* plus one */
        if (*id)
            continue;
        bool moves = example->line && renamed[example->label].text;
        TRY(allocated(
            string_set_add(labels, (moves ? renamed : data->labels.words.at)[example->label], id),
            error));
        ++*id;
    }
    for (size_t i = 0; i < data->examples.count; i++) {
        example *example = &data->examples.at[i];
        example->label = (uint32_t)ids[2 * example->label + !example->line] - 1;
    }
    for (size_t i = 0, id = 0; i < spellings->each.count; i++)
        if (labels->words.at && string_set_find(labels, names[i], &id))
            spellings->each.at[i].settled = labels->words.at[id];
    string_set old = data->labels;
    data->labels = *labels;
    *labels = old;
    return CTL_OK;
}

ctl_status data_settle_labels(ctl_data *data, const string_set *known, ctl_error *error) {
    arena arena = {0};
    string_set labels = {0};
    ctl_word *names = ARENA_NEW(&arena, ctl_word, data->spellings.each.count + 1);
    TRY(allocated(names, error));
    string_set_free(&data->label_notes);
    ctl_status status = spellings_settle(&data->spellings, known, names, &data->label_notes, error);
    if (status == CTL_OK && (known || data->label_notes.words.count))
        status = relabel(data, names, &labels, &arena, error);
    string_set_free(&labels);
    arena_free(&arena);
    return status;
}

ctl_status ctl_data_read(ctl_data *data, const char *path, const char *const *options,
                         ctl_error *error) {
    intake intake = {data};
    reader reader = {store, begin, &intake, &data->spellings, &data->notes};
    ctl_status status = read_examples(&reader, path, options, error);
    free(intake.labels.at);
    TRY(status);
    return data_settle_labels(data, NULL, error);
}

const char *ctl_data_note(const ctl_data *data, size_t index) {
    size_t count = data->notes.words.count;
    if (index < count)
        return data->notes.words.at[index].text;
    return index - count < data->label_notes.words.count
               ? data->label_notes.words.at[index - count].text
               : NULL;
}
