/* Goes through the files and configurations of a comparison, and collects one result a filter. */
#include "base/file.h"
#include "data/reading.h"
#include "data/store.h"
#include "learn/choose.h"
#include "model/store.h"
#include "study/contest.h"
#include "study/report.h"

typedef struct comparing {
    const ctl_comparison *asked;
    const ctl_monitor *monitor;
    ctl_data *test;
    json_t *results;
    ctl_error *error;
} comparing;

static ctl_status enter(contest *contest, const filter *filter) {
    for (size_t i = 0; i < contest->contestants.count; i++)
        if (contest->contestants.at[i].filter == filter)
            return CTL_OK;
    return allocated(VEC_PUSH(contest->contestants, (contestant){filter}), contest->error);
}

/* The reference filter takes part for its bound, but is only shown if it was asked for. */
static ctl_status enter_filters(contest *contest, ctl_config *config, const char *const *names,
                                size_t *shown) {
    const filter *filter = NULL;
    for (size_t i = 0; !(names && *names) && i < config->filters.count; i++)
        TRY(enter(contest, config->filters.at[i]));
    for (; names && *names; names++) {
        TRY(config_need_filter(config, *names, &filter, contest->error));
        TRY(enter(contest, filter));
    }
    *shown = contest->contestants.count;
    bool any_cover = false;
    for (size_t i = 0; i < *shown; i++)
        any_cover |= contest->contestants.at[i].filter->def->cover != NULL;
    if (!any_cover || !*config->options[OPTION_REFERENCE].text)
        return CTL_OK;
    TRY(config_need_filter(config, config->options[OPTION_REFERENCE].text, &filter,
                           contest->error));
    return enter(contest, filter);
}

/* The gap is in rules. It is to the optimum if some filter met the best bound. */
static json_t *with_gap(json_t *json, const contest *contest, const ctl_model *model) {
    uint64_t bound = 0;
    size_t fewest = SIZE_MAX;
    for (size_t i = 0; i < contest->contestants.count; i++) {
        const contestant *other = &contest->contestants.at[i];
        bound = other->bound > bound ? other->bound : bound;
        if (other->filter->def->cover && ctl_model_rule_count(other->model) < fewest)
            fewest = ctl_model_rule_count(other->model);
    }
    if (!bound || fewest < bound || contest->config->options[OPTION_COST].number == COST_BITS)
        return json;
    json = json_with_count(json, "gap", ctl_model_rule_count(model) - bound);
    json = json_with_key(json, "gap_to",
                         json_string(fewest == bound && !contest->pool_cut ? "optimum" : "bound"));
    return json_with_count(json, "bound", bound);
}

static json_t *result_of(const contest *contest, const contestant *contestant, const char *path) {
    const ctl_model *model = contestant->model;
    model_totals totals = model_total(model);
    json_t *paths = json_array();
    for (size_t i = 0; i < ctl_model_rule_count(model); i++)
        paths = json_with_item(paths, path_to_json(model->rules.at[i].path, &model->vocabulary));
    json_t *json = json_with_key(json_object(), "file", json_printable(file_name(path)));
    json = json_with_key(json, "config", json_string(contest->config->name));
    json = json_with_key(json, "filter", json_string(contestant->filter->def->name));
    json = json_with_count(json, "rules", ctl_model_rule_count(model));
    json = json_with_count(json, "conditions", totals.conditions);
    json = json_with_count(json, "depth", totals.depth);
    json = json_with_count(json, "training_errors", totals.errors);
    json = json_with_key(json, "optimal", json_boolean(model->optimal));
    if (contestant->filter->def->cover) {
        json = json_with_count(with_gap(json, contest, model), "pool", contest->pool_size);
        json = json_with_key(json, "search_cut", json_boolean(contest->pool_cut));
        json = json_with_key(json, "search_seconds", json_real(contestant->search_seconds));
    }
    json = json_with_key(json, "filter_seconds", json_real(contestant->filter_seconds));
    if (contestant->tested > 0)
        json = json_with_key(json, "accuracy", json_real(contestant->right / contestant->tested));
    return json_with_key(json, "paths", paths);
}

static ctl_status hold_contest(comparing *comparing, contest *contest, ctl_config *config,
                               const ctl_data *data, const char *path) {
    size_t shown = 0;
    TRY(enter_filters(contest, config, comparing->asked->filters, &shown));
    if (comparing->asked->folds)
        TRY(contest_cross_validate(contest, data, comparing->asked->folds));
    TRY(contest_run(contest, data, comparing->test));
    for (size_t i = 0; i < shown; i++)
        comparing->results = json_with_item(comparing->results,
                                            result_of(contest, &contest->contestants.at[i], path));
    return allocated(comparing->results, comparing->error);
}

static ctl_status compare_config(comparing *comparing, const char *name, const ctl_data *data,
                                 const char *path) {
    ctl_config *config = NULL;
    TRY(ctl_config_open(name, comparing->asked->settings, NULL, &config, comparing->error));
    ctl_config *chosen = config->binary && data_is_binary(data) ? config->binary : config;
    contest contest = {chosen, comparing->monitor, .error = comparing->error};
    ctl_status status = hold_contest(comparing, &contest, chosen, data, path);
    if (status == CTL_BAD_INPUT)
        error_locate(comparing->error, "%s", file_name(path));
    contest_free(&contest);
    ctl_config_free(config);
    return status;
}

static ctl_status read_file(const comparing *comparing, const char *path, ctl_data **data) {
    TRY(ctl_data_new(data, comparing->error));
    TRY(ctl_data_read(*data, path, comparing->asked->reading, comparing->error));
    notes_write(&(*data)->notes, comparing->asked->notes);
    return CTL_OK;
}

/* Spells the test file's labels as the training file does. */
static ctl_status match_labels(const comparing *comparing, const ctl_data *data) {
    notes_write(&data->label_notes, comparing->asked->notes);
    if (!comparing->test)
        return CTL_OK;
    TRY(data_settle_labels(comparing->test, &data->labels, comparing->error));
    notes_write(&comparing->test->label_notes, comparing->asked->notes);
    return CTL_OK;
}

static ctl_status compare_file(comparing *comparing, const char *path) {
    const char *const *names = comparing->asked->configs;
    ctl_data *data = NULL;
    ctl_status status = read_file(comparing, path, &data);
    if (status == CTL_OK)
        status = match_labels(comparing, data);
    if (status == CTL_OK && !(names && *names))
        status = compare_config(comparing, NULL, data, path);
    for (; status == CTL_OK && names && *names; names++)
        status = compare_config(comparing, *names, data, path);
    ctl_data_free(data);
    return status;
}

ctl_status ctl_compare(const ctl_comparison *comparison, const ctl_monitor *monitor,
                       ctl_report **report, ctl_error *error) {
    comparing comparing = {comparison, monitor, NULL, json_array(), error};
    ctl_status status = CTL_OK;
    if (comparison->folds == 1 || (comparison->folds && comparison->test_file))
        status = FAIL(error, CTL_BAD_ARGUMENT, "give either a test file, or two or more folds");
    else if (comparison->test_file)
        status = read_file(&comparing, comparison->test_file, &comparing.test);
    for (const char *const *path = comparison->files; status == CTL_OK && path && *path; path++)
        status = compare_file(&comparing, *path);
    ctl_data_free(comparing.test);
    ctl_report result = {REPORT_COMPARISON,
                         json_with_key(json_object(), "results", comparing.results)};
    return report_hand_over(status, result, report, error);
}
