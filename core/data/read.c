/* The paper's format: a string, a space or a tab, and a label on each line. */
#include "data/read.h"

#include "base/file.h"
#include "data/data.h"
#include "data/lines.h"

static bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

/* The label follows the last tab or, with none, the last space. */
static ctl_status split(ctl_word line, row *row, ctl_error *error) {
    const char *gap = memrchr(line.text, '\t', line.bytes);
    gap = gap ? gap : memrchr(line.text, ' ', line.bytes);
    if (!gap)
        return FAIL(error, CTL_BAD_INPUT, "expected a string, a space or a tab, and a label");
    size_t before = (size_t)(gap - line.text);
    row->word = ctl_word_of(line.text, before);
    row->label = ctl_word_of(gap + 1, line.bytes - before - 1);
    if (word_equal(row->label, word_of_string("\u2212")))
        row->label = word_of_string("-");
    return CTL_OK;
}

static ctl_status visit_lines(lines *lines, row_visitor *visit, void *user, ctl_error *error) {
    size_t count = 0;
    for (ctl_word line = {0}; line.text || !lines->ended;) {
        if (!line.text)
            TRY(lines_fill(lines, error));
        TRY(lines_take(lines, &line, error));
        while (line.text && line.bytes && is_blank(line.text[line.bytes - 1]))
            line.bytes--;
        if (!line.text || !line.bytes)
            continue;
        row row = {.weight = 1, .line = lines->number};
        if (split(line, &row, error) != CTL_OK || visit(user, &row, error) != CTL_OK)
            return lines_locate(lines, error);
        count++;
    }
    return count ? CTL_OK : FAIL(error, CTL_BAD_INPUT, "%s: no examples", file_name(lines->path));
}

ctl_status read_examples(const char *path, row_visitor *visit, void *user, ctl_error *error) {
    lines lines;
    ctl_status status = lines_open(&lines, path, error);
    if (status == CTL_OK)
        status = visit_lines(&lines, visit, user, error);
    lines_close(&lines);
    return status;
}

static ctl_status store(void *data, const row *row, ctl_error *error) {
    return data_add(data, row->word, row->label, row->weight, row->line, error);
}

ctl_status ctl_data_read(ctl_data *data, const char *path, ctl_error *error) {
    TRY(data_begin_source(data, file_name(path), error));
    return read_examples(path, store, data, error);
}
