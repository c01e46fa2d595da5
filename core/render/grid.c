/* Aligns text in columns, by its width on a terminal. */
#include "render/grid.h"

#include "base/sort.h"
#include "base/word.h"

enum { WIDEST = 56, GAP = 2 };

struct grid_cell {
    size_t start, column;
    alignment alignment;
};

static buffer *start_cell(grid *grid, size_t column, alignment alignment) {
    struct grid_cell cell = {grid->text.bytes.count, column, alignment};
    grid->text.failed |= !VEC_PUSH(grid->cells, cell);
    return &grid->text;
}

buffer *grid_cell(grid *grid, alignment alignment) {
    size_t count = grid->cells.count;
    return start_cell(grid, count ? grid->cells.at[count - 1].column + 1 : 0, alignment);
}

buffer *grid_row(grid *grid, alignment alignment) {
    return start_cell(grid, 0, alignment);
}

static ctl_word cell_text(const grid *grid, size_t index) {
    size_t start = grid->cells.at[index].start;
    size_t end =
        index + 1 < grid->cells.count ? grid->cells.at[index + 1].start : grid->text.bytes.count;
    return ctl_word_of(buffer_text(&grid->text) + start, end - start);
}

static void write_cells(buffer *out, const grid *grid, const size_t *widths) {
    size_t owed = 0; /* spaces, written only if more text follows on the line */
    for (size_t i = 0; i < grid->cells.count; i++) {
        const struct grid_cell *cell = &grid->cells.at[i];
        ctl_word text = cell_text(grid, i);
        size_t padding = widths[cell->column] - size_min(word_width(text), widths[cell->column]);
        owed += cell->alignment == ALIGN_RIGHT ? padding : 0;
        if (text.bytes) {
            buffer_repeat(out, ' ', owed);
            buffer_add(out, text.text, text.bytes);
            owed = 0;
        }
        owed += GAP + (cell->alignment == ALIGN_LEFT ? padding : 0);
        if (i + 1 == grid->cells.count || cell[1].column == 0) {
            buffer_puts(out, "\n");
            owed = 0;
        }
    }
}

void grid_write(buffer *out, grid *grid) {
    size_t *widths = grid->text.failed ? NULL : calloc(grid->cells.count + 1, sizeof *widths);
    for (size_t i = 0; widths && i < grid->cells.count; i++) {
        size_t width = word_width(cell_text(grid, i));
        size_t *widest = &widths[grid->cells.at[i].column];
        *widest = width <= WIDEST ? size_max(*widest, width) : *widest;
    }
    if (widths)
        write_cells(out, grid, widths);
    out->failed |= !widths;
    free(widths);
    free(grid->cells.at);
    buffer_free(&grid->text);
}
