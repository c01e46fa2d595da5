/* Chooses between TSV, CSV and `string label` lines, by how well each cuts the first rows. */
#include "data/layout.h"

static ctl_status try_dialect(inspection *inspection, records *records, dialect dialect,
                              sample *sample, ctl_error *error) {
    records->dialect = dialect;
    return sample_take(records, &inspection->arena, sample, error);
}

/* The rows that have a separator or, in CSV, broken quotes. */
static size_t count_cut(const sample *sample) {
    size_t count = 0;
    for (size_t i = 0; i < sample->count; i++)
        count += sample->rows[i].count != 1;
    return count;
}

static bool mostly_fits(const sample *sample) {
    return sample->fitting && (2 * count_cut(sample) >= sample->count || has_full_header(sample));
}

/* The column that looks most like labels. */
static column_facts likely_labels(const sample *sample) {
    column_facts first = sample_column(sample, 0, 0);
    column_facts last = sample_column(sample, 0, sample->cells - 1);
    return !last.filled || (first.filled && first.distinct < last.distinct) ? first : last;
}

/* Whether some rows have a space where the others have their tab, before a label of theirs. */
static bool mixes_gaps(const sample *tabs) {
    size_t spaced = 0;
    for (size_t i = 0; i < tabs->count; i++) {
        const char *gap =
            tabs->rows[i].count == 1 ? strrchr(tabs->rows[i].cells[0].text, ' ') : NULL;
        if (!gap)
            continue;
        ctl_word label = label_name(word_of_string(gap + 1));
        bool found = is_sign(label);
        for (size_t j = 0; !found && j < tabs->count; j++)
            found = word_equal(label, sample_cell(&tabs->rows[j], 1));
        if (!found)
            return false;
        spaced++;
    }
    return spaced > 0;
}

/* Whether cutting at spaces mostly leaves the separator in the label or just before it. */
static bool cuts_across(const sample *spaces, char separator) {
    size_t count = 0;
    for (size_t i = 0; i < spaces->count; i++) {
        ctl_word text = sample_cell(&spaces->rows[i], 0);
        ctl_word label = sample_cell(&spaces->rows[i], 1);
        count += !label.bytes || strchr(label.text, separator) ||
                 label.text[label.bytes - 1] == '"' ||
                 (text.bytes && text.text[text.bytes - 1] == separator);
    }
    return 2 * count >= spaces->count;
}

static bool fits_better(const sample *a, const sample *b) {
    if (!b->fitting || has_full_header(a) != has_full_header(b))
        return !b->fitting || has_full_header(a);
    if (a->fitting != b->fitting)
        return a->fitting > b->fitting;
    return a->cells != b->cells ? a->cells < b->cells
                                : likely_labels(a).distinct < likely_labels(b).distinct;
}

/* Leaves *best without fitting rows if no separator suits. */
static ctl_status best_csv(inspection *inspection, records *records, sample *best,
                           ctl_error *error) {
    *best = (sample){.dialect = {',', true}};
    const lines *lines = &records->lines;
    for (const char *separator = ",;|"; *separator; separator++) {
        sample other;
        if (!memchr(lines->block.at, *separator, lines->block.count))
            continue;
        TRY(try_dialect(inspection, records, (dialect){*separator, true}, &other, error));
        if (mostly_fits(&other) && fits_better(&other, best))
            *best = other;
    }
    return CTL_OK;
}

/* Both cut most rows, as in "Smith, Ann f" and in "hello,not spam". */
static ctl_status csv_or_spaces(inspection *inspection, const sample *csv, const sample *spaces,
                                ctl_error *error) {
    inspection->sample = *csv;
    if (cuts_across(spaces, csv->dialect.separator) || has_full_header(csv))
        return CTL_OK;
    column_facts by_csv = likely_labels(csv);
    column_facts by_space = sample_column(spaces, 0, 1);
    if (by_space.signs < by_space.filled && by_space.distinct > by_csv.distinct)
        return CTL_OK;
    if (by_space.signs == by_space.filled || csv->fitting < spaces->fitting ||
        (by_space.distinct < by_csv.distinct && 2 * by_csv.distinct > by_csv.filled)) {
        inspection->sample = *spaces;
        return CTL_OK;
    }
    if (by_space.distinct == by_csv.distinct || by_space.distinct == 1)
        return note_add(inspection->notes, error,
                        "%s: rows are cut at '%c'; --format lines cuts them "
                        "at the last space",
                        inspection->name, csv->dialect.separator);
    return FAIL(error, CTL_BAD_INPUT,
                "%s: the label could follow '%c' or the last space; say which "
                "with --format csv or --format lines",
                inspection->name, csv->dialect.separator);
}

/* As R and some spreadsheets write TSV. No one's labels are all in quotes. */
static bool quotes_every_cell(const sample *tabs) {
    for (const sample_row *row = tabs->rows; row < tabs->rows + tabs->count; row++)
        for (const ctl_word *cell = row->cells; row->count > 1 && cell < row->cells + row->count;
             cell++)
            if (cell->bytes &&
                (cell->bytes < 2 || cell->text[0] != '"' || cell->text[cell->bytes - 1] != '"'))
                return false;
    return true;
}

static ctl_status guess(inspection *inspection, records *records, ctl_error *error) {
    sample tabs = inspection->sample;
    sample csv;
    sample spaces;
    bool only_csv = inspection->reading->dialect.quoting;
    if (!only_csv && mostly_fits(&tabs) && !mixes_gaps(&tabs))
        return quotes_every_cell(&tabs) ? try_dialect(inspection, records, (dialect){'\t', true},
                                                      &inspection->sample, error)
                                        : CTL_OK;
    TRY(best_csv(inspection, records, &csv, error));
    if (only_csv)
        return try_dialect(inspection, records, csv.dialect, &inspection->sample, error);
    TRY(try_dialect(inspection, records, (dialect){' '}, &spaces, error));
    if (csv.fitting)
        return csv_or_spaces(inspection, &csv, &spaces, error);
    inspection->sample = spaces;
    return CTL_OK;
}

ctl_status choose_dialect(inspection *inspection, records *records, ctl_error *error) {
    dialect given = inspection->reading->dialect;
    /* This comes first in any case, as bad bytes are errors here and pass for bad quotes in CSV. */
    TRY(try_dialect(inspection, records, (dialect){'\t'}, &inspection->sample, error));
    TRY(given.separator ? try_dialect(inspection, records, given, &inspection->sample, error)
                        : guess(inspection, records, error));
    records->dialect = inspection->sample.dialect;
    return CTL_OK;
}
