/* What the paper plugin's files share. A type's state points at its kind. */
#pragma once

#include <conceptree/plugin.h>

typedef enum kind { STARTS, ENDS, HAS, LENGTH, EQUAL } kind;

static inline kind kind_of(const void *state) {
    return *(const kind *)state;
}

/* How often a character occurs in a word. */
size_t count_character(ctl_word word, ctl_word character);

bool describe_path(ctl_host *host, const ctl_step *steps, size_t count);
int write_form(const ctl_call *call, ctl_form *form);
