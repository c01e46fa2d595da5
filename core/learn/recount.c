/* Counts the examples that each rule decides. */
#include "learn/recount.h"

#include "base/sort.h"
#include "data/store.h"
#include "host/parallel.h"
#include "learn/specimens.h"
#include "model/decide.h"

enum { TESTS_A_THREAD = 40000, ROUND = 256 * DECIDE_BLOCK };

typedef struct deciding {
    const ctl_model *model;
    const example *examples;
    size_t count, parts;
    uint32_t *rules;
} deciding;

static ctl_status decide_part(context *context, size_t part, void *user) {
    const deciding *deciding = user;
    size_t end = part_start(deciding->count, deciding->parts, part + 1);
    ctl_word words[DECIDE_BLOCK];
    for (size_t first = part_start(deciding->count, deciding->parts, part); first < end;
         first += DECIDE_BLOCK) {
        size_t count = size_min(end - first, DECIDE_BLOCK);
        for (size_t i = 0; i < count; i++)
            words[i] = example_word(&deciding->examples[first + i]);
        TRY(model_decide_block(context, deciding->model, words, count, deciding->rules + first));
    }
    return CTL_OK;
}

static bool count_round(const labels *labels, const deciding *round, ctl_model *model,
                        double *weights, mistake_list *mistakes) {
    const uint32_t *deciders = round->rules;
    size_t first = (size_t)(round->examples - labels->data->examples.at);
    for (size_t i = 0; i < round->count; i++) {
        const example *example = &round->examples[i];
        size_t label = labels->number[example->label];
        rule *rule = &model->rules.at[deciders[i]];
        weights[deciders[i] * labels->count + label] += example->weight;
        rule->covered++;
        rule->errors += rule->label != label;
        if (rule->label != label &&
            !VEC_PUSH(*mistakes, (mistake){(uint32_t)(first + i), deciders[i]}))
            return false;
        if (rule->label == label && (rule->sample_count < SAMPLES_A_RULE ||
                                     example->chars <= rule->samples[SAMPLES_A_RULE - 1].chars))
            specimens_offer(rule, example_word(example));
    }
    return true;
}

/* A round is counted while its examples are still in the cache. */
static ctl_status count_examples(context *context, const labels *labels, size_t threads,
                                 ctl_model *model, double *weights, mistake_list *mistakes) {
    size_t all = labels->data->examples.count;
    uint32_t *rules = arena_array(&context->scratch, size_min(all, ROUND), sizeof *rules);
    TRY(allocated(rules, context->error));
    for (size_t first = 0; first < all; first += ROUND) {
        size_t count = size_min(all - first, ROUND);
        size_t parts = size_min(count * model->rules.count / TESTS_A_THREAD + 1, threads);
        deciding round = {model, labels->data->examples.at + first, count, parts, rules};
        TRY(parallel_run(context, parts, decide_part, &round));
        TRY(allocated(count_round(labels, &round, model, weights, mistakes), context->error));
        if (count == ROUND)
            TRY(context_poll(context));
    }
    return CTL_OK;
}

static bool keep_shares(ctl_model *model, rule *rule, const double *weights, const labels *labels) {
    if (rule->share_count)
        return true;
    size_t count = 0;
    for (size_t i = 0; i < labels->count; i++)
        count += weights[i] > 0;
    rule->shares = ARENA_NEW(&model->arena, struct share, count);
    for (size_t i = 0; rule->shares && i < labels->count; i++)
        if (weights[i] > 0)
            rule->shares[rule->share_count++] =
                (struct share){i, weights[i] * labels->at[i].factor};
    return rule->shares;
}

ctl_status recount_model(context *context, const labels *labels, size_t threads, ctl_model *model,
                         mistake_list *mistakes) {
    arena mark = context->scratch;
    double *weights = ARENA_NEW(&context->scratch, double, model->rules.count * labels->count);
    TRY(allocated(weights, context->error));
    mistakes->count = model->mistakes.count = 0;
    for (rule *rule = model->rules.at; rule < model->rules.at + model->rules.count; rule++)
        rule->covered = rule->errors = rule->sample_count = 0;
    context->activity = "checking";
    TRY(count_examples(context, labels, threads, model, weights, mistakes));
    for (size_t i = 0; i < model->rules.count; i++)
        TRY(allocated(keep_shares(model, &model->rules.at[i], weights + i * labels->count, labels),
                      context->error));
    context_rewind(context, &mark);
    return specimens_keep(labels, mistakes, model, context->error);
}

static ctl_status recount_on(context *context, ctl_data *data, ctl_model *model,
                             mistake_list *mistakes) {
    labels labels;
    TRY(data_settle_labels(data, &model->labels, context->error));
    TRY(labels_of_model(data, model, &context->scratch, &labels, context->error));
    TRY(labels_weigh(&labels, "", &context->scratch, context->error));
    return recount_model(context, &labels, 1, model, mistakes);
}

ctl_status ctl_model_recount(ctl_model *model, ctl_data *data, ctl_error *error) {
    context context;
    context_init(&context, error);
    mistake_list mistakes = {0};
    ctl_status status = recount_on(&context, data, model, &mistakes);
    free(mistakes.at);
    context_free(&context);
    return status;
}
