/* Builds and writes JSON values. */
#include "base/json.h"

static int append(const char *bytes, size_t count, void *out) {
    buffer_add(out, bytes, count);
    return 0;
}

static void write_with(buffer *out, json_t *value, size_t layout) {
    /* 15 digits survive a round trip through a double, so a loaded model saves the same bytes. */
    size_t flags = layout | JSON_REAL_PRECISION(15);
    out->failed |= !value || json_dump_callback(value, append, out, flags) != 0;
    buffer_puts(out, "\n");
    json_decref(value);
}

void json_write(buffer *out, json_t *value) {
    write_with(out, value, JSON_INDENT(2));
}

void json_write_line(buffer *out, json_t *value) {
    write_with(out, value, 0);
}

json_t *json_with_item(json_t *array, json_t *item) {
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

json_t *json_with_key(json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, value) == 0)
        return object;
    json_decref(object);
    return NULL;
}

json_t *json_from_buffer(buffer *text) {
    json_t *string = text->failed ? NULL : json_stringn(buffer_text(text), text->bytes.count);
    buffer_free(text);
    return string;
}

ctl_status json_read(json_t *value, ctl_error *error, const char *format, ...) {
    json_error_t fault;
    va_list args;
    va_start(args, format);
    errno = 0;
    int result = json_vunpack_ex(value, &fault, 0, format, args);
    va_end(args);
    if (result != 0 && errno == ENOMEM) /* jansson blames the keys that it could not record */
        return FAIL_MEMORY(error);
    return result == 0 ? CTL_OK : FAIL(error, CTL_BAD_INPUT, "%s", fault.text);
}

json_t *json_printable(const char *text) {
    ctl_error printable;
    error_set(&printable, CTL_OK, "%s", text);
    return json_string(printable.message);
}
