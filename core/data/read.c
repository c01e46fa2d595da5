/* Turns records into examples, and refuses those that do not fit the file's layout. */
#include "data/read.h"

#include "base/file.h"
#include "base/number.h"

enum { FEWEST_TO_DOUBT = 3, FEWEST_TO_REFUSE = 8 }; /* rows */

/* One file being read. */
typedef struct pass {
    const reader *reader;
    records *records;
    inspection inspection;
    size_t count;
    size_t first_spelling, first_line; /* of the first example */
    size_t spaced, quoted;             /* strings with a space by the separator, and in quotes */
    buffer room;
} pass;

static inline bool is_blank(const records *records, size_t from) {
    for (size_t i = from; i < records->cells.count; i++)
        if (cell_trim(records->cells.at[i]).bytes)
            return false;
    return true;
}

/* As in files that were joined end to end. */
static bool repeats_header(const records *records, const sample_row *header) {
    if (!header || records->cells.count < header->width)
        return false;
    for (size_t i = header->width; i-- > 0;) {
        ctl_word cell = cell_trim(records->cells.at[i]);
        size_t mark = bom_size(cell.text, cell.bytes);
        if (!word_equal((ctl_word){cell.text + mark, cell.bytes - mark}, header->cells[i]))
            return false;
    }
    return true;
}

static ctl_status fail_misfit(const pass *pass, ctl_error *error) {
    const records *records = pass->records;
    dialect dialect = records->dialect;
    size_t width = pass->inspection.layout.width;
    if (dialect_is_lines(dialect) && records->cells.count == 1)
        return FAIL(error, CTL_BAD_INPUT,
                    "expected a string, a space or a tab, and a label; "
                    "--separator names another separator, and --class reads bare strings");
    char quoted[] = {'\'', dialect.separator, '\'', 0};
    bool tabs = dialect.separator == '\t' || dialect_is_lines(dialect);
    return FAIL(error, CTL_BAD_INPUT, "expected %zu columns separated by %s, but found %zu%s",
                width, tabs ? "tabs" : quoted, records->cells.count,
                dialect.quoting && records->cells.count > width
                    ? "; a string that holds the separator needs quotes"
                    : "");
}

static ctl_status read_weight(pass *pass, ctl_word cell, double *weight, ctl_error *error) {
    cell = cell_trim(cell);
    buffer_truncate(&pass->room, 0);
    buffer_add(&pass->room, cell.text, cell.bytes);
    TRY(allocated(!pass->room.failed, error));
    ctl_status status = number_parse(buffer_text(&pass->room), weight, error);
    if (status == CTL_OK && *weight < 0)
        status = FAIL(error, CTL_BAD_INPUT, "it is negative");
    return status ? FAIL_AT(error, status, "the weight") : CTL_OK;
}

static inline ctl_status emit(pass *pass, row *row, ctl_error *error) {
    const reader *reader = pass->reader;
    TRY(spellings_count(reader->spellings, row->label, 1, &row->spelling, error));
    row->label = reader->spellings->each.at[row->spelling].name;
    if (!row->label.bytes)
        return FAIL(error, CTL_BAD_INPUT, "the label is empty");
    if (!pass->count++) {
        pass->first_spelling = row->spelling;
        pass->first_line = row->line;
    }
    return reader->visit(reader->user, row, error);
}

