/* Samples follow the items' order, which is that of a hash of their content. */
#include "learn/by_sample.h"

#include "base/sort.h"
#include "learn/by_cover.h"
#include "model/decide.h"

enum { WHOLE_UP_TO = 256, FIRST_SAMPLE = 24, FEWEST_ADDED = 8, POLL_EVERY = 4096 };

typedef struct sampling {
    job *job;
    const sides *all;
    uint64_t *taken; /* a bitset over all */
    sides sample;
    pool pool;
    ctl_cover_answer answer;
    bool proved; /* the answer fits the sample, and is its optimum */
} sampling;

static ctl_status solve_sample(sampling *sampling) {
    job *job = sampling->job;
    const sides *all = sampling->all;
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
    for (size_t i = first; i < end && room > 0; i++) {
        bool accepted = false;
        for (size_t j = 0; j < sampling->answer.count && !accepted; j++)
            TRY(path_accepts(context, sampling->pool.paths.at[sampling->answer.columns[j]],
                             sampling->all->words[i], &accepted));
        if (accepted != (i < sampling->all->positives) && !ctl_bits_has(sampling->taken, i)) {
            ctl_bits_add(sampling->taken, i);
            room--;
            ++*added;
        }
        if (i % POLL_EVERY == 0)
            TRY(context_poll(context));
    }
    return CTL_OK;
}

/* For when time has run out: keeps the sample's rules that reject every negative. */
static ctl_status drop_inconsistent(sampling *sampling) {
    ctl_cover_answer *answer = &sampling->answer;
    size_t kept = 0;
    for (size_t j = 0; j < answer->count; j++) {
        bool accepted = false;
        for (size_t i = sampling->all->positives; i < sampling->all->count && !accepted; i++)
            TRY(path_accepts(&sampling->job->context, sampling->pool.paths.at[answer->columns[j]],
                             sampling->all->words[i], &accepted));
        if (!accepted)
            answer->columns[kept++] = answer->columns[j];
    }
    answer->count = kept;
    sampling->pool.cut = true;
    return CTL_OK;
}

/* Ends with *settled set if the sample's answer is to be used. */
static ctl_status refine_sample(sampling *sampling, size_t most_rules, bool *settled) {
    const sides *all = sampling->all;
    for (size_t i = 0; i < FIRST_SAMPLE; i++) {
        ctl_bits_add(sampling->taken, size_min(i, all->positives));
        ctl_bits_add(sampling->taken, size_min(all->positives + i, all->count - 1));
    }
    for (size_t added = 1; added > 0;) {
        TRY(solve_sample(sampling));
        *settled = sampling->job->context.timed_out;
        if (*settled || !sampling->proved || sampling->answer.count > most_rules)
            return CTL_OK;
        size_t room = size_max(sampling->sample.count / 8, FEWEST_ADDED);
        added = 0;
        TRY(take_wrong(sampling, 0, all->positives, room, &added));
        TRY(take_wrong(sampling, all->positives, all->count, room, &added));
    }
    *settled = true;
    return CTL_OK;
}

static ctl_status learn_by_sample(sampling *sampling, size_t most_rules, ctl_model **model) {
    job *job = sampling->job;
    size_t count = sampling->all->count;
    sampling->taken = ARENA_NEW(&job->arena, uint64_t, ctl_bits_words(count));
    sampling->sample.words = arena_array(&job->arena, count, sizeof(ctl_word));
    sampling->sample.weights = arena_array(&job->arena, count, sizeof(double));
    TRY(allocated(sampling->taken && sampling->sample.words && sampling->sample.weights,
                  job->context.error));
    bool settled = false;
    TRY(refine_sample(sampling, most_rules, &settled));
    if (settled && job->context.timed_out)
        TRY(drop_inconsistent(sampling));
    if (settled)
        return by_cover_adopt(job, job->config->filter, &sampling->pool, &sampling->answer, model);
    if (most_rules != SIZE_MAX)
        return FAIL(job->context.error, CTL_UNCOVERED, "a sample has no small exact fit");
    return by_cover_solve(job, sampling->all, model);
}

ctl_status learn_by_cover(job *job, size_t most_rules, ctl_model **model) {
    sides sides;
    TRY(by_cover_split(job, &sides));
    if (sides.count <= WHOLE_UP_TO || !job->config->filter->def->proves ||
        job->config->options[OPTION_COST].number != COST_DEPTH)
        return by_cover_solve(job, &sides, model);
    sampling sampling = {job, &sides};
    ctl_status status = learn_by_sample(&sampling, most_rules, model);
    pool_free(&sampling.pool);
    return status;
}
