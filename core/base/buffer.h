/* Building text. Running out of memory is remembered, so writers check once, at the end. A zeroed
 * buffer is empty. */
#pragma once

#include "base/error.h"
#include "base/vec.h"

typedef struct buffer {
    VEC(char) bytes;
    bool failed;
} buffer;

void buffer_add(buffer *buffer, const char *bytes, size_t count);
void buffer_puts(buffer *buffer, const char *string);
void buffer_printf(buffer *buffer, const char *format, ...) CTL_PRINTF(2);
void buffer_vprintf(buffer *buffer, const char *format, va_list args);
void buffer_repeat(buffer *buffer, char byte, size_t count);
/* "1 rule", "2 rules". */
void buffer_count(buffer *buffer, size_t count, const char *noun);

/* The text so far, NUL-terminated, valid until the next write. */
const char *buffer_text(const buffer *buffer);
void buffer_truncate(buffer *buffer, size_t count);
void buffer_free(buffer *buffer);
/* Frees `part`, a helper of `buffer`, which inherits its failure. */
void buffer_release(buffer *buffer, struct buffer *part);

/* Hands the text to the caller if `status` is CTL_OK and nothing failed. Empties the buffer. */
ctl_status buffer_finish(buffer *buffer, ctl_status status, char **text, ctl_error *error);

/* Adds a short word and a line break. It is inline because `predict` does little else. */
static inline void buffer_add_line(buffer *buffer, ctl_word word) {
    if (buffer->failed || !VEC_RESERVE(buffer->bytes, word.bytes + 2)) {
        buffer->failed = true;
        return;
    }
    char *end = buffer->bytes.at + buffer->bytes.count;
    buffer->bytes.count += word.bytes + 1;
    if (word.bytes == 1)
        *end = *word.text;
    else
        memcpy(end, word.text, word.bytes);
    memcpy(end + word.bytes, "\n", 2);
}
