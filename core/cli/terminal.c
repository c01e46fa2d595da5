/* Standard output, and the command's own errors. */
#include "cli/cli.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

ctl_status fail(run *run, ctl_status status, const char *format, ...) {
    va_list args;
    va_start(args, format);
    vsnprintf(run->error.message, sizeof run->error.message, format, args);
    va_end(args);
    return status;
}

/* A terminal would obey control characters in a label or a string, so there they show as ^X or '?'.
 */
static bool write_visibly(const char *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        unsigned char byte = (unsigned char)bytes[i];
        if (byte == 0xc2 && i + 1 < count && (unsigned char)bytes[i + 1] < 0xa0) {
            putchar('?');
            i++;
        } else if ((byte < ' ' && byte != '\n' && byte != '\t') || byte == 0x7f) {
            printf("^%c", byte ^ 0x40);
        } else {
            putchar(byte);
        }
    }
    return !ferror(stdout);
}

int write_output(void *unused, const char *bytes, size_t count) {
    (void)unused;
    clear_progress();
    bool written = isatty(STDOUT_FILENO) ? write_visibly(bytes, count)
                                         : fwrite(bytes, 1, count, stdout) == count;
    return written && fflush(stdout) == 0 ? 0 : errno;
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