static ctl_status take_record(pass *pass, ctl_error *error) {
    const records *records = pass->records;
    const layout *layout = &pass->inspection.layout;
    const ctl_word *cells = records->cells.at;
    const size_t *columns = layout->columns;
    size_t count = records->cells.count;
    bool labelled = columns[ROLE_LABEL] < count && cells[columns[ROLE_LABEL]].bytes &&
                    *cells[columns[ROLE_LABEL]].text > ' ';
    if (records->line < layout->first_line || (!labelled && is_blank(records, 0)))
        return CTL_OK;
    if (repeats_header(records, layout->header))
        return note_add(pass->reader->notes, error, "%s: rows that repeat the header are skipped",
                        pass->inspection.name);
    bool weighted = columns[ROLE_WEIGHT] != NO_COLUMN;
    if (columns[ROLE_TEXT] >= count || columns[ROLE_LABEL] >= count ||
        (weighted && columns[ROLE_WEIGHT] >= count) || !is_blank(records, layout->width))
        return fail_misfit(pass, error);
    row row = {cells[columns[ROLE_TEXT]], cells[columns[ROLE_LABEL]], 0, 1, records->line};
    if (weighted)
        TRY(read_weight(pass, cells[columns[ROLE_WEIGHT]], &row.weight, error));
    if (row.word.bytes) {
        char last = row.word.text[row.word.bytes - 1];
        pass->spaced += *row.word.text == ' ' || last == ' ';
        pass->quoted += *row.word.text == '"' && last == '"';
    }
    return emit(pass, &row, error);
}

/* A first row with a label of its own may be a header that has no usual name. */
static ctl_status doubt_first_row(const pass *pass, ctl_error *error) {
    const inspection *inspection = &pass->inspection;
    const spellings *spellings = pass->reader->spellings;
    const spelling *first = &spellings->each.at[pass->first_spelling];
    size_t id = 0;
    if (inspection->layout.header || inspection->reading->header != HEADER_UNSAID ||
        is_sign(first->name) || pass->count < FEWEST_TO_DOUBT ||
        (inspection->known && string_set_find(inspection->known, first->name, &id)))
        return CTL_OK;
    size_t rows = 0;
    size_t rare = 0;
    for (size_t i = 0; i < spellings->each.count; i++) {
        rows += spellings->each.at[i].group == first->group ? spellings->each.at[i].rows : 0;
        rare += spellings->each.at[i].rows == 1;
    }
    if (rows > 1)
        return CTL_OK;
    if (rare == 1 && pass->count >= FEWEST_TO_REFUSE)
        return FAIL(error, CTL_BAD_INPUT,
                    "%s:%zu: \"%.*s\" is the only label that appears just once, so "
                    "this row may be a header; say which with --header or --no-header",
                    inspection->name, pass->first_line, SHOWN(first->name));
    return note_add(inspection->notes, error,
                    "%s:%zu: read as an example, though no other row has the "
                    "label \"%.*s\"; --header skips it",
                    inspection->name, pass->first_line, SHOWN(first->name));
}

/* What only the whole file can show. `labels` counts those that it brought. */
static ctl_status review(const pass *pass, size_t labels, ctl_error *error) {
    const inspection *inspection = &pass->inspection;
    bool guessed = !inspection->reading->columns[ROLE_LABEL] &&
                   !inspection->reading->columns[ROLE_TEXT] && !inspection->layout.header &&
                   !inspection->known;
    if (pass->count >= FEWEST_TO_REFUSE && labels > pass->count - pass->count / 10 - 1 && guessed)
        return FAIL(error, CTL_BAD_INPUT,
                    "%s: %zu rows have %zu different labels, so they may be cut in the wrong "
                    "place; give --separator or --label-column",
                    inspection->name, pass->count, labels);
    if (labels == 1 && pass->count > 1 && inspection->layout.columns[ROLE_LABEL] == 0 && guessed &&
        !is_sign(pass->reader->spellings->each.at[pass->first_spelling].name))
        return FAIL(error, CTL_BAD_INPUT,
                    "%s: the first column never changes and the last hardly repeats, so "
                    "neither looks like labels; give --separator or --label-column",
                    inspection->name);
    if (2 * pass->spaced > pass->count)
        TRY(note_add(inspection->notes, error,
                     "%s: most strings begin or end with a space, which is "
                     "kept as part of the string",
                     inspection->name));
    if (pass->quoted && !pass->records->dialect.quoting)
        TRY(note_add(inspection->notes, error,
                     "%s: quotes around strings are kept; --format csv with "
                     "--separator removes them",
                     inspection->name));
    return doubt_first_row(pass, error);
}

