/* What the user says about a file of examples, and the notes that reading it gives back. */
#pragma once

#include "base/string_set.h"
#include "base/word.h"

typedef enum role { ROLE_TEXT, ROLE_LABEL, ROLE_WEIGHT, ROLE_COUNT } role;
typedef enum heading { HEADER_UNSAID, HEADER_YES, HEADER_NO } heading;

/* How a line is cut into cells. The separator ' ' without quoting is the `lines` format. */
typedef struct dialect {
    char separator; /* 0: not known */
    bool quoting;
} dialect;

/* Borrows the strings that it was parsed from. */
typedef struct reading {
    const char *encoding; /* NULL: UTF-8 */
    dialect dialect;
    const char *columns[ROLE_COUNT]; /* a name, a number from 1, or NULL */
    heading header;
    bool has_classes;
} reading;

extern const char *const column_flags[ROLE_COUNT];

ctl_status reading_parse(const char *const *options, reading *reading, ctl_error *error);
/* The "LABEL=FILE" of a class option; NULL for any other option. */
const char *reading_class(const char *option);
/* The number that a column option holds; 0 if it holds a name or is NULL. */
size_t reading_column_number(const char *column);

/* The arguments of a "%.*s" that shows the start of a word in a message. */
#define SHOWN(word) ((word).bytes < 60 ? (int)(word).bytes : 60), (word).text

ctl_status note_add(string_set *notes, ctl_error *error, const char *format, ...) CTL_PRINTF(3);
/* Writes each note in one call. `writer` may be NULL. */
void notes_write(const string_set *notes, const ctl_writer *writer);
