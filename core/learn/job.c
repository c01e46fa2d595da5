/* Sets up a run, and starts and finishes its models. */
#include "learn/job.h"

#include "base/number.h"
#include "base/sort.h"
#include "host/parallel.h"

ctl_status job_init(job *job, const ctl_config *config, const ctl_data *data,
                    const ctl_monitor *monitor, ctl_error *error) {
    context_init(&job->context, error);
    job->config = config;
    job->mistakes = (mistake_list){0};
    job->drawn = (draw){0};
    job->arena = (arena){0};
    job->context.monitor = monitor;
    context_start_clock(&job->context, config->options[OPTION_TIME_LIMIT].number);
    TRY(config_check_can_learn(config, error));
    TRY(labels_build(data, config->options[OPTION_POSITIVE].text, &job->arena, &job->labels,
                     error));
    TRY(labels_weigh(&job->labels, config->options[OPTION_CLASS_WEIGHT].text, &job->arena, error));
    return job_draw(job, FIRST_ITEMS);
}

ctl_status job_draw(job *job, size_t least) {
    return items_draw(&job->labels, least, &job->arena, &job->drawn, job->context.error);
}

void job_free(job *job) {
    context_free(&job->context);
    free(job->mistakes.at);
    arena_free(&job->arena);
}

ctl_status job_start_model(job *job, const filter *filter, ctl_model **model) {
    TRY(labels_start_model(&job->labels, model, job->context.error));
    (*model)->stores_examples = job->config->options[OPTION_KEEP_EXAMPLES].flag;
    (*model)->config = arena_string(&(*model)->arena, job->config->name);
    (*model)->filter = arena_string(&(*model)->arena, filter->def->name);
    return allocated((*model)->config && (*model)->filter, job->context.error);
}

ctl_status job_count_model(job *job, ctl_model *model) {
    for (size_t i = 0; i < model->rules.count; i++)
        model->rules.at[i].share_count = 0;
    return recount_model(&job->context, &job->labels, job_threads(job), model, &job->mistakes);
}

ctl_status job_finish_model(job *job, ctl_model *model, size_t fallback) {
    TRY(model_add_default(model, fallback, job->context.error));
    return job_count_model(job, model);
}

ctl_status job_note(job *job, ctl_model *model, const char *format, ...) {
    buffer note = {0};
    va_list args;
    va_start(args, format);
    buffer_vprintf(&note, format, args);
    va_end(args);
    return model_add_note(model, &note, job->context.error);
}

void job_write_example(const job *job, size_t example, buffer *out) {
    enum { SHOWN = 30 };
    ctl_word word = example_word(&job->labels.data->examples.at[example]);
    data_write_place(job->labels.data, example, out);
    buffer_puts(out, " (");
    word_quote(out, word.chars > SHOWN ? ctl_slice(word, 0, SHOWN) : word);
    buffer_puts(out, word.chars > SHOWN ? "...)" : ")");
}

ctl_status job_constant_model(job *job, ctl_model **model) {
    TRY(job_start_model(job, job->config->filter, model));
    TRY(job_finish_model(job, *model, 0));
    return job_note(job, *model, "there is only one label, so the model gives it to every string");
}

ctl_status job_hand_over(ctl_status status, double start, ctl_model **model) {
    if (status != CTL_OK && status != CTL_UNCOVERED) {
        ctl_model_free(*model);
        *model = NULL;
    }
    if (*model)
        (*model)->fit_seconds = clock_seconds() - start;
    return status;
}

const example *job_false_positive(job *job, const ctl_model *model) {
    for (size_t i = 0; i < job->mistakes.count; i++) {
        const example *example = &job->labels.data->examples.at[job->mistakes.at[i].example];
        if (example->weight > 0 &&
            (int)model->rules.at[job->mistakes.at[i].rule].label == model->positive)
            return example;
    }
    return NULL;
}

/* A function of the calling program may hold a lock, as Python's do. */
size_t job_threads(const job *job) {
    enum { TOO_FEW_EXAMPLES = 500 };
    const vocabulary *loaded = &job->config->loaded;
    if (job->labels.rows < TOO_FEW_EXAMPLES)
        return 1;
    for (size_t i = 0; i < loaded->types.count; i++)
        if (loaded->types.at[i]->def.serial || !loaded->types.at[i]->origin->plugin->handle)
            return 1;
    return size_min(config_count(job->config, OPTION_THREADS, parallel_processors()), MOST_THREADS);
}
