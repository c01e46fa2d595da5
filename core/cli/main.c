/* Picks the command, runs it, and turns its status into the exit status. */
#include "cli/cli.h"

#include <errno.h>
#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

enum { KEPT_MEMORY = 16 << 20 };

static void print_overview(FILE *out) {
    fputs("Usage: ctl COMMAND [ARGUMENT]...\n"
          "Conceptree learns short, readable rules from labelled strings.\n\n",
          out);
    for (const command *command = commands; command->name; command++)
        fprintf(out, "  %-8s %-13s %s\n", command->name, command->operands, command->summary);
    fputs("\nA FILE of - is standard input. 'ctl COMMAND --help' lists a command's options, and\n"
          "'ctl --version' prints the version.\n",
          out);
}

static ctl_status dispatch(run *run, int count, char **words) {
    bool help = strcmp(words[0], "help") == 0;
    const char *name = help && count > 1 ? words[1] : words[0];
    if (strcmp(name, "--version") == 0) {
        printf("ctl (Conceptree) %s\n", ctl_version());
        return CTL_OK;
    }
    if (strcmp(name, "help") == 0 || strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0) {
        print_overview(stdout);
        return CTL_OK;
    }
    const command *command = commands;
    while (command->name && strcmp(command->name, name) != 0)
        command++;
    if (!command->name)
        return fail(run, CTL_BAD_ARGUMENT, "unknown command '%s'; 'ctl --help' lists them", name);
    if (!help)
        TRY(parse_arguments(command, count, words, run));
    if (!help && !given(&run->arguments, FLAG_HELP))
        return command->execute(run);
    print_help(command);
    return CTL_OK;
}

static int exit_status(ctl_status status) {
    switch (status) {
    case CTL_OK:
        return 0;
    case CTL_BAD_ARGUMENT:
        return 2;
    case CTL_UNCOVERED:
        return 3;
    case CTL_INTERRUPTED:
        return 130;
    default:
        return 1;
    }
}

int main(int count, char **words) {
    if (count < 2) {
        print_overview(stderr);
        return exit_status(CTL_BAD_ARGUMENT);
    }
    signal(SIGPIPE, SIG_DFL); /* a closed pipe ends the command quietly, whatever was inherited */
    signal(SIGXFSZ, SIG_IGN); /* a file size limit is then a write error like any other */
    /* A run is short, so memory that it frees is better kept than handed back and faulted in again.
     */
    mallopt(M_MMAP_THRESHOLD, KEPT_MEMORY);
    mallopt(M_TRIM_THRESHOLD, KEPT_MEMORY);
    run run = {.monitor = start_watching()};
    ctl_status status = dispatch(&run, count - 1, words + 1);
    clear_progress();
    if (status == CTL_OK && fflush(stdout) != 0)
        status = fail(&run, CTL_IO_FAILED, "cannot write the output: %s", strerror(errno));
    if (status != CTL_OK)
        fprintf(stderr, "ctl: %s\n", run.error.message);
    ctl_free(run.text);
    ctl_report_free(run.report);
    ctl_model_free(run.model);
    ctl_data_free(run.data);
    ctl_config_free(run.config);
    free_arguments(&run.arguments);
    return exit_status(status);
}
