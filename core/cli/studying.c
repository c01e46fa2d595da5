/* The commands that study the learner: trace, compare, cover and pool. */
#include "cli/cli.h"

#include <stdlib.h>
#include <string.h>

static ctl_status save_report(run *run, ctl_view view, const char *path) {
    if (!path)
        return CTL_OK;
    TRY(ctl_report_show(run->report, view, &run->text, &run->error));
    hold_interrupts(true);
    ctl_status saved = ctl_save_text(run->text, path, &run->error);
    hold_interrupts(false);
    TRY(saved);
    ctl_free(run->text);
    run->text = NULL;
    return CTL_OK;
}

static ctl_status print_report(run *run) {
    ctl_view view = given(&run->arguments, FLAG_JSON)  ? CTL_VIEW_JSON
                    : given(&run->arguments, FLAG_CSV) ? CTL_VIEW_CSV
                                                       : CTL_VIEW_TEXT;
    return print_text(run, ctl_report_show(run->report, view, &run->text, &run->error));
}

ctl_status run_trace(run *run) {
    const arguments *arguments = &run->arguments;
    const char *dot = given(arguments, FLAG_DOT);
    const char *html = given(arguments, FLAG_HTML);
    TRY(open_config(run));
    TRY(check_output(run, dot));
    TRY(check_output(run, html));
    if (dot && html && strcmp(dot, html) == 0)
        return fail(run, CTL_BAD_ARGUMENT, "--dot and --html both name %s", dot);
    TRY(read_data(run, examples_path(arguments, 0)));
    ctl_status traced = ctl_trace(run->config, run->data, given(arguments, FLAG_FILE_ORDER),
                                  run->monitor, &run->report, &run->error);
    if (!run->report)
        return traced;
    TRY(save_report(run, CTL_VIEW_DOT, dot));
    TRY(save_report(run, CTL_VIEW_HTML, html));
    TRY(print_report(run));
    return traced;
}

ctl_status run_compare(run *run) {
    static const char filter_key[] = "learn.filter=";
    const arguments *arguments = &run->arguments;
    const list *settings = &arguments->flags[FLAG_SET];
    ctl_comparison comparison = {.files = arguments->operands.at,
                                 .configs = arguments->flags[FLAG_CONFIG].at,
                                 .settings = settings->at,
                                 .test_file = given(arguments, FLAG_TEST),
                                 .reading = arguments->reading.at,
                                 .notes = &note_writer};
    TRY(read_count(run, FLAG_FOLDS, "--folds", 2, &comparison.folds));
    TRY(check_output(run, given(arguments, FLAG_HTML)));
    const char **filters = calloc(settings->count + 1, sizeof *filters);
    if (!filters)
        return fail(run, CTL_NO_MEMORY, "out of memory");
    for (size_t i = 0, count = 0; i < settings->count; i++)
        if (strncmp(settings->at[i], filter_key, strlen(filter_key)) == 0)
            filters[count++] = settings->at[i] + strlen(filter_key);
    comparison.filters = filters;
    ctl_status status = ctl_compare(&comparison, run->monitor, &run->report, &run->error);
    free(filters);
    TRY(status);
    TRY(save_report(run, CTL_VIEW_HTML, given(arguments, FLAG_HTML)));
    return print_report(run);
}

ctl_status run_cover(run *run) {
    TRY(open_config(run));
    TRY(ctl_cover_file(run->config, operand(&run->arguments, 0),
                       given(&run->arguments, FLAG_UNICOST), run->monitor, &run->report,
                       &run->error));
    return print_report(run);
}

ctl_status run_pool(run *run) {
    TRY(open_config(run));
    TRY(read_data(run, examples_path(&run->arguments, 0)));
    return print_text(run,
                      ctl_pool_text(run->config, run->data, run->monitor, &run->text, &run->error));
}
