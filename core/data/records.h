/* Cuts a file's lines into records of cells. A record is one line, unless a quoted cell of CSV
 * holds a line break. */
#pragma once

#include "data/lines.h"
#include "data/reading.h"

#include <csv.h>

typedef struct records {
    lines lines;
    dialect dialect;
    bool label_first;    /* in the `lines` format, cut at the first gap and not at the last */
    size_t last_line;    /* while looking ahead: stop here, and read no more input; otherwise 0 */
    VEC(ctl_word) cells; /* of the current record, valid until the next; none at the end */
    size_t line;         /* where it begins */
    struct csv_parser parser;
    buffer unquoted; /* the cells that the parser gave, each followed by a NUL */
    bool complete;   /* the parser has seen the end of the record */
} records;

static inline bool dialect_is_lines(dialect dialect) {
    return dialect.separator == ' ' && !dialect.quoting;
}

/* Call records_close whatever this returns. */
ctl_status records_open(records *records, const char *path, const char *encoding, ctl_error *error);
void records_close(records *records);
/* With no separator, a record is one cell. */
ctl_status records_next(records *records, ctl_error *error);
