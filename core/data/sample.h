/* The first rows of a file as one dialect cuts them: all that its layout is judged by. */
#pragma once

#include "data/records.h"
#include "data/spellings.h"

enum { SAMPLE_LINES = 200 };

typedef struct sample_row {
    ctl_word *cells; /* as label_name gives them, and NUL-terminated */
    size_t count;    /* 0 for a row whose quotes are broken */
    size_t width;    /* without the empty cells at its end */
    size_t filled;   /* cells that are not empty */
    size_t line;
    bool after_blank;
} sample_row;

/* Blank rows are left out. */
typedef struct sample {
    dialect dialect;
    sample_row *rows;
    size_t count;
    size_t cells;   /* the commonest count above 1, or 0 */
    size_t fitting; /* the rows that have it */
} sample;

/* Reads what `records` has looked ahead at, in its dialect, and rewinds it. */
ctl_status sample_take(records *records, arena *arena, sample *sample, ctl_error *error);

static inline ctl_word sample_cell(const sample_row *row, size_t column) {
    return column < row->count ? row->cells[column] : (ctl_word){"", 0, 0};
}

static inline bool is_sign(ctl_word cell) {
    return cell.bytes == 1 && (*cell.text == '+' || *cell.text == '-');
}

/* Whether two cells are the same but for ASCII case. */
bool cell_alike(ctl_word a, ctl_word b);

typedef struct column_facts {
    size_t filled, distinct;
    size_t signs;   /* cells that are + or - */
    bool counts_up; /* it numbers the rows */
} column_facts;

/* Looks at the rows from `first` on that have more than one cell. */
column_facts sample_column(const sample *sample, size_t first, size_t column);
