/* Turning bytes into words, and comparing and printing words. */
#pragma once

#include "base/buffer.h"

enum { WORD_LIMIT = 16 << 20 }; /* bytes */

/* Whether every byte is ASCII and none is NUL: such text is a word as it stands. */
bool is_plain_ascii(const char *text, size_t bytes);

/* Checks the bytes and brings them to NFC. The word borrows the bytes or `room`. */
ctl_status word_make(const char *text, size_t bytes, buffer *room, ctl_word *word,
                     ctl_error *error);

static inline ctl_word word_of_string(const char *string) {
    return ctl_word_of(string, strlen(string));
}

/* Byte order. A plain loop, because words mostly differ at once. */
static inline int word_compare(ctl_word a, ctl_word b) {
    for (size_t i = 0; i < a.bytes && i < b.bytes; i++)
        if (a.text[i] != b.text[i])
            return (unsigned char)a.text[i] - (unsigned char)b.text[i];
    return (a.bytes > b.bytes) - (a.bytes < b.bytes);
}

/* The same, as qsort wants it. */
int word_order(const void *a, const void *b);

static inline bool word_equal(ctl_word a, ctl_word b) {
    return a.bytes == b.bytes && word_compare(a, b) == 0;
}

/* The code point that starts at text. */
int32_t word_code(const char *text);

/* Writes the word in double quotes. Quotes, backslashes and characters that a terminal would obey
 * or hide are escaped, as \", \\, \t, \n, \r and \u{hex}. */
void word_quote(buffer *out, ctl_word word);
/* Writes the word bare if it is not empty and holds only letters, digits and the ASCII characters
 * of `also`; otherwise in quotes. */
void word_write(buffer *out, ctl_word word, const char *also);
/* Writes the word bare unless it holds a character that a terminal would obey or hide. */
void word_show(buffer *out, ctl_word word);
/* The columns that text takes on a terminal. */
size_t word_width(ctl_word word);
