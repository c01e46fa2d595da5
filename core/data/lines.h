/* Reads a file line by line in constant memory, giving each line as a word. Drops a byte order mark
 * and takes LF, CRLF, or CR throughout; the last line needs none. */
#pragma once

#include "base/word.h"

#include <iconv.h>

typedef struct lines {
    const char *path;
    size_t number; /* of the line last returned */
    int descriptor;
    VEC(char) block; /* SCAN_BYTES more can be read after its end */
    size_t start;    /* of the next line in the block */
    size_t scanned;  /* no line ends between start and here */
    bool plain;      /* the whole block is ASCII */
    bool ended;
    char ending;  /* the byte that ends a line */
    bool crlf;    /* the last line that had an ending had CRLF */
    bool unended; /* the line last returned had no ending */
    const char *encoding;
    iconv_t decoder; /* NULL for UTF-8 */
    VEC(char) raw;   /* bytes not yet decoded */
    bool stuck;      /* they begin with a bad one */
    ctl_word suffix; /* bytes to read as though the file ended with them */
    buffer room;
} lines;

/* `encoding` is NULL for UTF-8. Call lines_close whatever this returns. */
ctl_status lines_open(lines *lines, const char *path, const char *encoding, ctl_error *error);
void lines_close(lines *lines);

/* Reads more input, which may wait. Call it until lines->ended, taking the lines in between. */
ctl_status lines_fill(lines *lines, ctl_error *error);
/* The next line of what has been read, valid until the next call; line->text is NULL if none. */
ctl_status lines_take(lines *lines, ctl_word *line, ctl_error *error);
/* A quicker way to take up to `most` lines, valid until the next fill. It gives only whole lines of
 * a block that is all ASCII, and leaves the rest to lines_take. */
size_t lines_take_plain(lines *lines, ctl_word *words, size_t most);
/* Reads ahead, before any line is taken, until `count` lines are held, or the whole file, or the
 * limit of one line. Until the next fill, lines_rewind goes back to the first. */
ctl_status lines_look_ahead(lines *lines, size_t count, ctl_error *error);
void lines_rewind(lines *lines);
