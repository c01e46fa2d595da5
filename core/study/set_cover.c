/* Runs a filter on a set-cover file, and writes a task's pool as one. */
#include "base/file.h"
#include "base/number.h"
#include "learn/by_cover.h"
#include "study/or_library.h"
#include "study/report.h"

enum { FILE_LIMIT = 1 << 30 };

static ctl_status solve(context *context, const ctl_config *config,
                        const ctl_cover_problem *problem, arena *arena, json_t **report) {
    ctl_cover_answer answer;
    double start = clock_seconds();
    context_start_clock(context, config->options[OPTION_TIME_LIMIT].number);
    TRY(cover_solve(context, config, config->filter, *problem, arena, &answer));
    json_t *json =
        json_pack("{ss sb sb sf}", "filter", config->filter->def->name, "optimal", answer.optimal,
                  "cut", context->timed_out && !answer.optimal, "seconds", clock_seconds() - start);
    json = json_with_count(json, "cost", cover_cost(problem, &answer));
    json = json_with_count(json, "bound", answer.bound);
    json_t *columns = json_array();
    for (size_t i = 0; i < answer.count; i++)
        columns = json_with_item(columns, json_integer(answer.columns[i] + 1));
    *report = json_with_key(json, "columns", columns);
    return CTL_OK;
}

static ctl_status read_problem(const char *path, bool unit_costs, arena *arena,
                               ctl_cover_problem *problem, ctl_error *error) {
    buffer text = {0};
    ctl_status status = file_read(path, FILE_LIMIT, &text, error);
    if (status == CTL_OK) {
        status = or_library_parse(buffer_text(&text), text.bytes.count, unit_costs, arena, problem,
                                  error);
        if (status != CTL_OK)
            error_locate(error, "%s", file_name(path));
    }
    buffer_free(&text);
    return status;
}

ctl_status ctl_cover_file(const ctl_config *config, const char *path, bool unit_costs,
                          const ctl_monitor *monitor, ctl_report **report, ctl_error *error) {
    context context;
    context_init(&context, error);
    context.monitor = monitor;
    arena arena = {0};
    ctl_cover_problem problem;
    ctl_report result = {REPORT_COVER};
    config = config_for_covers(config);
    ctl_status status = cover_check_filter(config->filter, error);
    if (status == CTL_OK)
        status = read_problem(path, unit_costs, &arena, &problem, error);
    if (status == CTL_OK)
        status = solve(&context, config, &problem, &arena, &result.json);
    arena_free(&arena);
    context_free(&context);
    return report_hand_over(status, result, report, error);
}

static ctl_status write_pool(job *job, pool *pool, buffer *out) {
    ctl_error *error = job->context.error;
    sides sides;
    ctl_cover_problem problem;
    TRY(by_cover_split(job, &sides));
    TRY(by_cover_search(job, &sides, pool));
    TRY(by_cover_pose(job, &sides, pool, &problem));
    if (pool->cut || problem.rows == 0)
        return FAIL(error, CTL_BAD_INPUT, "%s",
                    pool->cut ? "the search was cut, so the pool is not whole; see --search-budget"
                              : "the pool is empty: no rule covers any positive");
    or_library_write(out, &problem);
    return CTL_OK;
}

ctl_status ctl_pool_text(const ctl_config *config, const ctl_data *data, const ctl_monitor *monitor,
                         char **text, ctl_error *error) {
    job job;
    pool pool = {0};
    buffer out = {0};
    ctl_status status = job_init(&job, config_for_covers(config), data, monitor, error);
    if (status == CTL_OK)
        status = write_pool(&job, &pool, &out);
    pool_free(&pool);
    job_free(&job);
    return buffer_finish(&out, status, text, error);
}
