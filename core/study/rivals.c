/* Learns again, with one more example each time. */
#include "study/rivals.h"

#include "base/sort.h"
#include "learn/choose.h"
#include "model/decide.h"
#include "model/notation.h"
#include "study/candidates.h"

enum { MOST_EXAMPLES = 200, LEAST_WORK = 50000 };
#define SETTLING_WORK 4e7
#define SAME_BITS 0.75

bool rivals_are_sought(const ctl_model *model) {
    model_totals totals = model_total(model);
    return totals.errors == 0 && totals.examples <= MOST_EXAMPLES &&
           ctl_model_label_count(model) > 1;
}

ctl_status rivals_init(rivals *rivals, const ctl_config *config, const ctl_data *data,
                       const ctl_model *model, const ctl_monitor *monitor, ctl_error *error) {
    if (config->binary && strcmp(model->config, config->binary->name) == 0)
        config = config->binary;
    rivals->model = model;
    rivals->found.at = NULL;
    rivals->found.count = rivals->found.capacity = 0;
    TRY(job_init(&rivals->job, config, data, monitor, error));
    if (rivals->job.context.deadline > 0) /* learning has had its part of the time */
        rivals->job.context.deadline -= model->fit_seconds;
    if (rivals->job.labels.count != ctl_model_label_count(model))
        return FAIL(error, CTL_BAD_ARGUMENT, "the model was not learned from these examples");
    return CTL_OK;
}

void rivals_free(rivals *rivals) {
    for (size_t i = 0; i < rivals->found.count; i++)
        ctl_model_free(rivals->found.at[i].model);
    free(rivals->found.at);
    job_free(&rivals->job);
}

static ctl_status copy_with(const job *job, ctl_word word, size_t label, ctl_data **copy) {
    ctl_error *error = job->context.error;
    const ctl_data *data = job->labels.data;
    TRY(ctl_data_new(copy, error));
    for (size_t i = 0; i < data->examples.count; i++) {
        const example *example = &data->examples.at[i];
        TRY(data_add(*copy, example_word(example), data->labels.words.at[example->label],
                     example->weight, 0, error));
    }
    return data_add(*copy, word, job->labels.at[label].name, 1, 0, error);
}

/* Leaves *model NULL if nothing fits. */
static ctl_status learn_with(const job *outer, ctl_word word, size_t label, ctl_model **model) {
    ctl_data *data = NULL;
    ctl_status status = copy_with(outer, word, label, &data);
    if (status == CTL_OK) {
        job job;
        status = job_init(&job, outer->config, data, outer->context.monitor, outer->context.error);
        job.labels.positive = outer->labels.positive;
        job.context.deadline = outer->context.deadline;
        if (status == CTL_OK)
            status = learn_as_configured(&job, model);
        job_free(&job);
    }
    if (status != CTL_OK || model_total(*model).errors > 0) {
        ctl_model_free(*model);
        *model = NULL;
    }
    ctl_data_free(data);
    return status == CTL_UNCOVERED ? CTL_OK : status;
}

static void measure(const rivals *rivals, rival *rival) {
    const job *job = &rivals->job;
    code_book book = code_book_for(&job->config->vocabulary, &job->drawn.items);
    rival->extra_bits = model_bits(&book, rival->model) - model_bits(&book, rivals->model);
    if (job->config->filter->def->list || job->config->options[OPTION_COST].number == COST_BITS)
        rival->as_simple = rival->extra_bits < SAME_BITS;
    else
        rival->as_simple = rival->model->rules.count <= rivals->model->rules.count &&
                           model_total(rival->model).depth <= model_total(rivals->model).depth;
}

ctl_status rivals_find(rivals *rivals, const string_set *candidates, double work, bool first_only) {
    job *job = &rivals->job;
    size_t count = candidates->words.count;
    size_t tries = size_min(count, (size_t)(work / (double)(rivals->model->work + LEAST_WORK)));
    for (size_t i = 0; i < tries && work > 0 && !job->context.timed_out; i++) {
        rival rival = {.candidate = i * count / tries};
        ctl_word word = candidates->words.at[rival.candidate];
        size_t rule = 0;
        TRY(context_poll(&job->context));
        TRY(model_decide(&job->context, rivals->model, word, &rule));
        TRY(allocated(VEC_RESERVE(rivals->found, 1), job->context.error));
        size_t other = ctl_model_rule_label(rivals->model, rule) + 1 + i % (job->labels.count - 1);
        TRY(learn_with(job, word, other % job->labels.count, &rival.model));
        if (!rival.model)
            continue;
        work -= (double)rival.model->work;
        measure(rivals, &rival);
        rivals->found.at[rivals->found.count++] = rival;
        if (first_only && rival.as_simple)
            break;
    }
    return CTL_OK;
}

static ctl_status note_rival(rivals *rivals, const rival *rival, ctl_word word, ctl_model *model) {
    const ctl_model *other = rival->model;
    buffer note = {0};
    buffer_puts(&note, "the concept is not settled: an equally simple model also fits (");
    for (size_t i = 0; i < ctl_model_rule_count(other); i++) {
        buffer_puts(&note, i ? " | " : "");
        notation_write(&note, other->rules.at[i].path, &other->vocabulary);
    }
    buffer_puts(&note, "), and they disagree on ");
    word_quote(&note, word);
    buffer_puts(&note, "; 'ctl ask' says what to label next");
    model->disputed = arena_text(&model->arena, word.text, word.bytes);
    note.failed |= !model->disputed;
    return model_add_note(model, &note, rivals->job.context.error);
}

ctl_status ctl_check_settled(const ctl_config *config, const ctl_data *data,
                             const ctl_monitor *monitor, ctl_model *model, ctl_error *error) {
    if (!rivals_are_sought(model) || model->disputed)
        return CTL_OK;
    rivals rivals;
    string_set candidates = {0};
    ctl_status status = rivals_init(&rivals, config, data, model, monitor, error);
    if (status == CTL_OK)
        status = candidates_make(data, &candidates, error);
    if (status == CTL_OK)
        status = rivals_find(&rivals, &candidates, SETTLING_WORK, true);
    for (size_t i = 0; status == CTL_OK && i < rivals.found.count; i++) {
        const rival *rival = &rivals.found.at[i];
        if (rival->as_simple)
            status = note_rival(&rivals, rival, candidates.words.at[rival->candidate], model);
    }
    string_set_free(&candidates);
    rivals_free(&rivals);
    return status;
}
