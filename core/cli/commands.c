/* What each command does. */
#include "cli/cli.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static ctl_status open_config(run *run) {
    return ctl_config_open(given(&run->arguments, FLAG_CONFIG), run->arguments.flags[FLAG_SET].at,
                           NULL, &run->config, &run->error);
}

static ctl_status open_model(run *run) {
    if (given(&run->arguments, FLAG_CONFIG) || given(&run->arguments, FLAG_SET))
        TRY(open_config(run));
    return ctl_model_load(operand(&run->arguments, 0), run->config, &run->model, &run->error);
}

static ctl_status read_data(run *run, const char *path) {
    TRY(ctl_data_new(&run->data, &run->error));
    return ctl_data_read(run->data, path, &run->error);
}

static ctl_status print_view(run *run, ctl_view view) {
    return print_text(run, ctl_model_show(run->model, view, &run->text, &run->error));
}

static bool same_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return a && stat(a, &first) == 0 && stat(b, &second) == 0 && S_ISREG(first.st_mode) &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static ctl_status check_output(run *run, const char *output) {
    const char *input = operand(&run->arguments, 0);
    if (same_file(strcmp(input, "-") == 0 ? "/dev/stdin" : input, output) ||
        same_file(given(&run->arguments, FLAG_CONFIG), output))
        return fail(run, CTL_BAD_ARGUMENT, "%s is an input, and would be overwritten", output);
    return ctl_check_writable(output, &run->error);
}

static ctl_status report_model(run *run) {
    if (given(&run->arguments, FLAG_JSON)) {
        TRY(print_view(run, CTL_VIEW_JSON));
    } else {
        TRY(print_view(run, CTL_VIEW_RULES));
        fputs("# ", stdout);
        TRY(print_view(run, CTL_VIEW_SUMMARY));
    }
    for (size_t i = 0; ctl_model_note(run->model, i); i++)
        fprintf(stderr, "ctl: note: %s\n", ctl_model_note(run->model, i));
    return CTL_OK;
}

static ctl_status learn(run *run) {
    const char *output = given(&run->arguments, FLAG_OUTPUT);
    TRY(open_config(run));
    if (output)
        TRY(check_output(run, output));
    TRY(read_data(run, operand(&run->arguments, 0)));
    ctl_status learned = ctl_learn(run->config, run->data, NULL, &run->model, &run->error);
    if (!run->model)
        return learned;
    /* Saved first: a reader that closes the pipe must not cost the model. */
    if (output)
        TRY(ctl_model_save(run->model, output, &run->error));
    TRY(report_model(run));
    return learned;
}

static ctl_status predict(run *run) {
    TRY(open_model(run));
    return ctl_predict_file(run->model, operand(&run->arguments, 1),
                            &(ctl_writer){write_output, NULL}, &run->error);
}

static ctl_status evaluate(run *run) {
    TRY(open_model(run));
    return print_text(run, ctl_evaluate_file(run->model, operand(&run->arguments, 1),
                                             given(&run->arguments, FLAG_JSON), &run->text,
                                             &run->error));
}

static ctl_status show(run *run) {
    const char *format = given(&run->arguments, FLAG_AS);
    bool english = format && strcmp(format, "english") == 0;
    if (format && !english && strcmp(format, "rules") != 0)
        return fail(run, CTL_BAD_ARGUMENT, "unknown format '%s'", format);
    TRY(open_model(run));
    if (given(&run->arguments, FLAG_JSON))
        return print_view(run, CTL_VIEW_JSON);
    return print_view(run, english ? CTL_VIEW_ENGLISH : CTL_VIEW_RULES);
}

static ctl_status plugins(run *run) {
    TRY(open_config(run));
    if (run->arguments.operands.count)
        TRY(read_data(run, operand(&run->arguments, 0)));
    if (given(&run->arguments, FLAG_CHECK))
        return print_text(run, ctl_config_check(run->config, run->data, &run->text, &run->error));
    return print_text(run, ctl_config_describe(run->config, given(&run->arguments, FLAG_JSON),
                                               &run->text, &run->error));
}

#define CONFIGURED (TAKES(FLAG_CONFIG) | TAKES(FLAG_SET))

const command commands[] = {
    {"learn", "[FILE]", "Learn rules from labelled strings, and print them", 0, 1,
     CONFIGURED | TAKES(FLAG_LEARNER) | TAKES(FLAG_OUTPUT) | TAKES(FLAG_JSON), learn},
    {"predict", "MODEL [FILE]", "Print a label for each line", 1, 2, CONFIGURED, predict},
    {"eval", "MODEL FILE", "Score a model on labelled strings", 2, 2, CONFIGURED | TAKES(FLAG_JSON),
     evaluate},
    {"show", "MODEL", "Print a model", 1, 1, CONFIGURED | TAKES(FLAG_AS) | TAKES(FLAG_JSON), show},
    {"plugins", "[FILE]", "List the node types and filters that a configuration loads", 0, 1,
     CONFIGURED | TAKES(FLAG_CHECK) | TAKES(FLAG_LEARNER) | TAKES(FLAG_JSON), plugins},
    {0},
};
