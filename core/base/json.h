/* Small helpers over jansson. */
#pragma once

#include "base/buffer.h"

#include <jansson.h>

/* Writes indented JSON and a newline, and frees the value. NULL means that memory ran out. */
void json_write(buffer *out, json_t *value);
/* The same on one line. */
void json_write_line(buffer *out, json_t *value);

/* These take over both arguments and return the container; or free both and return NULL if either
 * is NULL or memory runs out. A value can thus be built in a loop and checked once. */
json_t *json_with_item(json_t *array, json_t *item);
json_t *json_with_key(json_t *object, const char *key, json_t *value);

/* The buffer's text as a JSON string, or NULL. Frees the buffer. */
json_t *json_from_buffer(buffer *text);

/* json_unpack, failing with CTL_BAD_INPUT and jansson's account of what is wrong. */
ctl_status json_read(json_t *value, ctl_error *error, const char *format, ...);

static inline json_t *json_with_count(json_t *object, const char *key, size_t count) {
    return json_with_key(object, key, json_integer((json_int_t)count));
}

/* A string for a path, which need not be UTF-8: what cannot be printed becomes '?'. */
json_t *json_printable(const char *text);

/* A member of an object, or "" and 0 if it is missing. */
static inline const char *json_text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static inline double json_number_at(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}
