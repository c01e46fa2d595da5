/* The commands that start from a model: predict, eval and show. */
#include "cli/cli.h"

#include <string.h>

ctl_status run_predict(run *run) {
    TRY(open_model(run));
    return ctl_predict_file(run->model, operand(&run->arguments, 1), run->arguments.reading.at,
                            &(ctl_writer){write_output, NULL}, &run->error);
}

ctl_status run_eval(run *run) {
    TRY(open_model(run));
    return print_text(run, ctl_evaluate_file(run->model, examples_path(&run->arguments, 1),
                                             run->arguments.reading.at, &note_writer,
                                             given(&run->arguments, FLAG_JSON), &run->text,
                                             &run->error));
}

ctl_status run_show(run *run) {
    const char *format = given(&run->arguments, FLAG_AS);
    bool english = format && strcmp(format, "english") == 0;
    if (format && !english && strcmp(format, "rules") != 0)
        return fail(run, CTL_BAD_ARGUMENT, "unknown format '%s'", format);
    TRY(open_model(run));
    if (given(&run->arguments, FLAG_JSON))
        return print_view(run, CTL_VIEW_JSON);
    return print_view(run, english ? CTL_VIEW_ENGLISH : CTL_VIEW_TEXT);
}
