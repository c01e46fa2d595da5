/* Composes error messages. */
#include "base/error.h"

#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

static void make_printable(char *text) {
    while (*text) {
        utf8proc_int32_t code = 0;
        utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text,
                                                 (utf8proc_ssize_t)strnlen(text, 4), &code);
        size_t step = size > 0 ? (size_t)size : 1;
        if (size <= 0 || utf8proc_category(code) == UTF8PROC_CATEGORY_CC)
            memset(text, '?', step);
        text += step;
    }
}

void error_set_list(ctl_error *error, ctl_status status, const char *format, va_list args) {
    vsnprintf(error->message, sizeof error->message, format, args);
    make_printable(error->message);
    error->status = status;
}

void error_set(ctl_error *error, ctl_status status, const char *format, ...) {
    va_list args;
    va_start(args, format);
    error_set_list(error, status, format, args);
    va_end(args);
}

void error_locate(ctl_error *error, const char *format, ...) {
    ctl_error cause = *error;
    ctl_error place;
    va_list args;
    va_start(args, format);
    error_set_list(&place, cause.status, format, args);
    va_end(args);
    /* In a long chain of places, the cause matters more than the outermost ones. */
    if (strlen(place.message) + strlen(cause.message) + 2 < sizeof error->message)
        error_set(error, cause.status, "%s: %s", place.message, cause.message);
}
