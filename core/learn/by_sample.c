/* Samples follow the items' order, which is that of a hash of their content. */
#include "learn/by_sample.h"

#include "base/sort.h"
#include "learn/by_cover.h"
#include "model/decide.h"

enum { WHOLE_UP_TO = 256, FIRST_SAMPLE = 24, FEWEST_ADDED = 8, FIRST_LOOK = 4096 };

typedef struct sampling {
    job *job;
    sides all; /* at first, only the items drawn so far */
    bool whole;
    uint64_t *taken; /* a bitset over all */
    sides sample;
    pool pool;
    ctl_cover_answer answer;
    ctl_model *trial; /* the answer, to be run */
    bool proved;      /* the answer fits the sample, and is its optimum */
} sampling;

/* Takes in the items drawn since the last call. Each side grows at its end. */
static ctl_status take_drawn(sampling *sampling) {
    job *job = sampling->job;
    sides before = sampling->all;
    const sides *all = &sampling->all;
    TRY(by_cover_split_drawn(job, &sampling->all));
    uint64_t *taken = ARENA_NEW(&job->arena, uint64_t, ctl_bits_words(all->count));
    sampling->sample.words = arena_array(&job->arena, all->count, sizeof(ctl_word));
    sampling->sample.weights = arena_array(&job->arena, all->count, sizeof(double));
    TRY(allocated(taken && sampling->sample.words && sampling->sample.weights, job->context.error));
    for (ctl_bit i = ctl_bits_of(sampling->taken, ctl_bits_words(before.count)); ctl_bits_next(&i);)
        ctl_bits_add(taken,
                     i.at < before.positives ? i.at : i.at - before.positives + all->positives);
    sampling->taken = taken;
    sampling->whole = job->drawn.whole;
    return CTL_OK;
}

static ctl_status take_all(sampling *sampling) {
    TRY(job_draw_all(sampling->job));
    return sampling->whole ? CTL_OK : take_drawn(sampling);
}

static ctl_status solve_sample(sampling *sampling) {
    job *job = sampling->job;
    const sides *all = &sampling->all;
    sides *sample = &sampling->sample;
    ctl_cover_problem problem;
    sample->count = sample->positives = 0;
    for (ctl_bit i = ctl_bits_of(sampling->taken, ctl_bits_words(all->count)); ctl_bits_next(&i);) {
        if (i.at < all->positives)
            sample->weights[sample->positives++] = all->weights[i.at];
        sample->words[sample->count++] = all->words[i.at];
    }
    pool_free(&sampling->pool);
    TRY(by_cover_search(job, sample, &sampling->pool));
    TRY(by_cover_pose(job, sample, &sampling->pool, &problem));
    TRY(cover_solve(&job->context, job->config, job->config->filter, problem, &job->arena,
                    &sampling->answer));
    sampling->proved =
        sampling->answer.optimal && problem.rows == sample->positives && !sampling->pool.cut;
    return CTL_OK;
}

/* Takes up to `room` of the examples from `first` to `end` that the answer gets wrong. */
static ctl_status take_wrong(sampling *sampling, size_t first, size_t end, size_t room,
                             size_t *added) {
    context *context = &sampling->job->context;
    for (; first < end && room > 0; first += DECIDE_BLOCK) {
        const ctl_word *words = sampling->all.words + first;
        size_t count = size_min(end - first, DECIDE_BLOCK);
        uint32_t rules[DECIDE_BLOCK];
        for (size_t i = 0; i < count; i++)
            __builtin_prefetch(words[i].text);
        TRY(model_decide_block(context, sampling->trial, words, count, rules));
        for (size_t i = 0; i < count && room > 0; i++)
            if ((rules[i] < sampling->answer.count) != (first < sampling->all.positives) &&
                !ctl_bits_has(sampling->taken, first + i)) {
                ctl_bits_add(sampling->taken, first + i);
                room--;
                ++*added;
            }
        TRY(context_poll(context));
    }
    return CTL_OK;
}

