/* The host's side of ctl_list_problem. */
#include "learn/list_filter.h"

#include "learn/beam.h"
#include "learn/lengthen.h"

#include <math.h>

typedef struct service {
    ctl_list_problem problem; /* first */
    word_index index;
    beam beam;
    context *context;
} service;

static bool is_known(const service *service, const ctl_rule *rule) {
    bool known = rule->label < service->problem.label_count && rule->count <= CTL_MOST_TESTS;
    for (size_t i = 0; known && i < rule->count; i++)
        known = index_has(&service->index, rule->tests[i]) &&
                (service->beam.has_not || rule->tests[i] % 2 == 0);
    return known;
}

static int serve_search(const ctl_list_problem *problem, const ctl_request *request,
                        ctl_rule *found, size_t room) {
    service *service = (struct service *)problem;
    ctl_host *host = &service->context->host;
    if (!is_known(service, &request->start) || !request->wanted || !request->avoided)
        return host->fail(host, "it asked about a label, a test or a set that does not exist");
    if (beam_search(&service->beam, request, found, &room) == CTL_OK)
        return (int)room;
    service->context->failed = true;
    return CTL_FAILED;
}

static const uint64_t *serve_coverage(const ctl_list_problem *problem, uint32_t test) {
    const word_index *index = &((const service *)problem)->index;
    return index_has(index, test) ? index->tests[test / 2].coverage[test % 2] : NULL;
}

static double serve_bits(const ctl_list_problem *problem, uint32_t test) {
    const word_index *index = &((const service *)problem)->index;
    return index_has(index, test) ? index_bits(index, test) : INFINITY;
}

static int serve_lengthen(const ctl_list_problem *problem, uint32_t test, const uint64_t *wanted,
                          const uint64_t *avoided, uint32_t *found, size_t room) {
    service *service = (struct service *)problem;
    ctl_host *host = &service->context->host;
    if (!index_has(&service->index, test) || !wanted || !avoided)
        return host->fail(host, "it asked about a test or a set that does not exist");
    if (lengthen(&service->index, test, test % 2 ? avoided : wanted, found, &room) == CTL_OK)
        return (int)room;
    service->context->failed = true;
    return CTL_FAILED;
}

static ctl_status pose(service *service, job *job, const filter *filter, const items *items) {
    const ctl_config *config = job->config;
    word_index *index = &service->index;
    uint32_t *labels = ARENA_NEW(&index->arena, uint32_t, index->words);
    double *weights = ARENA_NEW(&index->arena, double, 2 * index->words);
    TRY(allocated(labels && weights, job->context.error));
    for (size_t i = 0; i < index->words; i++) {
        labels[i] = items->at[i].label;
        weights[i] = items->at[i].weight;
        weights[index->words + i] = items->at[i].count;
    }
    service->problem =
        (ctl_list_problem){.examples = index->words,
                           .stride = index->stride,
                           .label_count = job->labels.count,
                           .labels = labels,
                           .weights = weights,
                           .counts = weights + index->words,
                           .positive = job->labels.positive,
                           .errors = (ctl_errors)config->options[OPTION_ERRORS].number,
                           .most_rules = config_count(config, OPTION_MAX_RULES, SIZE_MAX),
                           .most_conditions = config_count(config, OPTION_MAX_CONDITIONS, SIZE_MAX),
                           .size = index->size,
                           .seed = (uint64_t)config->options[OPTION_SEED].number,
                           .settings = filter->settings,
                           .search = serve_search,
                           .coverage = serve_coverage,
                           .bits = serve_bits,
                           .lengthen = serve_lengthen};
    return allocated(
        beam_init(&service->beam, index, weights, config_count(config, OPTION_DEPTH, 0)),
        job->context.error);
}

static ctl_status check_answer(const service *service, const ctl_list_answer *answer,
                               ctl_error *error) {
    const ctl_list_problem *problem = &service->problem;
    size_t conditions = 0;
    if (answer->default_label >= problem->label_count || (answer->count && !answer->rules))
        return FAIL(error, CTL_PLUGIN_FAILED, "its default label or its rules do not exist");
    for (size_t i = 0; i < answer->count; i++) {
        if (!is_known(service, &answer->rules[i]))
            return FAIL(error, CTL_PLUGIN_FAILED, "rule %zu has a bad index", i + 1);
        if (rule_depth(&answer->rules[i]) > service->beam.depth)
            return FAIL(error, CTL_PLUGIN_FAILED, "rule %zu is past the limit on depth", i + 1);
        conditions += answer->rules[i].count;
    }
    if (answer->count > problem->most_rules || conditions > problem->most_conditions)
        return FAIL(error, CTL_PLUGIN_FAILED, "its list is past the limit on rules or conditions");
    return CTL_OK;
}

static ctl_status run(service *service, const filter *filter, ctl_model *model, size_t *fallback) {
    context *context = service->context;
    arena mark = context->scratch;
    ctl_list_answer answer = {0};
    context->activity = "choosing rules";
    if (filter->def->list(&context->host, &service->problem, &answer) < 0)
        return context_failure(context, "filter", filter->def->name);
    TRY(context_poll(context));
    ctl_status status = check_answer(service, &answer, context->error);
    if (status != CTL_OK)
        return FAIL_AT(context->error, status, "filter %s", filter->def->name);
    for (size_t i = 0; i < answer.count; i++) {
        step steps[CTL_MOST_TESTS];
        TRY(model_add_rule(model, index_path(&service->index, &answer.rules[i], steps),
                           answer.rules[i].label, service->index.survey.vocabulary,
                           context->error));
    }
    if (answer.note) {
        buffer note = {0};
        buffer_puts(&note, answer.note);
        TRY(model_add_note(model, &note, context->error));
    }
    *fallback = answer.default_label;
    context_rewind(context, &mark);
    return CTL_OK;
}

/* On a large task a test must be true of a few rows to be worth a rule, unless no error may stay.
 */
static double least_weight(const job *job, const items *items) {
    enum { SMALL = 1000, LARGE = 50000 };
    if (job->config->options[OPTION_ERRORS].number == CTL_ERRORS_NONE || items->count <= SMALL)
        return 0;
    return items->count < LARGE ? 2.5 : 5.5;
}

ctl_status list_filter_run(job *job, const filter *filter, const items *items, ctl_model *model,
                           size_t *fallback, size_t *seen) {
    service service;
    service.context = &job->context;
    ctl_status status = index_build(&service.index, &job->context, &job->config->vocabulary, items,
                                    least_weight(job, items), job_threads(job));
    *seen = service.index.words;
    model->work = status == CTL_OK ? (service.index.size - service.index.count) * 400 : 0;
    if (status == CTL_OK)
        status = pose(&service, job, filter, items);
    double deadline = context_begin_grace(&job->context);
    if (status == CTL_OK)
        status = run(&service, filter, model, fallback);
    context_end_grace(&job->context, deadline);
    index_free(&service.index);
    return status;
}
