/* What is left of a cover problem after the reductions that keep its one best cover. */
#pragma once

#include "work.h"

#include <conceptree/bits.h>

/* The first objective and the second. */
enum { COST, TIE, OBJECTIVES };

typedef struct kernel {
    size_t rows, columns;
    size_t row_words, column_words; /* the size of a set of rows, and of a set of columns */
    uint64_t *by_column, *by_row;
    uint64_t *prices[OBJECTIVES]; /* one a column */
    uint32_t *origin;             /* each column's index in the problem, rising */
} kernel;

static inline const uint64_t *rows_of(const kernel *kernel, size_t column) {
    return kernel->by_column + column * kernel->row_words;
}

static inline const uint64_t *columns_of(const kernel *kernel, size_t row) {
    return kernel->by_row + row * kernel->column_words;
}

/* Adds to `taken`, a set of the problem's columns, those that the best cover must have, and leaves
 * the rest of the choice in the kernel. Returns false if memory runs out. */
bool kernel_make(const ctl_cover_problem *problem, work *work, uint64_t *taken, kernel *kernel);
