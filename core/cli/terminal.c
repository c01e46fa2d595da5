/* Standard output, and the command's own errors. */
#include "cli/cli.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

ctl_status fail(run *run, ctl_status status, const char *format, ...) {
    va_list args;
    va_start(args, format);
    vsnprintf(run->error.message, sizeof run->error.message, format, args);
    va_end(args);
    return status;
}

int write_output(void *unused, const char *bytes, size_t count) {
    (void)unused;
    clear_progress();
    return fwrite(bytes, 1, count, stdout) == count && fflush(stdout) == 0 ? 0 : errno;
}

static int write_note(void *unused, const char *bytes, size_t count) {
    (void)unused;
    fprintf(stderr, "ctl: note: %.*s\n", (int)count, bytes);
    return 0;
}

const ctl_writer note_writer = {write_note, NULL};

ctl_status print_text(run *run, ctl_status made) {
    TRY(made);
    int failure = write_output(NULL, run->text, strlen(run->text));
    ctl_free(run->text);
    run->text = NULL;
    return failure ? fail(run, CTL_IO_FAILED, "cannot write the output: %s", strerror(failure))
                   : CTL_OK;
}

ctl_status print_view(run *run, ctl_view view) {
    return print_text(run, ctl_model_show(run->model, view, &run->text, &run->error));
}
