/* Reads files of labelled examples, in constant memory. */
#pragma once

#include "data/layout.h"

/* One example as read. Its words last until the visitor returns. */
typedef struct row {
    ctl_word word, label;
    size_t spelling; /* of the label, in the reader's tally */
    double weight;
    size_t line;
} row;

typedef struct reader {
    ctl_status (*visit)(void *user, const row *row, ctl_error *error);
    ctl_status (*begin)(void *user, const char *name, ctl_error *error); /* each file; or NULL */
    void *user;
    spellings *spellings;
    string_set *notes;
    const string_set *known; /* labels to expect, or NULL */
} reader;

/* Visits each example of `path`, which may be NULL, and of the options' class files. A file with
 * no example is an error. */
ctl_status read_examples(const reader *reader, const char *path, const char *const *options,
                         ctl_error *error);

/* Visits the examples, if any, of a file that is open, and tells its layout without the header. */
ctl_status read_table(const reader *reader, const reading *reading, records *records,
                      layout *layout, size_t *count, ctl_error *error);
