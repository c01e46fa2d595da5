/* Chooses what a list filter learns from. A large set is first tried on a sample: a short list that
 * leaves nothing but noise on the whole set is kept. */
#include "learn/by_list.h"

#include "base/sort.h"
#include "learn/leftover.h"
#include "learn/list_filter.h"
#include "learn/strict.h"

enum {
    SAMPLED_FROM = 20000,
    FIRST_SAMPLE = 1200,
    GROWTH = 8,
    SHORT_LIST = 12,
    FEWEST_FOR_NOISE = 200
};
enum { LARGEST_SAMPLE = 250000, FEWEST_A_LABEL = 30, OUTLIER_LENGTH = 4096, OUTLIER_RATIO = 64 };

static ctl_errors allowed_errors(const job *job) {
    return (ctl_errors)job->config->options[OPTION_ERRORS].number;
}

/* One string far longer than the others would cost more than all of them, and teach little. */
static size_t longest_wanted(const job *job) {
    enum { SEEN = 33 };
    size_t count = size_min(job->drawn.items.count, SEEN);
    for (size_t length = OUTLIER_LENGTH; allowed_errors(job) == CTL_ERRORS_ANY; length *= 2) {
        size_t shorter = 0;
        for (size_t i = 0; i < count; i++)
            shorter += job->drawn.items.at[i].word.chars * OUTLIER_RATIO <= length;
        if (2 * shorter > count)
            return length;
    }
    return SIZE_MAX;
}

/* The first items, and beyond those a few of each label that is rare among them. */
static ctl_status draw_sample(job *job, size_t size, items *sample) {
    const items *all = &job->drawn.items;
    size_t longest = longest_wanted(job);
    size_t lacking = job->labels.count;
    size_t *taken = ARENA_NEW(&job->arena, size_t, job->labels.count);
    *sample =
        (items){arena_array(&job->arena, size_min(all->count, size + FEWEST_A_LABEL * lacking),
                            sizeof(item)),
                0};
    TRY(allocated(taken && sample->at, job->context.error));
    for (size_t i = 0; i < all->count && (i < size || lacking > 0); i++) {
        const item *item = &all->at[i];
        if (item->word.chars > longest || (i >= size && taken[item->label] >= FEWEST_A_LABEL))
            continue;
        lacking -= ++taken[item->label] == FEWEST_A_LABEL;
        sample->at[sample->count++] = *item;
    }
    if (lacking == 0 || job->drawn.whole)
        return CTL_OK;
    TRY(job_draw_all(job));
    return draw_sample(job, size, sample);
}

/* *seen is how many items the filter learned from. */
static ctl_status learn_on(job *job, const filter *filter, size_t size, ctl_model **model,
                           size_t *seen) {
    items sample;
    size_t fallback = 0;
    ctl_model_free(*model);
    TRY(job_start_model(job, filter, model));
    TRY(job_draw(job, size));
    TRY(draw_sample(job, size_min(size, job->drawn.items.count), &sample));
    TRY(list_filter_run(job, filter, &sample, *model, &fallback, seen));
    return model_add_default(*model, fallback, job->context.error);
}

/* Replaces *model, unless time ran out before the new list had got as far. */
static ctl_status learn_again(job *job, const filter *filter, size_t size, ctl_model **model,
                              size_t *seen) {
    ctl_model *spare = *model;
    *model = NULL;
    ctl_status status = learn_on(job, filter, size, model, seen);
    if (status == CTL_OK && spare && job->context.timed_out &&
        (*model)->rules.count < spare->rules.count) {
        ctl_model *unfinished = *model;
        *model = spare;
        spare = unfinished;
    }
    ctl_model_free(spare);
    return status;
}

ctl_status sketch_list(job *job, const filter *filter, size_t size, ctl_model **model) {
    size_t seen = 0;
    return learn_on(job, filter, size, model, &seen);
}

/* After the model has been counted: whether more examples could give a better one. */
static ctl_status needs_more(job *job, const ctl_model *model, bool *more) {
    *more = job->mistakes.count > 0;
    if (job->mistakes.count < FEWEST_FOR_NOISE || allowed_errors(job) != CTL_ERRORS_ANY)
        return CTL_OK;
    return leftover_has_pattern(job, model, more);
}

/* Rules from a part of the examples may have false positives among the rest. */
static ctl_status drop_false_positives(job *job, ctl_model *model) {
    while (job_false_positive(job, model)) {
        size_t count = model->rules.count;
        model->rules.count = 0;
        for (size_t i = 0; i < count; i++) {
            rule rule = model->rules.at[i];
            if (i + 1 == count || (int)rule.label != model->positive || rule.errors == 0)
                model->rules.at[model->rules.count++] = rule;
        }
        if (model->rules.count == count)
            break;
        TRY(job_count_model(job, model));
    }
    return CTL_OK;
}

/* `seen` is how many items the rules come from, or SIZE_MAX if more would not change them. */
static ctl_status judge(job *job, ctl_model *model, size_t seen) {
    if (allowed_errors(job) == CTL_ERRORS_NO_FALSE_POSITIVES &&
        (job->context.timed_out || seen < job->drawn.items.count))
        TRY(drop_false_positives(job, model));
    if (job->context.timed_out)
        TRY(job_note(job, model, TIME_LIMIT_NOTE));
    else if (seen < job->drawn.items.count)
        TRY(job_note(job, model,
                     "to keep within memory, the rules come from %zu of the %zu distinct examples",
                     seen, job->drawn.items.count));
    if (allowed_errors(job) == CTL_ERRORS_NONE)
        return strict_verdict(job, "no rule within the vocabulary and the limits was found for");
    const example *wrong =
        allowed_errors(job) == CTL_ERRORS_ANY ? NULL : job_false_positive(job, model);
    if (wrong)
        return FAIL(job->context.error, CTL_PLUGIN_FAILED,
                    "filter %s: its list has a false positive, '%.80s'", model->filter,
                    wrong->text);
    return strict_note_contradictions(job, model);
}

ctl_status learn_by_list(job *job, const filter *filter, ctl_model **model) {
    size_t seen = 0;
    if (allowed_errors(job) == CTL_ERRORS_NO_FALSE_POSITIVES && job->labels.positive == NO_LABEL)
        return FAIL(job->context.error, CTL_BAD_ARGUMENT,
                    "with more than two labels, no-false-positives needs --positive");
    for (size_t size = FIRST_SAMPLE; size * GROWTH / 2 < LARGEST_SAMPLE; size *= GROWTH) {
        size_t worth_sampling = size_max(size * GROWTH / 2 + 1, SAMPLED_FROM);
        bool more = false;
        TRY(job_draw(job, worth_sampling));
        if (job->drawn.items.count < worth_sampling)
            break;
        TRY(learn_again(job, filter, size, model, &seen));
        if (model_total(*model).conditions > SHORT_LIST && !job->context.timed_out)
            break;
        TRY(job_count_model(job, *model));
        if (!job->context.timed_out)
            TRY(needs_more(job, *model, &more));
        if (!more || job->context.timed_out)
            return judge(job, *model, SIZE_MAX);
    }
    TRY(job_draw_all(job));
    TRY(learn_again(job, filter, allowed_errors(job) == CTL_ERRORS_ANY ? LARGEST_SAMPLE : SIZE_MAX,
                    model, &seen));
    TRY(job_count_model(job, *model));
    return judge(job, *model, seen);
}
