/* Strings that cross the API in one piece, with a NUL between each two. */
#pragma once

#include "base/arena.h"
#include "base/word.h"

typedef struct texts {
    const char *next, *end;
    size_t taken, count;
    bool plain; /* all are ASCII */
    buffer room;
} texts;

texts texts_of(const char *bytes, size_t size, size_t count);
/* The next word, which borrows the bytes or is in the arena. A failure names the string. */
ctl_status texts_take(texts *texts, arena *arena, ctl_word *word, ctl_error *error);
void texts_free(texts *texts);