static ctl_status locate(const pass *pass, ctl_error *error) {
    return FAIL_AT(error, error->status, "%s:%zu", file_name(pass->records->lines.path),
                   pass->records->line);
}

static ctl_status pass_table(pass *pass, ctl_error *error) {
    records *records = pass->records;
    const string_set *groups = &pass->reader->spellings->groups;
    size_t labels = groups->words.count;
    records->last_line = SAMPLE_LINES;
    TRY(lines_look_ahead(&records->lines, SAMPLE_LINES, error));
    TRY(choose_dialect(&pass->inspection, records, error));
    TRY(find_header(&pass->inspection, error));
    TRY(choose_columns(&pass->inspection, records, error));
    records->last_line = 0;
    for (;;) {
        TRY(records_next(records, error));
        if (!records->cells.count)
            return pass->count ? review(pass, groups->words.count - labels, error) : CTL_OK;
        if (take_record(pass, error) != CTL_OK)
            return locate(pass, error);
    }
}

ctl_status read_table(const reader *reader, const reading *reading, records *records,
                      layout *layout, size_t *count, ctl_error *error) {
    pass pass = {
        reader, records, {reading, reader->known, file_name(records->lines.path), reader->notes}};
    ctl_status status = pass_table(&pass, error);
    *layout = pass.inspection.layout;
    layout->header = NULL;
    *count = pass.count;
    arena_free(&pass.inspection.arena);
    buffer_free(&pass.room);
    return status;
}

/* Each line of a class file is a string as it stands. */
static ctl_status pass_class(pass *pass, const reading *reading, ctl_word label, ctl_error *error) {
    records *records = pass->records;
    TRY(word_make(label.text, label.bytes, &pass->room, &label, error));
    for (;;) {
        TRY(records_next(records, error));
        if (!records->cells.count)
            return CTL_OK;
        row row = {records->cells.at[0], label, 0, 1, records->line};
        if (row.line == 1 && reading->header == HEADER_YES)
            continue;
        if (!row.word.bytes)
            TRY(note_add(pass->reader->notes, error, "%s: empty lines are skipped",
                         file_name(records->lines.path)));
        else if (emit(pass, &row, error) != CTL_OK)
            return locate(pass, error);
    }
}

/* `label` has no text unless this is a class file. */
static ctl_status read_file(const reader *reader, const reading *reading, const char *path,
                            ctl_word label, ctl_error *error) {
    if (reader->begin)
        TRY(reader->begin(reader->user, file_name(path), error));
    records records;
    pass pass = {reader, &records};
    ctl_status status = records_open(&records, path, reading->encoding, error);
    if (status == CTL_OK)
        status = label.text ? pass_class(&pass, reading, label, error)
                            : read_table(reader, reading, &records, &pass.inspection.layout,
                                         &pass.count, error);
    records_close(&records);
    buffer_free(&pass.room);
    if (status == CTL_OK && !pass.count)
        return FAIL(error, CTL_BAD_INPUT, "%s: no examples", file_name(path));
    return status;
}

ctl_status read_examples(const reader *reader, const char *path, const char *const *options,
                         ctl_error *error) {
    reading reading;
    TRY(reading_parse(options, &reading, error));
    if (path)
        TRY(read_file(reader, &reading, path, (ctl_word){0}, error));
    else if (!reading.has_classes)
        return FAIL(error, CTL_BAD_ARGUMENT, "give a file of examples, or --class LABEL=FILE");
    else if (reading.dialect.separator || reading.dialect.quoting || reading.columns[ROLE_TEXT] ||
             reading.columns[ROLE_LABEL] || reading.columns[ROLE_WEIGHT])
        return FAIL(error, CTL_BAD_ARGUMENT,
                    "a --class file has one string a line, and no columns");
    for (; options && *options; options++) {
        const char *label = reading_class(*options);
        const char *file = label ? strchr(label, '=') : NULL;
        if (file)
            TRY(read_file(reader, &reading, file + 1, ctl_word_of(label, (size_t)(file - label)),
                          error));
    }
    return CTL_OK;
}
