/* Finds where the examples begin: after any title rows and the header. */
#include "data/layout.h"

#include "base/names.h"

enum { MOST_TITLES = 10, HEADING_ROOM = 32 };

/* Each list ranks above those before it. */
static const char *const usual_names[ROLE_COUNT][3] = {
    [ROLE_TEXT] =
        {" id identifier ",
         " name word token value example sample filename file path url title subject payee "
         "description surname code ",
         " text string input message sentence sequence seq content "},
    [ROLE_LABEL] = {" type kind group result ", " category target tag output outcome ",
                    " label class "},
};

int heading_rank(ctl_word cell, role role) {
    char key[HEADING_ROOM] = " ";
    size_t length = 1;
    if (cell.bytes + 3 > sizeof key)
        return 0;
    for (size_t i = 0; i < cell.bytes; i++) {
        char byte = cell.text[i];
        if (!strchr(" _\"#", byte))
            key[length++] = (char)(byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte);
    }
    for (int plural = 0; plural < 2; plural++) {
        memcpy(key + length, " ", 2);
        for (int rank = 3; length > 1 && rank > 0; rank--)
            if (usual_names[role][rank - 1] && strstr(usual_names[role][rank - 1], key))
                return rank;
        length -= key[length - 1] == 's';
    }
    return 0;
}

static bool names_role(const sample_row *row, role role) {
    for (size_t i = 0; i < row->count; i++)
        if (heading_rank(row->cells[i], role))
            return true;
    return false;
}

static bool is_full_header(const sample_row *row) {
    return names_role(row, ROLE_TEXT) && names_role(row, ROLE_LABEL);
}

bool has_full_header(const sample *sample) {
    for (size_t i = 0; i < sample->count && i < MOST_TITLES; i++)
        if (is_full_header(&sample->rows[i]))
            return true;
    return false;
}

static bool same_row(const sample_row *a, const sample_row *b) {
    for (size_t i = 0; i < a->width; i++)
        if (!word_equal(a->cells[i], sample_cell(b, i)))
            return false;
    return a->width == b->width;
}

/* Whether a row holds a label: a sign, a known one, or a cell that comes again in its column. */
static bool holds_label(const inspection *inspection, size_t index) {
    const sample *sample = &inspection->sample;
    const sample_row *row = &sample->rows[index];
    for (size_t i = 0, id = 0; row->count > 1 && i < row->count; i++) {
        ctl_word cell = row->cells[i];
        if (is_sign(cell) || (inspection->known && string_set_find(inspection->known, cell, &id)))
            return true;
        size_t again = 0;
        for (size_t j = 0; cell.bytes && j < sample->count; j++)
            again += cell_alike(cell, sample_cell(&sample->rows[j], i)) &&
                     !same_row(row, &sample->rows[j]);
        /* The string "name" may well turn up once below the heading "name". */
        if (again > (is_full_header(row) ? 1 : 0))
            return true;
    }
    return false;
}

/* Whether an option gives the name of a column; with `row`, the name of one of its cells. */
static bool option_names(const reading *reading, const sample_row *row) {
    for (size_t role = 0; role < ROLE_COUNT; role++) {
        const char *name = reading->columns[role];
        if (!name || reading_column_number(name))
            continue;
        for (size_t i = 0; row && i < row->count; i++)
            if (name_equal(name, row->cells[i].text))
                return true;
        if (!row)
            return true;
    }
    return false;
}

/* Whether a row has too few cells to be an example. A lone label may have the empty string. */
static bool is_short(const inspection *inspection, size_t index) {
    const sample_row *row = &inspection->sample.rows[index];
    return row->count && row->filled < 2 && row->cells[0].bytes && !holds_label(inspection, index);
}

static bool is_header(const inspection *inspection, size_t index, bool after_titles) {
    const sample_row *row = &inspection->sample.rows[index];
    if (row->count < 2 || is_short(inspection, index))
        return false;
    if (option_names(inspection->reading, NULL))
        return option_names(inspection->reading, row);
    bool named = after_titles ? names_role(row, ROLE_TEXT) || names_role(row, ROLE_LABEL)
                              : is_full_header(row);
    return named && !holds_label(inspection, index);
}

/* Counts the rows at the start that are plainly no examples: short ones that read as prose or as a
 * comment, and any without a label that a blank row sets apart from rows that have one. */
static size_t count_titles(const inspection *inspection) {
    const sample *sample = &inspection->sample;
    size_t titles = 0;
    bool all_short = true;
    for (size_t i = 0; i + 1 < sample->count && i < MOST_TITLES; i++) {
        const sample_row *row = &sample->rows[i];
        if (!row->count || holds_label(inspection, i))
            break;
        const char *text = row->cells[0].text;
        all_short &= is_short(inspection, i);
        bool prose = all_short && (strchr(text, ' ') || *text == '#' || !strncmp(text, "sep=", 4));
        bool comment = titles == i && dialect_is_lines(sample->dialect) && *text == '#' &&
                       strchr(" ", text[1]);
        bool apart = row[1].after_blank &&
                     (all_short || row->count != sample->cells ||
                      (dialect_is_lines(sample->dialect) && holds_label(inspection, i + 1)));
        if (prose || comment || apart)
            titles = i + 1;
    }
    return titles;
}

/* The header's row, or the sample's count. */
static size_t seek_header(const inspection *inspection, size_t titles) {
    const sample *sample = &inspection->sample;
    size_t found = sample->count;
    bool after_titles = true;
    for (size_t i = 0; i < sample->count && i <= MOST_TITLES; i++) {
        const sample_row *row = &sample->rows[i];
        bool fits = row->count == sample->cells;
        if (is_header(inspection, i, after_titles || row->after_blank) &&
            (fits || is_full_header(row) || found == sample->count)) {
            if (is_full_header(row) || option_names(inspection->reading, row))
                return i;
            found = found == sample->count && i >= titles ? i : found;
        }
        if (holds_label(inspection, i))
            break;
        after_titles &= i < titles || is_short(inspection, i) || !fits;
    }
    return found;
}

ctl_status find_header(inspection *inspection, ctl_error *error) {
    const sample *sample = &inspection->sample;
    heading said = inspection->reading->header;
    size_t titles = count_titles(inspection);
    size_t header = said == HEADER_NO ? sample->count : seek_header(inspection, titles);
    if (header == sample->count && said != HEADER_NO &&
        (said == HEADER_YES || option_names(inspection->reading, NULL)))
        header = titles;
    inspection->first = titles;
    if (header < sample->count) {
        const sample_row *row = inspection->layout.header = &sample->rows[header];
        titles = header;
        inspection->first = header + 1;
        if (said == HEADER_UNSAID && !is_full_header(row) &&
            !option_names(inspection->reading, row))
            TRY(note_add(inspection->notes, error,
                         "%s:%zu: taken as a header; --no-header reads it as "
                         "an example",
                         inspection->name, row->line));
    }
    if (inspection->first)
        inspection->layout.first_line = sample->rows[inspection->first - 1].line + 1;
    for (size_t i = 0; i < titles; i++)
        TRY(note_add(inspection->notes, error, "%s:%zu: skipped as a title", inspection->name,
                     sample->rows[i].line));
    return CTL_OK;
}
