/* Gathers examples into blocks as they are read, and counts the model's answers to each block. */
#include "render/outcomes.h"

#include "data/read.h"
#include "model/decide.h"

enum { BLOCK_BYTES = 32 << 10 };

/* The examples that wait for an answer. They are all from one file. */
typedef struct queue {
    outcomes *outcomes;
    const ctl_model *model;
    context context;
    ctl_error failure; /* the model's. It is kept apart, as the reader is past the line at fault. */
    ctl_status status;
    const char *file;
    size_t count;
    ctl_word words[DECIDE_BLOCK];
    size_t spellings[DECIDE_BLOCK], lines[DECIDE_BLOCK];
    arena text;
    char room[BLOCK_BYTES]; /* a word that overflows it ends the block */
} queue;

/* If the block fails, its words are taken one by one, so that the message names the line. */
static ctl_status decide(queue *queue, uint32_t *rules) {
    context *context = &queue->context;
    if (model_decide_block(context, queue->model, queue->words, queue->count, rules) == CTL_OK)
        return CTL_OK;
    for (size_t i = 0; i < queue->count; i++) {
        ctl_status status =
            model_decide_block(context, queue->model, &queue->words[i], 1, &rules[i]);
        if (status != CTL_OK)
            return FAIL_AT(context->error, status, "%s:%zu", queue->file, queue->lines[i]);
    }
    return CTL_OK;
}

static ctl_status count_block(queue *queue) {
    outcomes *outcomes = queue->outcomes;
    const ctl_model *model = queue->model;
    size_t columns = outcomes->columns;
    uint32_t rules[DECIDE_BLOCK];
    TRY(decide(queue, rules));
    while (outcomes->counts.count < outcomes->spellings.each.count * columns)
        TRY(allocated(VEC_PUSH(outcomes->counts, 0), &queue->failure));
    for (size_t i = 0; i < queue->count; i++)
        outcomes->counts.at[queue->spellings[i] * columns +
                            outcomes->column_of[model->rules.at[rules[i]].label]]++;
    return CTL_OK;
}

static ctl_status flush(queue *queue, ctl_error *error) {
    if (queue->count)
        queue->status = count_block(queue);
    queue->count = 0;
    arena empty = arena_on(queue->room, sizeof queue->room);
    arena_rewind(&queue->text, &empty);
    if (queue->status != CTL_OK)
        *error = queue->failure;
    return queue->status;
}

static ctl_status enqueue(void *user, const row *row, ctl_error *error) {
    queue *queue = user;
    const char *text = arena_text(&queue->text, row->word.text, row->word.bytes);
    TRY(allocated(text, error));
    queue->words[queue->count] = (ctl_word){text, row->word.bytes, row->word.chars};
    queue->spellings[queue->count] = row->spelling;
    queue->lines[queue->count++] = row->line;
    return queue->count == DECIDE_BLOCK || queue->text.chunks ? flush(queue, error) : CTL_OK;
}

static ctl_status begin(void *user, const char *name, ctl_error *error) {
    queue *queue = user;
    TRY(flush(queue, error));
    queue->file = name;
    return CTL_OK;
}

static bool number_columns(outcomes *outcomes, const ctl_model *model) {
    size_t *column_of = outcomes->column_of = calloc(model->labels.words.count, sizeof *column_of);
    outcomes->columns = 1;
    for (size_t i = 0; column_of && i < model->rules.count; i++)
        if (!column_of[model->rules.at[i].label])
            column_of[model->rules.at[i].label] = outcomes->columns++;
    return column_of;
}

ctl_status outcomes_count(outcomes *outcomes, const ctl_model *model, const char *path,
                          const char *const *options, ctl_error *error) {
    TRY(allocated(number_columns(outcomes, model), error));
    queue *queue = calloc(1, sizeof *queue);
    TRY(allocated(queue, error));
    queue->outcomes = outcomes;
    queue->model = model;
    context_init(&queue->context, &queue->failure);
    reader reader = {enqueue, begin, queue, &outcomes->spellings, &outcomes->notes, &model->labels};
    ctl_status read = read_examples(&reader, path, options, error);
    ctl_status decided = flush(queue, error);
    context_free(&queue->context);
    free(queue);
    return decided != CTL_OK ? decided : read;
}

void outcomes_free(outcomes *outcomes) {
    spellings_free(&outcomes->spellings);
    free(outcomes->counts.at);
    free(outcomes->column_of);
    string_set_free(&outcomes->notes);
}
