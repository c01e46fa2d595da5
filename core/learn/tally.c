/* Counts the examples that each rule decides. */
#include "learn/tally.h"

#include "learn/specimens.h"
#include "model/decide.h"

enum { POLL_EVERY = 4096 };

static ctl_status count_examples(context *context, const labels *labels, ctl_model *model,
                                 double *weights, mistake_list *mistakes) {
    for (size_t i = 0; i < labels->data->examples.count; i++) {
        const example *example = &labels->data->examples.at[i];
        size_t label = labels->number[example->label];
        size_t decider = 0;
        TRY(model_decide(context, model, example_word(example), &decider));
        rule *rule = &model->rules.at[decider];
        weights[decider * labels->count + label] += example->weight * labels->at[label].factor;
        rule->covered++;
        rule->errors += rule->label != label;
        if (rule->label == label)
            specimens_offer(rule, example_word(example));
        else
            TRY(allocated(VEC_PUSH(*mistakes, (mistake){(uint32_t)i, (uint32_t)decider}),
                          context->error));
        if (i % POLL_EVERY == POLL_EVERY - 1)
            TRY(context_poll(context));
    }
    return CTL_OK;
}

static bool keep_shares(ctl_model *model, rule *rule, const double *weights, size_t label_count) {
    size_t count = 0;
    for (size_t i = 0; i < label_count; i++)
        count += weights[i] > 0;
    rule->shares = ARENA_NEW(&model->arena, struct share, count);
    for (size_t i = 0; rule->shares && i < label_count; i++)
        if (weights[i] > 0)
            rule->shares[rule->share_count++] = (struct share){i, weights[i]};
    return rule->shares;
}

ctl_status tally_model(context *context, const labels *labels, ctl_model *model,
                       mistake_list *mistakes) {
    arena mark = context->scratch;
    double *weights = ARENA_NEW(&context->scratch, double, model->rules.count * labels->count);
    TRY(allocated(weights, context->error));
    context->activity = "checking";
    TRY(count_examples(context, labels, model, weights, mistakes));
    for (size_t i = 0; i < model->rules.count; i++)
        TRY(allocated(
            keep_shares(model, &model->rules.at[i], weights + i * labels->count, labels->count),
            context->error));
    context_rewind(context, &mark);
    return specimens_keep(labels, mistakes, model, context->error);
}
