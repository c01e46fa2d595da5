/* Paths as text: `S[1]% -> NOT -> HAS[2,0]%`. ROOT, ANY and a final NOT are left out, and the empty
 * path is written as ANY. The vocabulary gives those their names. */
#pragma once

#include "model/model.h"

/* Writes a test, without any NOT above it. */
void notation_write_step(buffer *out, const step *step);
void notation_write(buffer *out, path path, const vocabulary *vocabulary);
void notation_write_label(buffer *out, const ctl_model *model, size_t label);

/* A place in a NUL-terminated word. */
typedef struct scanner {
    const char *at;
    arena *arena; /* for what is read */
    ctl_error *error;
} scanner;

/* Skips blanks, then takes `token` if it is next. */
bool scan_token(scanner *scanner, const char *token);
/* Reads text as word_write writes it; unquoted text ends at a blank or a character of `stops`. */
ctl_status scan_text(scanner *scanner, const char *stops, ctl_word *text);
/* Reads a path, and stops before whatever follows it. */
ctl_status scan_path(scanner *scanner, const vocabulary *vocabulary, path *path);
/* Fails with "expected WHAT", quoting what stands there instead. */
ctl_status scan_expected(const scanner *scanner, const char *what);
