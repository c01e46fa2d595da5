/* Finds the columns of strings, labels and weights: by option, by heading, or by their contents. */
#include "data/layout.h"

#include "base/names.h"

enum { FEWEST_TO_TURN = 4 }; /* rows that can show that the label comes first */

static const char *const contents[ROLE_COUNT] = {"strings", "labels", "weights"};

static bool is_taken(const layout *layout, size_t column) {
    for (size_t role = 0; role < ROLE_COUNT; role++)
        if (layout->columns[role] == column)
            return true;
    return false;
}

static void measure(inspection *inspection) {
    const sample *sample = &inspection->sample;
    layout *layout = &inspection->layout;
    layout->cells = sample->cells > 2 ? sample->cells : 2;
    layout->width = layout->header && layout->header->width > 2 ? layout->header->width : 2;
    for (size_t i = inspection->first; i < sample->count; i++) {
        const sample_row *row = &sample->rows[i];
        bool fits = row->count == (layout->header ? layout->header->count : sample->cells);
        if (fits && row->width > layout->width)
            layout->width = row->width;
    }
}

static ctl_status by_option(inspection *inspection, role role, ctl_error *error) {
    layout *layout = &inspection->layout;
    const char *given = inspection->reading->columns[role];
    if (!given)
        return CTL_OK;
    size_t number = reading_column_number(given);
    size_t column = number - 1;
    suggestion suggestion = {given};
    for (size_t i = 0; !number && layout->header && i < layout->header->count; i++) {
        const char *heading = layout->header->cells[i].text;
        suggestion_offer(&suggestion, heading);
        if (name_equal(given, heading) && column != NO_COLUMN)
            return FAIL(error, CTL_BAD_INPUT, "two columns are headed '%s'; give %s a number",
                        given, column_flags[role]);
        column = name_equal(given, heading) ? i : column;
    }
    if (column == NO_COLUMN && !number)
        return fail_unknown(&suggestion, "column", CTL_BAD_INPUT, error);
    if (column >= layout->width)
        return FAIL(error, CTL_BAD_INPUT, "%s is %s, but the rows have %zu columns",
                    column_flags[role], given, layout->width);
    if (is_taken(layout, column))
        return FAIL(error, CTL_BAD_ARGUMENT, "%s names a column that is already in use",
                    column_flags[role]);
    layout->columns[role] = column;
    return CTL_OK;
}

/* Takes the column with the surest heading, unless two are equal. */
static void by_heading(layout *layout, role role) {
    if (!layout->header || layout->columns[role] != NO_COLUMN)
        return;
    size_t column = NO_COLUMN;
    /* Among many columns, "id" is not the string. */
    int best = role == ROLE_TEXT && layout->width > 2 ? 1 : 0;
    for (size_t i = 0; i < layout->header->count; i++) {
        int rank = is_taken(layout, i) ? 0 : heading_rank(layout->header->cells[i], role);
        if (rank >= best)
            column = rank > best ? i : NO_COLUMN;
        best = rank > best ? rank : best;
    }
    layout->columns[role] = column;
}

/* Counts the columns that are still free, and gives the first two. With `strictly`, those that are
 * empty, number the rows or are headed "weight" do not count. */
static size_t find_free(const inspection *inspection, bool strictly, size_t found[2]) {
    const layout *layout = &inspection->layout;
    size_t count = 0;
    for (size_t i = 0; i < layout->width && count <= 2; i++) {
        if (is_taken(layout, i))
            continue;
        if (strictly &&
            (sample_column(&inspection->sample, inspection->first, i).counts_up ||
             (layout->header && name_equal(sample_cell(layout->header, i).text, "weight"))))
            continue;
        if (count < 2)
            found[count] = i;
        count++;
    }
    return count;
}

static size_t count_known(const inspection *inspection, const sample *sample, size_t column) {
    size_t count = 0;
    for (size_t i = inspection->first, id = 0; inspection->known && i < sample->count; i++)
        count += string_set_find(inspection->known, sample_cell(&sample->rows[i], column), &id);
    return count;
}

