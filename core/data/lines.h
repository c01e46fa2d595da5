/* Reads a file line by line in constant memory, giving each line as a word. Drops a byte order mark
 * and takes LF or CRLF; the last line needs neither. */
#pragma once

#include "base/word.h"

typedef struct lines {
    const char *path;
    size_t number; /* of the line last returned */
    int descriptor;
    VEC(char) block;
    size_t start;   /* of the next line in the block */
    size_t scanned; /* no line ends between start and here */
    bool plain;     /* the whole block is ASCII */
    bool ended;
    buffer room;
} lines;

/* Call lines_close whatever this returns. */
ctl_status lines_open(lines *lines, const char *path, ctl_error *error);
void lines_close(lines *lines);

/* Reads more input, which may wait. Call it until lines->ended, taking the lines in between. */
ctl_status lines_fill(lines *lines, ctl_error *error);
/* The next line of what has been read, valid until the next call; line->text is NULL if none. */
ctl_status lines_take(lines *lines, ctl_word *line, ctl_error *error);
/* Puts the file and the current line before the error's message. */
ctl_status lines_locate(const lines *lines, ctl_error *error);