static ctl_status make_trial(sampling *sampling) {
    ctl_error *error = sampling->job->context.error;
    ctl_model_free(sampling->trial);
    TRY(model_new(&sampling->trial, error));
    for (size_t i = 0; i < sampling->answer.count; i++)
        TRY(model_add_rule(sampling->trial, sampling->pool.paths.at[sampling->answer.columns[i]], 0,
                           &sampling->job->config->vocabulary, error));
    return model_add_default(sampling->trial, 0, error);
}

/* For when time has run out: keeps the sample's rules that reject every negative. */
static ctl_status drop_inconsistent(sampling *sampling) {
    ctl_cover_answer *answer = &sampling->answer;
    size_t kept = 0;
    TRY(take_all(sampling));
    for (size_t j = 0; j < answer->count; j++) {
        bool accepted = false;
        for (size_t i = sampling->all.positives; i < sampling->all.count && !accepted; i++)
            TRY(path_accepts(&sampling->job->context, sampling->pool.paths.at[answer->columns[j]],
                             sampling->all.words[i], &accepted));
        if (!accepted)
            answer->columns[kept++] = answer->columns[j];
    }
    answer->count = kept;
    sampling->pool.cut = true;
    return CTL_OK;
}

/* Looks for wrong examples among the first `reach` of each side. */
static ctl_status extend_sample(sampling *sampling, size_t reach, size_t *added) {
    const sides *all = &sampling->all;
    size_t room = size_max(sampling->sample.count / 8, FEWEST_ADDED);
    *added = 0;
    TRY(make_trial(sampling));
    TRY(take_wrong(sampling, 0, size_min(reach, all->positives), room, added));
    return take_wrong(sampling, all->positives, size_min(all->positives + reach, all->count), room,
                      added);
}

/* Sets *settled once the model and the status are final. An answer that survives a first look is
 * made into a model, whose counting is the check on everything. */
static ctl_status try_answer(sampling *sampling, ctl_model **model, bool *settled) {
    job *job = sampling->job;
    size_t added = 0;
    if (job->context.timed_out)
        TRY(drop_inconsistent(sampling));
    else
        TRY(extend_sample(sampling, FIRST_LOOK, &added));
    if (added)
        return CTL_OK;
    ctl_model_free(*model);
    ctl_status status =
        by_cover_adopt(job, job->config->filter, &sampling->pool, &sampling->answer, model);
    if (job->mistakes.count > 0 && !sampling->pool.cut &&
        (status == CTL_UNCOVERED || status == CTL_PLUGIN_FAILED)) {
        ctl_error verdict = *job->context.error;
        TRY(take_all(sampling));
        TRY(extend_sample(sampling, sampling->all.count, &added));
        *job->context.error = verdict;
    }
    *settled = !added;
    return added ? CTL_OK : status;
}

static ctl_status learn_by_sample(sampling *sampling, size_t most_rules, ctl_model **model) {
    job *job = sampling->job;
    const sides *all = &sampling->all;
    TRY(take_drawn(sampling));
    for (size_t i = 0; i < FIRST_SAMPLE; i++) {
        ctl_bits_add(sampling->taken, size_min(i, all->positives));
        ctl_bits_add(sampling->taken, size_min(all->positives + i, all->count - 1));
    }
    for (bool settled = false; !settled;) {
        TRY(solve_sample(sampling));
        bool hopeless =
            !job->context.timed_out && (!sampling->proved || sampling->answer.count > most_rules);
        if (hopeless && most_rules != SIZE_MAX)
            return FAIL(job->context.error, CTL_UNCOVERED, "a sample has no small exact fit");
        if (hopeless) {
            ctl_model_free(*model);
            *model = NULL;
            TRY(take_all(sampling));
            return by_cover_solve(job, all, model);
        }
        TRY(try_answer(sampling, model, &settled));
    }
    return CTL_OK;
}

ctl_status learn_by_cover(job *job, size_t most_rules, ctl_model **model) {
    if (job->drawn.items.count <= WHOLE_UP_TO || !job->config->filter->def->proves ||
        job->config->options[OPTION_COST].number != COST_DEPTH) {
        sides sides;
        TRY(by_cover_split(job, &sides));
        return by_cover_solve(job, &sides, model);
    }
    sampling sampling = {job};
    ctl_status status = learn_by_sample(&sampling, most_rules, model);
    pool_free(&sampling.pool);
    ctl_model_free(sampling.trial);
    return status;
}