/* Whether the labels are in the first of two columns. `turned` is the sample as it would be cut
 * then. Labels repeat, and strings mostly do not. */
static ctl_status judge_order(inspection *inspection, const sample *turned, const size_t pair[2],
                              bool *first, ctl_error *error) {
    column_facts left = sample_column(turned, inspection->first, pair[0]);
    column_facts right = sample_column(&inspection->sample, inspection->first, pair[1]);
    size_t rows = inspection->sample.count - inspection->first;
    size_t known_right = count_known(inspection, &inspection->sample, pair[1]);
    *first = false;
    if ((right.filled && right.signs == right.filled) || known_right == rows ||
        left.filled < right.filled)
        return CTL_OK;
    *first = left.filled &&
             (left.signs == left.filled || count_known(inspection, turned, pair[0]) > known_right);
    if (*first || left.distinct >= right.distinct)
        return CTL_OK;
    *first =
        rows >= FEWEST_TO_TURN && (2 * right.distinct > rows || right.distinct > 4 * left.distinct);
    return note_add(inspection->notes, error,
                    *first ? "%s: the labels are taken from column %zu, which has fewer distinct "
                             "values; --label-column says otherwise"
                           : "%s: the labels are taken from column %zu, though it has more "
                             "distinct values; --label-column says otherwise",
                    inspection->name, pair[!*first] + 1);
}

static ctl_status by_contents(inspection *inspection, records *records, ctl_error *error) {
    size_t *columns = inspection->layout.columns;
    size_t needed = (columns[ROLE_TEXT] == NO_COLUMN) + (columns[ROLE_LABEL] == NO_COLUMN);
    role missing = columns[ROLE_LABEL] == NO_COLUMN ? ROLE_LABEL : ROLE_TEXT;
    size_t pair[2] = {0};
    if (!needed)
        return CTL_OK;
    if (find_free(inspection, false, pair) != needed && find_free(inspection, true, pair) != needed)
        return FAIL(error, CTL_BAD_INPUT,
                    "cannot tell which of the %zu columns holds the %s; give "
                    "its name or number with %s%s",
                    inspection->layout.width, contents[missing], column_flags[missing],
                    needed == 2 ? ", and likewise --text-column" : "");
    if (needed == 1) {
        columns[missing] = pair[0];
        return CTL_OK;
    }
    sample turned = inspection->sample;
    records->label_first = true;
    if (dialect_is_lines(records->dialect))
        TRY(sample_take(records, &inspection->arena, &turned, error));
    bool first = false;
    TRY(judge_order(inspection, &turned, pair, &first, error));
    columns[ROLE_LABEL] = pair[!first];
    columns[ROLE_TEXT] = pair[first];
    return CTL_OK;
}

static ctl_status assign(inspection *inspection, records *records, ctl_error *error) {
    for (role role = 0; role < ROLE_COUNT; role++)
        TRY(by_option(inspection, role, error));
    by_heading(&inspection->layout, ROLE_LABEL);
    by_heading(&inspection->layout, ROLE_TEXT);
    return by_contents(inspection, records, error);
}

ctl_status choose_columns(inspection *inspection, records *records, ctl_error *error) {
    layout *layout = &inspection->layout;
    for (size_t role = 0; role < ROLE_COUNT; role++)
        layout->columns[role] = NO_COLUMN;
    measure(inspection);
    ctl_status status = assign(inspection, records, error);
    if (status != CTL_OK)
        return FAIL_AT(error, status, "%s", inspection->name);
    records->label_first = layout->columns[ROLE_LABEL] == 0;
    const sample_row *header = layout->header;
    if (header && header->filled > 2 + (layout->columns[ROLE_WEIGHT] != NO_COLUMN) &&
        !(inspection->reading->columns[ROLE_TEXT] && inspection->reading->columns[ROLE_LABEL]))
        return note_add(inspection->notes, error,
                        "%s: the strings are in column \"%.60s\" and the labels in \"%.60s\"",
                        inspection->name, sample_cell(header, layout->columns[ROLE_TEXT]).text,
                        sample_cell(header, layout->columns[ROLE_LABEL]).text);
    return CTL_OK;
}
