/* Counts the examples that each rule decides. */
#include "learn/recount.h"

#include "base/sort.h"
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

static ctl_status decide_examples(context *context, const ctl_model *model, const ctl_data *data,
                                  size_t threads, uint32_t *rules) {
    for (size_t first = 0; first < data->examples.count; first += ROUND) {
        size_t count = size_min(data->examples.count - first, ROUND);
        size_t parts = size_min(count * model->rules.count / TESTS_A_THREAD + 1, threads);
        TRY(parallel_run(
            context, parts, decide_part,
            &(deciding){model, data->examples.at + first, count, parts, rules + first}));
        if (count == ROUND)
            TRY(context_poll(context));
    }
    return CTL_OK;
}

static bool count_examples(const labels *labels, ctl_model *model, const uint32_t *deciders,
                           double *weights, mistake_list *mistakes) {
    for (size_t i = 0; i < labels->data->examples.count; i++) {
        const example *example = &labels->data->examples.at[i];
        size_t label = labels->number[example->label];
        rule *rule = &model->rules.at[deciders[i]];
        weights[deciders[i] * labels->count + label] += example->weight;
        rule->covered++;
        rule->errors += rule->label != label;
        if (rule->label != label && !VEC_PUSH(*mistakes, (mistake){(uint32_t)i, deciders[i]}))
            return false;
        if (rule->label == label && (rule->sample_count < SAMPLES_A_RULE ||
                                     example->chars <= rule->samples[SAMPLES_A_RULE - 1].chars))
            specimens_offer(rule, example_word(example));
    }
    return true;
}

static bool keep_shares(ctl_model *model, rule *rule, const double *weights, const labels *labels) {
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
    uint32_t *deciders =
        arena_array(&context->scratch, labels->data->examples.count, sizeof *deciders);
    TRY(allocated(weights && deciders, context->error));
    context->activity = "checking";
    TRY(decide_examples(context, model, labels->data, threads, deciders));
    TRY(allocated(count_examples(labels, model, deciders, weights, mistakes), context->error));
    for (size_t i = 0; i < model->rules.count; i++)
        TRY(allocated(keep_shares(model, &model->rules.at[i], weights + i * labels->count, labels),
                      context->error));
    context_rewind(context, &mark);
    return specimens_keep(labels, mistakes, model, context->error);
}
