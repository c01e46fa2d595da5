/* The commands that start from a configuration: learn and plugins. */
#include "cli/cli.h"

#include <stdio.h>

static ctl_status report_model(run *run) {
    if (given(&run->arguments, FLAG_JSON)) {
        TRY(print_view(run, CTL_VIEW_JSON));
    } else {
        TRY(print_view(run, CTL_VIEW_TEXT));
        TRY(print_view(run, CTL_VIEW_SUMMARY));
    }
    for (size_t i = 0; ctl_model_note(run->model, i); i++)
        fprintf(stderr, "ctl: note: %s\n", ctl_model_note(run->model, i));
    return CTL_OK;
}

ctl_status run_learn(run *run) {
    const char *output = given(&run->arguments, FLAG_OUTPUT);
    TRY(open_config(run));
    TRY(check_output(run, output));
    TRY(read_data(run, examples_path(&run->arguments, 0)));
    ctl_status learned = ctl_learn(run->config, run->data, run->monitor, &run->model, &run->error);
    if (!run->model)
        return learned;
    /* Saved first: a reader that closes the pipe must not cost the model. */
    hold_interrupts(true);
    ctl_status saved = output ? ctl_model_save(run->model, output, &run->error) : CTL_OK;
    hold_interrupts(false);
    TRY(saved);
    if (learned == CTL_OK)
        TRY(ctl_check_settled(run->config, run->data, run->monitor, run->model, &run->error));
    TRY(report_model(run));
    return learned;
}

ctl_status run_plugins(run *run) {
    TRY(open_config(run));
    if (examples_given(&run->arguments, 0))
        TRY(read_data(run, examples_path(&run->arguments, 0)));
    if (given(&run->arguments, FLAG_CHECK))
        return print_text(run, ctl_config_check(run->config, run->data, &run->text, &run->error));
    return print_text(run, ctl_config_describe(run->config, given(&run->arguments, FLAG_JSON),
                                               &run->text, &run->error));
}
