/* Feeds examples to a concept tree one by one, recording its size and answer after each. */
#include "base/number.h"
#include "learn/by_cover.h"
#include "learn/learner.h"
#include "model/store.h"
#include "study/probes.h"
#include "study/report.h"

enum { MOST_EXAMPLES = 10000, MOST_PROBES = 20000, PROBE_MARGIN = 4 };

typedef struct tracing {
    job job; /* over all the examples */
    ctl_report report;
    json_t *steps;
    string_set probes;
    ctl_model *model, *previous;
    ctl_status verdict; /* on the latest model */
    ctl_error uncovered;
    size_t converged_at;
    bool cut;
} tracing;

static json_t *answer_paths(const tracing *tracing) {
    const ctl_model *model = tracing->model;
    const vocabulary *vocabulary = &tracing->job.config->vocabulary;
    size_t count = ctl_model_rule_count(model);
    json_t *paths = json_array();
    for (size_t i = 0; i < count; i++)
        paths = json_with_item(paths, path_to_json(model->rules.at[i].path, vocabulary));
    /* With only positives so far, the model is a constant, which the paper writes as ANY. */
    if (strcmp(ctl_model_label(model, ctl_model_rule_label(model, count)),
               tracing->report.learner->positive) == 0)
        paths = json_with_item(paths, path_to_json((path){0}, vocabulary));
    return paths;
}

/* Equation 8: F is the last step at which the classifier changed. */
static ctl_status update_answer(tracing *tracing) {
    ctl_model_free(tracing->previous);
    tracing->previous = tracing->model;
    tracing->verdict =
        ctl_learner_model(tracing->report.learner, &tracing->model, &tracing->uncovered);
    if (!tracing->model) {
        *tracing->job.context.error = tracing->uncovered;
        return tracing->verdict;
    }
    bool same = false;
    if (tracing->previous)
        TRY(models_agree(&tracing->job.context, tracing->model, tracing->previous, &tracing->probes,
                         &same));
    if (!same)
        tracing->converged_at = json_array_size(tracing->steps) + 1;
    return CTL_OK;
}

static ctl_status take_step(tracing *tracing, const example *example) {
    ctl_error *error = tracing->job.context.error;
    ctl_learner *learner = tracing->report.learner;
    ctl_word label = tracing->job.labels.data->labels.words.at[example->label];
    double start = clock_seconds();
    TRY(data_add(learner->data, example_word(example), label, example->weight, example->line,
                 error));
    learner->context.deadline = tracing->job.context.deadline;
    context_begin_grace(&learner->context);
    ctl_status grown = learner_grow(learner, error);
    if (grown == CTL_BAD_INPUT && learner->context.timed_out && tracing->model)
        return CTL_OK; /* the trace ends with the step before */
    TRY(grown);
    double seconds = clock_seconds() - start;
    TRY(update_answer(tracing));
    size_t active = 0;
    size_t deleted = 0;
    ctl_learner_count_nodes(learner, &active, &deleted);
    json_t *step =
        json_pack("{ss# ss}", "word", example->text, (int)example->bytes, "label", label.text);
    step = json_with_count(step, "nodes", active + deleted);
    step = json_with_count(json_with_count(step, "active", active), "deleted", deleted);
    step = json_with_key(step, "seconds", json_real(seconds));
    step = json_with_key(step, "filter_seconds", json_real(tracing->model->fit_seconds));
    step = json_with_key(step, "paths", answer_paths(tracing));
    tracing->steps = json_with_item(tracing->steps, step);
    return allocated(tracing->steps, error);
}

static ctl_status take_steps(tracing *tracing, bool in_given_order) {
    job *job = &tracing->job;
    const ctl_data *data = job->labels.data;
    for (int turn = 0; turn < 2; turn++)
        for (size_t i = 0; i < data->examples.count && !tracing->cut; i++) {
            const example *example = &data->examples.at[i];
            bool positive = (int)job->labels.number[example->label] == job->labels.positive;
            if (example->weight == 0 || (in_given_order || positive) == turn)
                continue;
            TRY(take_step(tracing, example));
            TRY(context_poll(&job->context));
            tracing->cut = job->context.timed_out;
        }
    return CTL_OK;
}

static ctl_status trace(tracing *tracing, bool in_given_order) {
    job *job = &tracing->job;
    ctl_error *error = job->context.error;
    const ctl_data *data = job->labels.data;
    sides sides;
    if (data->examples.count > MOST_EXAMPLES)
        return FAIL(error, CTL_BAD_INPUT, "a trace has a limit of %d examples", MOST_EXAMPLES);
    TRY(ctl_learner_new(job->config, job->context.monitor, &tracing->report.learner, error));
    if (job->labels.count > 1)
        TRY(by_cover_split(job, &sides));
    const char *positive =
        job->labels.positive == NO_LABEL ? "" : job->labels.at[job->labels.positive].name.text;
    positive = arena_string(&tracing->report.learner->data->text, positive);
    TRY(allocated(positive, error));
    tracing->report.learner->fixed_positive = positive;
    TRY(probes_add_short(data, longest_example(data) + PROBE_MARGIN, MOST_PROBES, &tracing->probes,
                         error));
    size_t probe_length = tracing->probes.words.at[tracing->probes.words.count - 1].chars;
    TRY(probes_add_examples(data, &tracing->probes, error));
    TRY(take_steps(tracing, in_given_order));

    json_t *json = json_pack("{ss ss sb}", "config", job->config->name, "filter",
                             job->config->filter->def->name, "cut", tracing->cut);
    json = json_with_count(json, "converged_at", tracing->converged_at);
    json = json_with_count(json, "compared_up_to_length", probe_length);
    tracing->report.json = json_with_key(json, "steps", json_incref(tracing->steps));
    if (tracing->verdict != CTL_OK)
        *error = tracing->uncovered;
    return tracing->verdict;
}

ctl_status ctl_trace(const ctl_config *config, const ctl_data *data, bool in_given_order,
                     const ctl_monitor *monitor, ctl_report **report, ctl_error *error) {
    tracing tracing = {.report.kind = REPORT_TRACE, .steps = json_array()};
    ctl_status status = job_init(&tracing.job, config_for_covers(config), data, monitor, error);
    if (status == CTL_OK)
        status = trace(&tracing, in_given_order);
    ctl_model_free(tracing.model);
    ctl_model_free(tracing.previous);
    json_decref(tracing.steps);
    string_set_free(&tracing.probes);
    job_free(&tracing.job);
    return report_hand_over(status, tracing.report, report, error);
}
