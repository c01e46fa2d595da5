/* A table of text, written with aligned columns. A zeroed grid is empty. */
#pragma once

#include "base/buffer.h"

typedef struct grid {
    buffer text; /* write a cell's content here, after grid_cell */
    VEC(struct grid_cell) cells;
} grid;

typedef enum alignment { ALIGN_LEFT, ALIGN_RIGHT } alignment;

/* Starts a cell, and returns the buffer to write it in. */
buffer *grid_cell(grid *grid, alignment alignment);
/* Starts a row, and its first cell. */
buffer *grid_row(grid *grid, alignment alignment);
/* Writes the grid and frees it. A very wide cell overflows its column and does not widen it. */
void grid_write(buffer *out, grid *grid);
