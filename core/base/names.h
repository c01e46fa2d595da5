/* The names of node types, plugins, sections and keys: ASCII, compared without regard to case and
 * whatever the locale. A hyphen and an underscore are the same. */
#pragma once

#include "base/error.h"

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"

bool name_is_valid(const char *name);
bool name_equal(const char *a, const char *b);

/* Finds the valid name nearest to a wrong one: set `wrong`, then offer each valid name. */
typedef struct suggestion {
    const char *wrong;
    char best[64];
    size_t distance;
} suggestion;

void suggestion_offer(suggestion *suggestion, const char *name);
/* Sets the message "unknown WHAT 'wrong'; did you mean 'best'?". */
void suggestion_report(const suggestion *suggestion, const char *what, ctl_status status,
                       ctl_error *error);

static inline ctl_status fail_unknown(const suggestion *suggestion, const char *what,
                                      ctl_status status, ctl_error *error) {
    suggestion_report(suggestion, what, status, error);
    return status;
}
