/* Poses set-cover problems to filters. */
#include "learn/cover.h"

/* Renumbers the rows so that only those in `reached` remain. */
static bool drop_unreached(const uint64_t *reached, arena *arena, ctl_cover_problem *problem) {
    size_t rows = ctl_bits_count(reached, problem->stride);
    size_t stride = ctl_bits_words(rows);
    uint32_t *number = ARENA_NEW(arena, uint32_t, problem->rows);
    double *weights = ARENA_NEW(arena, double, rows);
    uint64_t *coverage = ARENA_NEW(arena, uint64_t, stride * problem->columns);
    if (!number || !weights || !coverage)
        return false;
    uint32_t next = 0;
    for (ctl_bit row = ctl_bits_of(reached, problem->stride); ctl_bits_next(&row); next++) {
        number[row.at] = next;
        weights[next] = problem->weights[row.at];
    }
    for (size_t i = 0; i < problem->columns; i++)
        for (ctl_bit row = ctl_bits_of(problem->coverage + i * problem->stride, problem->stride);
             ctl_bits_next(&row);)
            ctl_bits_add(coverage + i * stride, number[row.at]);
    problem->rows = rows;
    problem->stride = stride;
    problem->weights = weights;
    problem->coverage = coverage;
    return true;
}

ctl_status cover_problem(const pool *pool, const double *weights, const code_book *book,
                         arena *arena, ctl_cover_problem *problem, ctl_error *error) {
    size_t columns = pool->paths.count;
    uint32_t *costs = ARENA_NEW(arena, uint32_t, columns);
    uint64_t *ties = ARENA_NEW(arena, uint64_t, columns);
    uint64_t *reached = ARENA_NEW(arena, uint64_t, pool->stride);
    TRY(allocated(costs && ties && reached, error));
    /* Equation 6: fewest rules, then least depth, then fewest tests without %. One unit of depth
     * outweighs all such tests that a cover without spare rules can have. */
    uint64_t depth_unit = 1 + (columns < pool->rows ? columns : pool->rows) *
                                  (columns ? path_depth(pool->paths.at[columns - 1]) : 0);
    for (size_t i = 0; i < columns; i++) {
        costs[i] = book ? (uint32_t)(2 * path_bits(book, pool->paths.at[i]) + 0.5) : 1;
        ties[i] = path_depth(pool->paths.at[i]) * depth_unit + path_untrimmed(pool->paths.at[i]);
        ctl_bits_unite(reached, pool_coverage(pool, i), pool->stride);
    }
    *problem = (ctl_cover_problem){pool->rows, columns, pool->stride, pool->coverage.at,
                                   weights,    costs,   ties};
    return allocated(ctl_bits_count(reached, pool->stride) == pool->rows ||
                         drop_unreached(reached, arena, problem),
                     error);
}

uint64_t cover_cost(const ctl_cover_problem *problem, const ctl_cover_answer *answer) {
    uint64_t cost = 0;
    for (size_t i = 0; i < answer->count; i++)
        cost += problem->costs[answer->columns[i]];
    return cost;
}

static ctl_status check_answer(const ctl_cover_problem *problem, const ctl_cover_answer *answer,
                               arena *arena, ctl_error *error) {
    uint64_t *chosen = ARENA_NEW(arena, uint64_t, ctl_bits_words(problem->columns));
    uint64_t *covered = ARENA_NEW(arena, uint64_t, problem->stride);
    TRY(allocated(chosen && covered, error));
    if (answer->count > problem->columns)
        return FAIL(error, CTL_PLUGIN_FAILED, "it chose %zu columns out of %zu", answer->count,
                    problem->columns);
    for (size_t i = 0; i < answer->count; i++) {
        uint32_t column = answer->columns[i];
        if (column >= problem->columns)
            return FAIL(error, CTL_PLUGIN_FAILED,
                        "it chose the bad index %u; there are %zu columns", column,
                        problem->columns);
        if (ctl_bits_has(chosen, column))
            return FAIL(error, CTL_PLUGIN_FAILED, "it chose index %u twice", column);
        ctl_bits_add(chosen, column);
        ctl_bits_unite(covered, problem->coverage + column * problem->stride, problem->stride);
    }
    size_t count = ctl_bits_count(covered, problem->stride);
    if (count != problem->rows)
        return FAIL(error, CTL_PLUGIN_FAILED,
                    "its answer is not a cover: it leaves %zu of %zu rows", problem->rows - count,
                    problem->rows);
    if (answer->bound > cover_cost(problem, answer))
        return FAIL(error, CTL_PLUGIN_FAILED, "its lower bound is above the cost of its own cover");
    return CTL_OK;
}

ctl_status cover_solve(context *context, const ctl_config *config, const filter *filter,
                       ctl_cover_problem problem, arena *arena, ctl_cover_answer *answer) {
    uint32_t *columns = ARENA_NEW(arena, uint32_t, problem.columns);
    *answer = (ctl_cover_answer){.columns = columns, .optimal = problem.rows == 0};
    TRY(allocated(columns, context->error));
    if (problem.rows == 0)
        return CTL_OK;
    problem.seed = (uint64_t)config->options[OPTION_SEED].number;
    if (!problem.budget)
        problem.budget = (uint64_t)(config->options[OPTION_FILTER_BUDGET].number * 1e6);
    problem.settings = filter->settings;
    context->activity = "filtering";
    struct arena mark = context->scratch;
    if (filter->def->cover(&context->host, &problem, answer) < 0)
        return context_failure(context, "filter", filter->def->name);
    TRY(context_poll(context));
    ctl_status status =
        answer->columns == columns
            ? check_answer(&problem, answer, arena, context->error)
            : FAIL(context->error, CTL_PLUGIN_FAILED, "it replaced the host's array");
    context_rewind(context, &mark);
    if (status != CTL_OK)
        return FAIL_AT(context->error, status, "filter %s", filter->def->name);
    answer->bound = answer->optimal ? cover_cost(&problem, answer) : answer->bound;
    return CTL_OK;
}

ctl_status cover_check_filter(const filter *filter, ctl_error *error) {
    if (filter && filter->def->cover)
        return CTL_OK;
    return FAIL(error, CTL_BAD_CONFIG, "this needs a cover filter; name one with --filter");
}
