/* Splits plain lines with memchr, and leaves those with a quoted cell to libcsv. */
#include "data/records.h"

#include "base/file.h"
#include "data/scan.h"

enum { PARSER_BLOCK = 64 << 10 };

ctl_status records_open(records *records, const char *path, const char *encoding,
                        ctl_error *error) {
    *records = (struct records){0};
    return lines_open(&records->lines, path, encoding, error);
}

void records_close(records *records) {
    lines_close(&records->lines);
    csv_free(&records->parser);
    buffer_free(&records->unquoted);
    free(records->cells.at);
}

static ctl_status next_line(records *records, ctl_word *line, ctl_error *error) {
    line->text = NULL;
    if (records->last_line && records->lines.number == records->last_line)
        return CTL_OK;
    for (;;) {
        TRY(lines_take(&records->lines, line, error));
        if (line->text || records->lines.ended || records->last_line)
            return CTL_OK;
        TRY(lines_fill(&records->lines, error));
    }
}

static inline bool add_cell(records *records, ctl_word line, const char *from, const char *to) {
    size_t bytes = (size_t)(to - from);
    return VEC_PUSH(records->cells, line.bytes == line.chars ? (ctl_word){from, bytes, bytes}
                                                             : ctl_word_of(from, bytes));
}

static bool split(records *records, ctl_word line, char separator) {
    const char *from = line.text;
    const char *end = from + line.bytes;
    for (const char *to = NULL; (to = memchr(from, separator, (size_t)(end - from))); from = to + 1)
        if (!add_cell(records, line, from, to))
            return false;
    return add_cell(records, line, from, end);
}

/* The gap is a tab or, in a line with none, a space. */
static bool split_at_gap(records *records, ctl_word line) {
    const char *from = line.text;
    const char *end = from + line.bytes;
    while (!records->label_first && end > from && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    size_t bytes = (size_t)(end - from);
    if (memchr(from, '\t', bytes))
        return split(records, line, '\t');
    const char *gap = records->label_first ? memchr(from, ' ', bytes) : memrchr(from, ' ', bytes);
    return (!gap || add_cell(records, line, from, gap)) &&
           add_cell(records, line, gap ? gap + 1 : from, end);
}

static bool has_quoted_cell(ctl_word line, char separator) {
    const char *quote = memchr(line.text, '"', line.bytes);
    return quote &&
           (quote == line.text || memmem(line.text, line.bytes, (char[]){separator, '"'}, 2));
}

static void on_cell(void *text, size_t bytes, void *user) {
    records *records = user;
    buffer_add(&records->unquoted, text, bytes);
    buffer_add(&records->unquoted, "", 1);
}

static void on_record(int ending, void *user) {
    (void)ending;
    ((records *)user)->complete = true;
}

static int is_never(unsigned char byte) {
    (void)byte;
    return 0;
}

static int is_newline(unsigned char byte) {
    return byte == '\n';
}

static void start_parser(records *records) {
    struct csv_parser *parser = &records->parser;
    csv_free(parser);
    csv_init(parser, CSV_STRICT);
    csv_set_delim(parser, (unsigned char)records->dialect.separator);
    csv_set_space_func(parser, is_never); /* spaces are data */
    csv_set_term_func(parser, is_newline);
    csv_set_blk_size(parser, PARSER_BLOCK);
}

static bool feed(records *records, const char *text, size_t bytes) {
    return csv_parse(&records->parser, text, bytes, on_cell, on_record, records) == bytes;
}

static ctl_status fail_quote(const records *records, const char *cause, ctl_error *error) {
    return FAIL(error, CTL_BAD_INPUT, "%s:%zu: %s", file_name(records->lines.path), records->line,
                cause);
}

static ctl_status parse_quoted(records *records, ctl_word line, ctl_error *error) {
    /* After a whole record the parser is ready for the next. */
    if (!records->complete || (char)csv_get_delim(&records->parser) != records->dialect.separator)
        start_parser(records);
    records->complete = false;
    buffer_truncate(&records->unquoted, 0);
    for (size_t bytes = 0; !records->complete;) {
        if (!line.text || (bytes += line.bytes + 1) > WORD_LIMIT)
            return fail_quote(records, "a quote is opened and never closed", error);
        if (!feed(records, line.text, line.bytes) || !feed(records, "\n", 1)) {
            TRY(allocated(csv_error(&records->parser) == CSV_EPARSE, error));
            return fail_quote(records,
                              "a quote is out of place: in CSV a cell that holds one is "
                              "put in quotes, and its own are doubled",
                              error);
        }
        if (!records->complete)
            TRY(next_line(records, &line, error));
    }
    TRY(allocated(!records->unquoted.failed, error));
    const char *cell = buffer_text(&records->unquoted);
    for (const char *end = cell + records->unquoted.bytes.count; cell < end;
         cell += strlen(cell) + 1)
        TRY(allocated(VEC_PUSH(records->cells, word_of_string(cell)), error));
    return CTL_OK;
}

__attribute__((noinline)) static ctl_status take_any(records *records, ctl_error *error) {
    ctl_word line;
    records->cells.count = 0;
    TRY(next_line(records, &line, error));
    if (!line.text)
        return CTL_OK;
    records->line = records->lines.number;
    dialect dialect = records->dialect;
    if (dialect.quoting && has_quoted_cell(line, dialect.separator))
        return parse_quoted(records, line, error);
    return allocated(dialect_is_lines(dialect) ? split_at_gap(records, line)
                                               : split(records, line, dialect.separator),
                     error);
}

/* Takes the next line if it is of the commonest kind: short, ASCII, and two cells with no quote.
 * One scan then finds both the separator and the end. */
static bool take_pair(records *records) {
    lines *lines = &records->lines;
    if (!lines->plain || records->last_line || records->cells.capacity < 2)
        return false;
    const char *text = lines->block.at + lines->start;
    size_t left = lines->block.count - lines->start;
    char separator = records->dialect.separator;
    if (dialect_is_lines(records->dialect))
        separator = '\t';
    uint64_t ends = scan_for(text, left, lines->ending);
    uint64_t inside = (ends - 1) & ~ends;
    uint64_t cuts = scan_for(text, left, separator) & inside;
    if (!ends || !cuts || (cuts & (cuts - 1)) ||
        (records->dialect.quoting && (scan_for(text, left, '"') & inside)))
        return false;
    size_t cut = (size_t)__builtin_ctzll(cuts);
    size_t end = (size_t)__builtin_ctzll(ends);
    bool crlf = text[end - 1] == '\r';
    if ((unsigned char)text[end - 1 - (crlf && end > 1)] <= ' ')
        return false;
    size_t rest = end - crlf - cut - 1;
    records->cells.at[0] = (ctl_word){text, cut, cut};
    records->cells.at[1] = (ctl_word){text + cut + 1, rest, rest};
    records->cells.count = 2;
    records->line = ++lines->number;
    lines->scanned = lines->start += end + 1;
    lines->crlf = crlf;
    lines->unended = false;
    return true;
}

ctl_status records_next(records *records, ctl_error *error) {
    return take_pair(records) ? CTL_OK : take_any(records, error);
}
