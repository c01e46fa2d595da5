/* Reads a file of labelled examples. */
#pragma once

#include "base/error.h"

/* One example as read. Its words last until the visitor returns. */
typedef struct row {
    ctl_word word, label;
    double weight;
    size_t line;
} row;

typedef ctl_status row_visitor(void *user, const row *row, ctl_error *error);

/* Visits each example in turn, in constant memory. A file with no example is an error. */
ctl_status read_examples(const char *path, row_visitor *visit, void *user, ctl_error *error);
