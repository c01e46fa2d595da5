/* Copies the first rows of a file, and describes their columns. */
#include "data/sample.h"

#include "base/names.h"

static bool copy_row(const records *records, arena *arena, sample_row *row) {
    row->count = records->cells.count;
    row->cells = ARENA_NEW(arena, ctl_word, row->count + 1);
    for (size_t i = 0; row->cells && i < row->count; i++) {
        ctl_word cell = label_name(records->cells.at[i]);
        cell.text = arena_text(arena, cell.text, cell.bytes);
        if (!cell.text)
            return false;
        row->cells[i] = cell;
        row->filled += cell.bytes > 0;
        row->width = cell.bytes ? i + 1 : row->width;
    }
    return row->cells;
}

static void find_commonest_count(sample *sample) {
    for (size_t i = 0; i < sample->count; i++) {
        size_t cells = sample->rows[i].count;
        size_t fitting = 0;
        for (size_t j = i; cells > 1 && cells != sample->cells && j < sample->count; j++)
            fitting += sample->rows[j].count == cells;
        if (fitting > sample->fitting) {
            sample->cells = cells;
            sample->fitting = fitting;
        }
    }
}

ctl_status sample_take(records *records, arena *arena, sample *sample, ctl_error *error) {
    *sample = (struct sample){records->dialect, ARENA_NEW(arena, sample_row, SAMPLE_LINES)};
    TRY(allocated(sample->rows, error));
    for (bool blank = false;;) {
        size_t before = records->lines.number;
        ctl_status status = records_next(records, error);
        bool broken =
            status == CTL_BAD_INPUT && records->dialect.quoting && records->lines.number > before;
        if (!broken)
            TRY(status);
        if (!broken && !records->cells.count)
            break;
        sample_row row = {.line = records->line, .after_blank = blank};
        TRY(allocated(copy_row(records, arena, &row), error));
        blank = !broken && !row.filled;
        if (!blank)
            sample->rows[sample->count++] = row;
    }
    lines_rewind(&records->lines);
    find_commonest_count(sample);
    return CTL_OK;
}

bool cell_alike(ctl_word a, ctl_word b) {
    return a.bytes == b.bytes && name_equal(a.text, b.text);
}

column_facts sample_column(const sample *sample, size_t first, size_t column) {
    ctl_word seen[SAMPLE_LINES];
    column_facts facts = {.counts_up = true};
    size_t last = 0;
    for (size_t i = first; i < sample->count; i++) {
        ctl_word cell = sample_cell(&sample->rows[i], column);
        if (sample->rows[i].count < 2 || !cell.bytes)
            continue;
        size_t at = 0;
        while (at < facts.distinct && !cell_alike(seen[at], cell))
            at++;
        if (at == facts.distinct)
            seen[facts.distinct++] = cell;
        size_t number = reading_column_number(cell.text);
        facts.counts_up &=
            facts.filled ? number == last + 1 : number == 1 || !strcmp(cell.text, "0");
        last = number;
        facts.signs += is_sign(cell);
        facts.filled++;
    }
    return facts;
}
