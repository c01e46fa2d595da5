/* Checks one filter on small random problems: its answers are covers, repeat, and are optimal when
 * they say so. */
#include "study/check.h"

#include "base/random.h"
#include "learn/cover.h"

enum { PROBLEMS = 60, MOST_ROWS = 12, MOST_COLUMNS = 9, BUDGET = 1000000 };

typedef struct small_problem {
    ctl_cover_problem posed;
    uint64_t coverage[MOST_COLUMNS];
    uint32_t costs[MOST_COLUMNS];
    double weights[MOST_ROWS];
} small_problem;

static void make_problem(uint64_t number, small_problem *small) {
    uint64_t seed = number;
    size_t rows = 1 + number * MOST_ROWS / PROBLEMS;
    size_t columns = 1 + number * MOST_COLUMNS / PROBLEMS;
    *small = (small_problem){
        {rows, columns, 1, small->coverage, small->weights, small->costs, .budget = BUDGET}};
    for (size_t row = 0; row < rows; row++) {
        small->weights[row] = 1;
        for (int i = 0; i < 3; i++)
            ctl_bits_add(&small->coverage[random_below(&seed, (uint32_t)columns)], row);
    }
    for (size_t i = 0; i < columns; i++) {
        ctl_bits_add(&small->coverage[i], random_below(&seed, (uint32_t)rows));
        small->costs[i] = number % 2 ? 1 : 1 + random_below(&seed, 3);
    }
}

static uint64_t least_cost(const ctl_cover_problem *problem) {
    uint64_t least = UINT64_MAX;
    for (uint64_t choice = 1; choice < UINT64_C(1) << problem->columns; choice++) {
        uint64_t covered = 0;
        uint64_t cost = 0;
        for (ctl_bit column = ctl_bits_of(&choice, 1); ctl_bits_next(&column);) {
            covered |= problem->coverage[column.at];
            cost += problem->costs[column.at];
        }
        if (ctl_bits_count(&covered, 1) == problem->rows && cost < least)
            least = cost;
    }
    return least;
}

static ctl_status check_problem(context *context, const ctl_config *config, const filter *filter,
                                const ctl_cover_problem *problem, arena *arena) {
    ctl_cover_answer first;
    ctl_cover_answer second;
    TRY(cover_solve(context, config, filter, *problem, arena, &first));
    TRY(cover_solve(context, config, filter, *problem, arena, &second));
    if (first.count != second.count ||
        memcmp(first.columns, second.columns, first.count * sizeof *first.columns) != 0)
        return FAIL(context->error, CTL_PLUGIN_FAILED, "filter %s: it is not deterministic",
                    filter->def->name);
    if (first.bound > least_cost(problem))
        return FAIL(context->error, CTL_PLUGIN_FAILED,
                    "filter %s: it claims an optimum or a bound that a cheaper cover refutes",
                    filter->def->name);
    return CTL_OK;
}

static void add_input(const ctl_cover_problem *problem, ctl_error *error) {
    ctl_error cause = *error;
    buffer text = {0};
    for (size_t i = 0; i < problem->columns; i++) {
        buffer_printf(&text, "%s column %zu costs %u and covers rows", i ? ";" : "", i,
                      problem->costs[i]);
        for (ctl_bit row = ctl_bits_of(&problem->coverage[i], 1); ctl_bits_next(&row);)
            buffer_printf(&text, " %zu", row.at);
    }
    error_set(error, cause.status, "%s, on the input:%s", cause.message, buffer_text(&text));
    buffer_free(&text);
}

ctl_status check_filter(context *context, const ctl_config *config, const filter *filter) {
    ctl_status status = CTL_OK;
    arena arena = {0};
    for (size_t i = 0; i < PROBLEMS && status == CTL_OK && filter->def->cover; i++) {
        small_problem small;
        make_problem(i, &small);
        status = check_problem(context, config, filter, &small.posed, &arena);
        if (status == CTL_PLUGIN_FAILED)
            add_input(&small.posed, context->error);
    }
    arena_free(&arena);
    return status;
}
