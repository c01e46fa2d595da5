/* Runs rules over blocks of words. Lists of indices are narrowed without branching on the answers,
 * which no processor could predict. */
#include "model/decide.h"

static ctl_status sift_step(context *context, const step *step, const ctl_word *words,
                            uint32_t *which, size_t *count) {
    const ctl_node_type *def = &step->type->def;
    int (*test)(const ctl_call *, ctl_word) = def->test;
    ctl_call call = {&context->host, def->state, step->args};
    arena mark = context->scratch;
    bool negated = step->negated;
    size_t kept = 0;
    for (size_t i = 0, end = *count; i < end; i++) {
        int answer = test(&call, words[which[i]]);
        if (answer < 0)
            return context_failure(context, "predicate", def->name);
        context_rewind(context, &mark);
        which[kept] = which[i];
        kept += (answer > 0) != negated;
    }
    *count = kept;
    return CTL_OK;
}

ctl_status path_sift(context *context, path path, const ctl_word *words, uint32_t *which,
                     size_t *count) {
    arena mark = context->scratch;
    ctl_word *residuals = NULL;
    for (size_t i = 0; i<path.count && * count> 0; i++) {
        const step *step = &path.steps[i];
        TRY(sift_step(context, step, words, which, count));
        if (!step_trims(step) || i + 1 == path.count || *count == 0)
            continue;
        if (!residuals) /* the indices rise, so the last is the greatest */
            residuals = arena_array(&context->scratch, which[*count - 1] + 1, sizeof *residuals);
        TRY(allocated(residuals, context->error));
        for (size_t j = 0; j < *count; j++) {
            residuals[which[j]] = words[which[j]];
            TRY(type_trim(context, step->type, &step->args, &residuals[which[j]]));
        }
        words = residuals;
    }
    context_rewind(context, &mark);
    return CTL_OK;
}

ctl_status model_decide_block(context *context, const ctl_model *model, const ctl_word *words,
                              size_t count, uint32_t *rules) {
    uint32_t fallback = (uint32_t)model->rules.count - 1;
    arena mark = context->scratch;
    uint32_t *open = arena_array(&context->scratch, 2 * count, sizeof *open);
    TRY(allocated(open, context->error));
    uint32_t *accepted = open + count;
    for (uint32_t i = 0; i < count; i++) {
        open[i] = i;
        rules[i] = fallback;
    }
    for (uint32_t rule = 0; rule < fallback && count > 0; rule++) {
        size_t found = count;
        memcpy(accepted, open, count * sizeof *open);
        TRY(path_sift(context, model->rules.at[rule].path, words, accepted, &found));
        for (size_t i = 0; i < found; i++)
            rules[accepted[i]] = rule;
        size_t left = found ? 0 : count;
        for (size_t i = 0; found && i < count; i++) {
            open[left] = open[i];
            left += rules[open[i]] == fallback;
        }
        count = left;
    }
    context_rewind(context, &mark);
    return CTL_OK;
}
