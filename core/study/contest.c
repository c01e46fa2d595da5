/* Runs filters side by side, and measures held-out accuracy. */
#include "study/contest.h"

#include "base/number.h"
#include "learn/by_cover.h"
#include "learn/by_list.h"
#include "model/decide.h"

void contest_free(contest *contest) {
    for (size_t i = 0; i < contest->contestants.count; i++)
        ctl_model_free(contest->contestants.at[i].model);
    free(contest->contestants.at);
}

static ctl_status score(context *context, contestant *contestant, const ctl_data *test) {
    const ctl_model *model = contestant->model;
    for (size_t i = 0; test && i < test->examples.count; i++) {
        const example *example = &test->examples.at[i];
        size_t rule = 0;
        TRY(model_decide(context, model, example_word(example), &rule));
        contestant->tested += example->weight;
        if (word_equal(model->labels.words.at[model->rules.at[rule].label],
                       test->labels.words.at[example->label]))
            contestant->right += example->weight;
    }
    return CTL_OK;
}

/* The search that the cover filters share, made when the first one needs it. */
typedef struct shared_search {
    sides sides;
    pool pool;
    double seconds;
    bool made;
} shared_search;

static ctl_status run_filter(job *job, shared_search *search, contestant *contestant) {
    double time_limit = job->config->options[OPTION_TIME_LIMIT].number;
    double start = clock_seconds();
    ctl_model_free(contestant->model);
    contestant->model = NULL;
    if (job->labels.count == 1)
        return job_constant_model(job, &contestant->model);
    if (contestant->filter->def->list) {
        context_start_clock(&job->context, time_limit);
        ctl_status status = learn_by_list(job, contestant->filter, &contestant->model);
        contestant->filter_seconds = clock_seconds() - start;
        return status == CTL_UNCOVERED ? CTL_OK : status;
    }
    if (!search->made) {
        context_start_clock(&job->context, time_limit);
        TRY(by_cover_split(job, &search->sides));
        TRY(by_cover_search(job, &search->sides, &search->pool));
        search->made = true;
        search->seconds = clock_seconds() - start;
        start += search->seconds;
    }
    context_start_clock(&job->context, time_limit);
    ctl_status status = by_cover_choose(job, contestant->filter, &search->sides, &search->pool,
                                        &contestant->model, &contestant->bound);
    contestant->search_seconds = search->seconds;
    contestant->filter_seconds = clock_seconds() - start;
    return status == CTL_UNCOVERED ? CTL_OK : status;
}

ctl_status contest_run(contest *contest, const ctl_data *train, const ctl_data *test) {
    job job;
    shared_search search = {0};
    ctl_status status = job_init(&job, contest->config, train, contest->monitor, contest->error);
    for (size_t i = 0; status == CTL_OK && i < contest->contestants.count; i++) {
        status = run_filter(&job, &search, &contest->contestants.at[i]);
        if (status == CTL_OK)
            status = score(&job.context, &contest->contestants.at[i], test);
    }
    contest->pool_size = search.pool.paths.count;
    contest->pool_cut = search.pool.cut;
    pool_free(&search.pool);
    job_free(&job);
    return status;
}

/* Deals the items out like cards, label after label. */
static ctl_status deal(job *job, unsigned folds, uint32_t **fold_of) {
    const items *items = &job->drawn.items;
    TRY(job_draw_all(job));
    size_t *next = ARENA_NEW(&job->arena, size_t, job->labels.count + 1);
    *fold_of = ARENA_NEW(&job->arena, uint32_t, items->count);
    TRY(allocated(next && *fold_of, job->context.error));
    for (size_t i = 0; i < items->count; i++)
        next[items->at[i].label + 1] += !items_conflict(items, i - 1, i);
    for (size_t i = 0; i < job->labels.count; i++)
        next[i + 1] += next[i];
    if (next[job->labels.count] < folds)
        return FAIL(job->context.error, CTL_BAD_INPUT, "%u folds need as many distinct strings",
                    folds);
    for (size_t i = 0; i < items->count; i++)
        (*fold_of)[i] = items_conflict(items, i - 1, i)
                            ? (*fold_of)[i - 1]
                            : (uint32_t)(next[items->at[i].label]++ % folds);
    return CTL_OK;
}

static ctl_status run_fold(contest *contest, const job *job, const uint32_t *fold_of,
                           unsigned fold) {
    ctl_data *parts[2] = {0};
    ctl_status status = ctl_data_new(&parts[0], contest->error);
    if (status == CTL_OK)
        status = ctl_data_new(&parts[1], contest->error);
    for (size_t i = 0; status == CTL_OK && i < job->drawn.items.count; i++) {
        const item *item = &job->drawn.items.at[i];
        status = data_add(parts[fold_of[i] == fold], item->word, job->labels.at[item->label].name,
                          item->weight / job->labels.at[item->label].factor, 0, contest->error);
    }
    if (status == CTL_OK)
        status = contest_run(contest, parts[0], parts[1]);
    ctl_data_free(parts[0]);
    ctl_data_free(parts[1]);
    return status;
}

ctl_status contest_cross_validate(contest *contest, const ctl_data *data, unsigned folds) {
    job job;
    uint32_t *fold_of = NULL;
    ctl_status status = job_init(&job, contest->config, data, NULL, contest->error);
    if (status == CTL_OK)
        status = deal(&job, folds, &fold_of);
    for (unsigned fold = 0; status == CTL_OK && fold < folds; fold++)
        status = run_fold(contest, &job, fold_of, fold);
    job_free(&job);
    return status;
}
