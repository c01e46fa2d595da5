/* The tables of reports: which members of a list of JSON objects to show, and how. */
#pragma once

#include "study/report.h"

typedef enum cell_kind {
    CELL_POSITION, /* the row's number */
    CELL_TEXT,
    CELL_COUNT,
    CELL_MILLISECONDS,
    CELL_PERCENT,
    CELL_YES_NO,
    CELL_PATHS
} cell_kind;

typedef struct report_column {
    const char *key, *title;
    cell_kind kind;
} report_column;

typedef struct report_table {
    json_t *rows;
    report_column columns[16]; /* those that some row has */
    size_t count;
} report_table;

/* For a trace or a comparison. */
report_table table_of_report(const ctl_report *report);
/* A cell as people read it. */
void table_write_cell(buffer *out, const report_table *table, size_t row, size_t column);
/* The sentences that go under a report's table, one a line. */
void report_write_remarks(buffer *out, const ctl_report *report);

static inline bool cell_is_numeric(cell_kind kind) {
    return kind != CELL_TEXT && kind != CELL_PATHS && kind != CELL_YES_NO;
}
