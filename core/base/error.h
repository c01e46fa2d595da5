/* Filling a ctl_error. */
#pragma once

#include "base/try.h"

#include <conceptree/plugin.h>
#include <errno.h>
#include <stdarg.h>
#include <string.h>

/* Control characters and broken UTF-8 in a message become '?': messages quote users' text. */
void error_set(ctl_error *error, ctl_status status, const char *format, ...) CTL_PRINTF(3);
void error_set_list(ctl_error *error, ctl_status status, const char *format, va_list args);
/* Puts "where: " before the message. */
void error_locate(ctl_error *error, const char *format, ...) CTL_PRINTF(2);

/* These are expressions, with the failing status as their value. */
#define FAIL(error, status, ...) (error_set(error, status, __VA_ARGS__), (ctl_status)(status))
#define FAIL_MEMORY(error) FAIL(error, CTL_NO_MEMORY, "out of memory")
#define FAIL_AT(error, status, ...) (error_locate(error, __VA_ARGS__), (ctl_status)(status))

/* Fails with "path: " and the text of errno. */
static inline ctl_status fail_errno(ctl_error *error, const char *path) {
    return FAIL(error, CTL_IO_FAILED, "%s: %s", path, strerror(errno));
}

/* Turns the result of an allocation into a status. */
static inline ctl_status allocated(bool success, ctl_error *error) {
    return success ? CTL_OK : FAIL_MEMORY(error);
}
