/* The commands that start from a model: predict, eval and show. */
#include "cli/cli.h"

#include <string.h>

ctl_status run_predict(run *run) {
    ctl_answer answer = given(&run->arguments, FLAG_JSON)      ? CTL_ANSWER_JSON
                        : given(&run->arguments, FLAG_EXPLAIN) ? CTL_ANSWER_EXPLAINED
                                                               : CTL_ANSWER_LABEL;
    TRY(open_model(run));
    return ctl_predict_file(run->model, operand(&run->arguments, 1), run->arguments.reading.at,
                            answer, &(ctl_writer){write_output, NULL}, &run->error);
}

ctl_status run_eval(run *run) {
    TRY(open_model(run));
    return print_text(run, ctl_evaluate_file(run->model, examples_path(&run->arguments, 1),
                                             run->arguments.reading.at, &note_writer,
                                             given(&run->arguments, FLAG_JSON), &run->text,
                                             &run->error));
}

static ctl_status open_shown_model(run *run) {
    TRY(open_model(run));
    if (!examples_given(&run->arguments, 1))
        return CTL_OK;
    TRY(read_data(run, examples_path(&run->arguments, 1)));
    return ctl_model_recount(run->model, run->data, &run->error);
}

static ctl_status print_export(run *run, ctl_target target, const char *name) {
    TRY(open_shown_model(run));
    return print_text(run, ctl_model_export(run->model, target, name, &run->text, &run->error));
}

static ctl_status print_sql(run *run) {
    const char *dialect = given(&run->arguments, FLAG_DIALECT);
    bool sqlite = !dialect || strcmp(dialect, "sqlite") == 0;
    if (!sqlite && strcmp(dialect, "postgres") != 0)
        return fail(run, CTL_BAD_ARGUMENT, "unknown dialect '%s'; use sqlite or postgres", dialect);
    return print_export(run, sqlite ? CTL_TARGET_SQLITE : CTL_TARGET_POSTGRES,
                        given(&run->arguments, FLAG_COLUMN));
}

ctl_status run_show(run *run) {
    static const struct {
        const char *name;
        ctl_view view;
    } views[] = {{"rules", CTL_VIEW_TEXT},
                 {"english", CTL_VIEW_ENGLISH},
                 {"json", CTL_VIEW_JSON},
                 {"dot", CTL_VIEW_DOT},
                 {"html", CTL_VIEW_HTML}};
    const char *format = given(&run->arguments, FLAG_AS);
    if (!format)
        format = given(&run->arguments, FLAG_JSON) ? "json" : "rules";
    if (strcmp(format, "regex") == 0 && !given(&run->arguments, FLAG_DIALECT) &&
        !given(&run->arguments, FLAG_COLUMN))
        return print_export(run, CTL_TARGET_PCRE, given(&run->arguments, FLAG_LABEL));
    if (strcmp(format, "sql") == 0 && !given(&run->arguments, FLAG_LABEL))
        return print_sql(run);
    if (given(&run->arguments, FLAG_LABEL) || given(&run->arguments, FLAG_DIALECT) ||
        given(&run->arguments, FLAG_COLUMN))
        return fail(run, CTL_BAD_ARGUMENT,
                    "--label goes with --as regex, and --dialect and --column go with --as sql");
    if (strcmp(format, "python") == 0)
        return print_export(run, CTL_TARGET_PYTHON, NULL);
    for (size_t i = 0; i < sizeof views / sizeof *views; i++)
        if (strcmp(format, views[i].name) == 0) {
            TRY(open_shown_model(run));
            return print_view(run, views[i].view);
        }
    return fail(run, CTL_BAD_ARGUMENT, "unknown format '%s'; 'ctl show --help' lists them", format);
}
