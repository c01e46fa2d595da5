/* Appends to a buffer, keeping a NUL after its bytes. */
#include "base/buffer.h"

#include <stdio.h>

static char *extend(buffer *buffer, size_t count) {
    if (buffer->failed || !VEC_RESERVE(buffer->bytes, count + 1)) {
        buffer->failed = true;
        return NULL;
    }
    char *room = buffer->bytes.at + buffer->bytes.count;
    buffer->bytes.count += count;
    room[count] = '\0';
    return room;
}

void buffer_add(buffer *buffer, const char *bytes, size_t count) {
    char *room = extend(buffer, count);
    if (room && count)
        memcpy(room, bytes, count);
}

void buffer_puts(buffer *buffer, const char *string) {
    buffer_add(buffer, string, strlen(string));
}

void buffer_vprintf(buffer *buffer, const char *format, va_list args) {
    va_list again;
    va_copy(again, args);
    int count = vsnprintf(NULL, 0, format, args);
    buffer->failed |= count < 0;
    char *room = extend(buffer, (size_t)count);
    if (room)
        vsnprintf(room, (size_t)count + 1, format, again);
    va_end(again);
}

void buffer_printf(buffer *buffer, const char *format, ...) {
    va_list args;
    va_start(args, format);
    buffer_vprintf(buffer, format, args);
    va_end(args);
}

void buffer_repeat(buffer *buffer, char byte, size_t count) {
    char *room = extend(buffer, count);
    if (room)
        memset(room, byte, count);
}

void buffer_count(buffer *buffer, size_t count, const char *noun) {
    buffer_printf(buffer, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

const char *buffer_text(const buffer *buffer) {
    return buffer->bytes.at ? buffer->bytes.at : "";
}

void buffer_truncate(buffer *buffer, size_t count) {
    if (count < buffer->bytes.count) {
        buffer->bytes.count = count;
        buffer->bytes.at[count] = '\0';
    }
}

void buffer_free(buffer *buffer) {
    free(buffer->bytes.at);
    *buffer = (struct buffer){0};
}

void buffer_release(buffer *buffer, struct buffer *part) {
    buffer->failed |= part->failed;
    buffer_free(part);
}

ctl_status buffer_finish(buffer *buffer, ctl_status status, char **text, ctl_error *error) {
    *text = NULL;
    if (status == CTL_OK)
        status = allocated(extend(buffer, 0), error);
    if (status == CTL_OK) {
        *text = buffer->bytes.at;
        buffer->bytes.at = NULL;
    }
    buffer_free(buffer);
    return status;
}

void ctl_free(void *text) {
    free(text);
}
