/* Turns a filter's cover into a checked model. */
#include "learn/by_cover.h"

#include "learn/search.h"
#include "learn/strict.h"

#include <stdio.h>

ctl_status by_cover_split_drawn(job *job, sides *sides) {
    const labels *labels = &job->labels;
    if (labels->count != 2)
        return FAIL(job->context.error, CTL_BAD_INPUT,
                    "a cover filter takes two labels, but there %s %zu: '%.40s'%s",
                    labels->count == 1 ? "is" : "are", labels->count, labels->at[0].name.text,
                    labels->count == 1 ? "" : " and others");
    return sides_build(&job->drawn.items, (size_t)labels->positive, &job->arena, sides,
                       job->context.error);
}

ctl_status by_cover_split(job *job, sides *sides) {
    TRY(job_draw_all(job));
    return by_cover_split_drawn(job, sides);
}

ctl_status by_cover_search(job *job, const sides *sides, pool *pool) {
    const ctl_config *config = job->config;
    search_limits limits = {config_count(config, OPTION_DEPTH, 0),
                            (uint64_t)(config->options[OPTION_SEARCH_BUDGET].number * 1e6)};
    return search_pool(&job->context, &config->vocabulary, sides, limits, pool);
}

static bool costs_bits(const job *job) {
    return job->config->options[OPTION_COST].number == COST_BITS;
}

ctl_status by_cover_pose(job *job, const sides *sides, const pool *pool,
                         ctl_cover_problem *problem) {
    code_book book = costs_bits(job) ? code_book_for(&job->config->vocabulary, &job->drawn.items)
                                     : (code_book){0};
    return cover_problem(pool, sides->weights, costs_bits(job) ? &book : NULL, &job->arena, problem,
                         job->context.error);
}

/* Adds the chosen rules that fit the limits on size. */
static ctl_status add_rules(job *job, const pool *pool, const ctl_cover_answer *answer,
                            ctl_model *model) {
    size_t rules_left = config_count(job->config, OPTION_MAX_RULES, SIZE_MAX);
    size_t conditions_left = config_count(job->config, OPTION_MAX_CONDITIONS, SIZE_MAX);
    for (size_t i = 0; i < answer->count && rules_left > 0; i++) {
        path path = pool->paths.at[answer->columns[i]];
        if (path.count > conditions_left)
            continue;
        rules_left--;
        conditions_left -= path.count;
        TRY(model_add_rule(model, path, (size_t)model->positive, &job->config->vocabulary,
                           job->context.error));
    }
    return CTL_OK;
}

/* Every path of the pool rejects every negative, unless a plugin breaks its contract. */
static ctl_status check_negatives(job *job, const ctl_model *model) {
    const example *wrong = job_false_positive(job, model);
    if (!wrong)
        return CTL_OK;
    return FAIL(job->context.error, CTL_PLUGIN_FAILED,
                "a predicate answered differently when asked again about '%.80s'; "
                "'ctl plugins --check' may find which",
                wrong->text);
}

static ctl_status judge(job *job, const pool *pool, bool unproved, bool all_fit, ctl_model *model) {
    if (job->context.timed_out)
        TRY(job_note(job, model, TIME_LIMIT_NOTE));
    else if (pool->cut)
        TRY(job_note(job, model,
                     "the search was cut at its limit on work or memory, so simpler rules may "
                     "exist; see --search-budget and --depth"));
    else if (unproved)
        TRY(job_note(job, model,
                     "the filter reached its limit on work, so a smaller cover may exist; see "
                     "--filter-budget"));
    if (job->mistakes.count == 0)
        return CTL_OK;
    TRY(check_negatives(job, model));
    char cause[80];
    snprintf(cause, sizeof cause, "no rule of depth %zu or less%s covers",
             config_count(job->config, OPTION_DEPTH, 0), pool->cut ? " that was found" : "");
    return strict_verdict(job, all_fit ? cause : "the rules within the size limit do not cover");
}

ctl_status by_cover_adopt(job *job, const filter *filter, const pool *pool,
                          const ctl_cover_answer *answer, ctl_model **model) {
    TRY(job_start_model(job, filter, model));
    TRY(add_rules(job, pool, answer, *model));
    (*model)->work = pool->work + pool->paths.count * pool->rows * pool->rows;
    bool all_fit = (*model)->rules.count == answer->count;
    TRY(job_finish_model(job, *model, (size_t) !(*model)->positive));
    ctl_status verdict = judge(job, pool, filter->def->proves && !answer->optimal, all_fit, *model);
    /* The pool keeps the optimum by depth, but not always the one by bits. */
    (*model)->optimal = verdict == CTL_OK && answer->optimal && !pool->cut && !costs_bits(job);
    return verdict;
}

ctl_status by_cover_choose(job *job, const filter *filter, const sides *sides, const pool *pool,
                           ctl_model **model, uint64_t *bound) {
    ctl_cover_problem problem;
    ctl_cover_answer answer;
    TRY(by_cover_pose(job, sides, pool, &problem));
    TRY(cover_solve(&job->context, job->config, filter, problem, &job->arena, &answer));
    *bound = answer.bound;
    return by_cover_adopt(job, filter, pool, &answer, model);
}

ctl_status by_cover_solve(job *job, const sides *sides, ctl_model **model) {
    pool pool;
    uint64_t bound = 0;
    ctl_status status = by_cover_search(job, sides, &pool);
    if (status == CTL_OK)
        status = by_cover_choose(job, job->config->filter, sides, &pool, model, &bound);
    pool_free(&pool);
    return status;
}
