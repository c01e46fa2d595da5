/* Parses the reading options, and keeps notes. */
#include "data/reading.h"

#include "base/names.h"

#include <stdio.h>

typedef enum key {
    KEY_ENCODING = ROLE_COUNT,
    KEY_FORMAT,
    KEY_SEPARATOR,
    KEY_HEADER,
    KEY_CLASS,
    KEY_COUNT
} key;

static const char *const keys[KEY_COUNT] = {"text_column", "label_column", "weight_column",
                                            "encoding",    "format",       "separator",
                                            "header",      "class"};
const char *const column_flags[ROLE_COUNT] = {"--text-column", "--label-column", "--weight-column"};

/* KEY_COUNT for an unknown key. */
static size_t find_key(const char *option, char name[static 64]) {
    snprintf(name, 64, "%.*s", (int)strcspn(option, "="), option);
    size_t key = 0;
    while (key < KEY_COUNT && !name_equal(name, keys[key]))
        key++;
    return key;
}

const char *reading_class(const char *option) {
    char name[64];
    return find_key(option, name) == KEY_CLASS ? strchr(option, '=') + 1 : NULL;
}

size_t reading_column_number(const char *column) {
    return column && !column[strspn(column, "0123456789")] ? strtoul(column, NULL, 10) : 0;
}

static ctl_status take_option(const char *option, const char **values, ctl_error *error) {
    char name[64];
    size_t key = find_key(option, name);
    if (key == KEY_COUNT) {
        suggestion suggestion = {name};
        for (size_t i = 0; i < KEY_COUNT; i++)
            suggestion_offer(&suggestion, keys[i]);
        return fail_unknown(&suggestion, "reading option", CTL_BAD_ARGUMENT, error);
    }
    const char *value = strchr(option, '=');
    if (!value || !*++value)
        return FAIL(error, CTL_BAD_ARGUMENT, "the reading option '%s' needs a value", name);
    const char *file = strchr(value, '=');
    if (key == KEY_CLASS && (!file || file == value || !file[1]))
        return FAIL(error, CTL_BAD_ARGUMENT, "--class needs LABEL=FILE, not '%s'", value);
    if (key < ROLE_COUNT && strcmp(value, "0") == 0)
        return FAIL(error, CTL_BAD_ARGUMENT, "%s counts columns from 1", column_flags[key]);
    values[key] = value;
    return CTL_OK;
}

static ctl_status parse_dialect(const char *format, const char *separator, dialect *dialect,
                                ctl_error *error) {
    if (separator && (name_equal(separator, "tab") || strcmp(separator, "\\t") == 0))
        separator = "\t";
    if (separator && (separator[1] || *separator & 0x80 || strchr("\"\r\n", *separator)))
        return FAIL(error, CTL_BAD_ARGUMENT,
                    "--separator needs 'tab' or one ASCII character other than a quote, not '%s'",
                    separator);
    if (separator)
        *dialect = (struct dialect){*separator, !strchr(" \t", *separator)};
    if (!format)
        return CTL_OK;
    dialect->quoting = name_equal(format, "csv");
    if (dialect->quoting)
        return CTL_OK;
    if (!name_equal(format, "tsv") && !name_equal(format, "lines"))
        return FAIL(error, CTL_BAD_ARGUMENT, "--format is tsv, csv or lines, not '%s'", format);
    dialect->separator = name_equal(format, "tsv") ? '\t' : ' ';
    if (separator && *separator != dialect->separator)
        return FAIL(error, CTL_BAD_ARGUMENT, "--format %s has its own separator", format);
    return CTL_OK;
}

ctl_status reading_parse(const char *const *options, reading *reading, ctl_error *error) {
    const char *values[KEY_COUNT] = {0};
    for (; options && *options; options++)
        TRY(take_option(*options, values, error));
    *reading = (struct reading){values[KEY_ENCODING], .has_classes = values[KEY_CLASS]};
    memcpy(reading->columns, values, sizeof reading->columns);
    const char *header = values[KEY_HEADER];
    if (header && !name_equal(header, "yes") && !name_equal(header, "no"))
        return FAIL(error, CTL_BAD_ARGUMENT, "header is yes or no, not '%s'", header);
    if (header)
        reading->header = name_equal(header, "yes") ? HEADER_YES : HEADER_NO;
    return parse_dialect(values[KEY_FORMAT], values[KEY_SEPARATOR], &reading->dialect, error);
}

ctl_status note_add(string_set *notes, ctl_error *error, const char *format, ...) {
    ctl_error note; /* for its care with users' text */
    va_list args;
    va_start(args, format);
    error_set_list(&note, CTL_OK, format, args);
    va_end(args);
    size_t id = 0;
    return allocated(string_set_add(notes, word_of_string(note.message), &id), error);
}

void notes_write(const string_set *notes, const ctl_writer *writer) {
    for (size_t i = 0; writer && i < notes->words.count; i++)
        writer->write(writer->user, notes->words.at[i].text, notes->words.at[i].bytes);
}
