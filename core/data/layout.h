/* Works out how a file lays out its examples, from its first lines and the user's options. */
#pragma once

#include "data/sample.h"

#define NO_COLUMN SIZE_MAX

typedef struct layout {
    size_t first_line; /* titles and the header come before it */
    size_t columns[ROLE_COUNT];
    size_t width;             /* any cell past these must be blank */
    size_t cells;             /* that a row usually has */
    const sample_row *header; /* or NULL */
} layout;

/* One file's layout, while it is being worked out. */
typedef struct inspection {
    const reading *reading;
    const string_set *known; /* labels to expect, or NULL */
    const char *name;        /* of the file */
    string_set *notes;
    arena arena; /* holds the samples, and so the layout's header */
    sample sample;
    size_t first; /* the sample's first row of examples */
    layout layout;
} inspection;

/* The steps, in order. The first leaves `records` in the dialect that it chose, and sets the
 * sample; the last may turn it to label_first. */
ctl_status choose_dialect(inspection *inspection, records *records, ctl_error *error);
ctl_status find_header(inspection *inspection, ctl_error *error);
ctl_status choose_columns(inspection *inspection, records *records, ctl_error *error);

/* How surely a heading names a role's column: 0 if it is not a usual name for it. */
int heading_rank(ctl_word cell, role role);
/* Whether one of the first rows has usual names for both the strings and the labels. */
bool has_full_header(const sample *sample);
