/* Runs rules over blocks of words. Lists of indices are narrowed without branching on the answers,
 * which no processor could predict. */
#include "model/decide.h"

enum { FEWEST_SCREENED = 4 };

/* Narrows `which` to the words on which the step's test gives the answer wanted. */
static ctl_status test_each(context *context, const step *step, bool wanted, const ctl_word *words,
                            uint32_t *which, size_t *count) {
    const ctl_node_type *def = &step->type->def;
    int (*test)(const ctl_call *, ctl_word) = def->test;
    ctl_call call = {&context->host, def->state, step->args};
    arena mark = context->scratch;
    size_t kept = 0;
    for (size_t i = 0, end = *count; i < end; i++) {
        int answer = test(&call, words[which[i]]);
        if (answer < 0)
            return context_failure(context, "predicate", def->name);
        context_rewind(context, &mark);
        which[kept] = which[i];
        kept += (answer > 0) == wanted;
    }
    *count = kept;
    return CTL_OK;
}

static ctl_status screen_and_test(context *context, const step *step, const ctl_word *words,
                                  uint32_t *which, size_t *count) {
    const ctl_node_type *def = &step->type->def;
    *count = def->screen(&(ctl_call){&context->host, def->state, step->args}, words, which, *count);
    return test_each(context, step, true, words, which, count);
}

/* Not inlined, so that models within models do not stack up its array. */
static __attribute__((noinline)) ctl_status drop_accepted(context *context, const step *step,
                                                          const ctl_word *words, uint32_t *which,
                                                          size_t *count) {
    uint32_t accepted[DECIDE_BLOCK + 1];
    size_t found = *count;
    size_t kept = 0;
    memcpy(accepted, which, found * sizeof *which);
    TRY(screen_and_test(context, step, words, accepted, &found));
    accepted[found] = UINT32_MAX;
    for (size_t i = 0; i < *count; i++) {
        which[kept] = which[i];
        kept += which[i] != accepted[i - kept];
    }
    *count = kept;
    return CTL_OK;
}

static ctl_status sift_step(context *context, const step *step, const ctl_word *words,
                            uint32_t *which, size_t *count) {
    if (!step->type->def.screen || *count < FEWEST_SCREENED)
        return test_each(context, step, !step->negated, words, which, count);
    return step->negated ? drop_accepted(context, step, words, which, count)
                         : screen_and_test(context, step, words, which, count);
}

static uint32_t greatest(const uint32_t *which, size_t count) {
    uint32_t most = 0;
    for (size_t i = 0; i < count; i++)
        most = which[i] > most ? which[i] : most;
    return most;
}

ctl_status path_sift(context *context, path path, const ctl_word *words, uint32_t *which,
                     size_t *count) {
    arena mark = context->scratch;
    ctl_word *residuals = NULL;
    for (size_t i = 0; *count != 0 && i < path.count; i++) {
        const step *step = &path.steps[i];
        TRY(sift_step(context, step, words, which, count));
        if (!step_trims(step) || i + 1 == path.count || *count == 0)
            continue;
        if (!residuals)
            residuals =
                arena_array(&context->scratch, greatest(which, *count) + 1, sizeof *residuals);
        TRY(allocated(residuals, context->error));
        for (size_t j = 0; j < *count; j++)
            TRY(type_trim(context, step->type, &step->args, words[which[j]], &residuals[which[j]]));
        words = residuals;
    }
    context_rewind(context, &mark);
    return CTL_OK;
}

ctl_status model_decide_block(context *context, const ctl_model *model, const ctl_word *words,
                              size_t count, uint32_t *rules) {
    uint32_t fallback = (uint32_t)model->rules.count - 1;
    arena mark = context->scratch;
    uint32_t *open = arena_array(&context->scratch, 3 * count, sizeof *open);
    TRY(allocated(open, context->error));
    uint32_t *place = open + count; /* of each word in `open` */
    uint32_t *accepted = place + count;
    for (uint32_t i = 0; i < count; i++) {
        open[i] = place[i] = i;
        rules[i] = fallback;
    }
    for (uint32_t rule = 0; rule < fallback && count > 0; rule++) {
        size_t found = count;
        memcpy(accepted, open, count * sizeof *open);
        TRY(path_sift(context, model->rules.at[rule].path, words, accepted, &found));
        for (size_t i = 0; i < found; i++) {
            uint32_t moved = open[--count];
            rules[accepted[i]] = rule;
            place[moved] = place[accepted[i]];
            open[place[moved]] = moved;
        }
    }
    context_rewind(context, &mark);
    return CTL_OK;
}
