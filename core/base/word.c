/* Unicode, by way of utf8proc. */
#include "base/word.h"

#include <utf8proc.h>

enum { FIRST_COMBINING = 0x300 }; /* text below this code point is always in NFC */

bool is_plain_ascii(const char *text, size_t bytes) {
    unsigned char high = 0; /* no early exit, so that the compiler can vectorise the loop */
    for (size_t i = 0; i < bytes; i++)
        high |= (unsigned char)(text[i] | (text[i] - 1));
    return high < 0x80;
}

static ctl_status validate(const char *text, size_t bytes, bool *composed, ctl_error *error) {
    *composed = true;
    for (size_t at = 0; at < bytes;) {
        utf8proc_int32_t code = 0;
        utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text + at,
                                                 (utf8proc_ssize_t)(bytes - at), &code);
        if (size < 0)
            return FAIL(error, CTL_BAD_INPUT, "byte 0x%02X is not valid UTF-8",
                        (unsigned char)text[at]);
        if (code == 0)
            return FAIL(error, CTL_BAD_INPUT, "holds a NUL byte");
        *composed &= code < FIRST_COMBINING;
        at += (size_t)size;
    }
    return CTL_OK;
}

ctl_status word_make(const char *text, size_t bytes, buffer *room, ctl_word *word,
                     ctl_error *error) {
    if (bytes > WORD_LIMIT)
        return FAIL(error, CTL_BAD_INPUT, "longer than the limit of %d MiB", WORD_LIMIT >> 20);
    *word = (ctl_word){bytes ? text : "", bytes, bytes};
    if (is_plain_ascii(text, bytes))
        return CTL_OK;
    bool composed = false;
    TRY(validate(text, bytes, &composed, error));
    if (!composed) {
        utf8proc_uint8_t *normal = NULL;
        utf8proc_ssize_t size =
            utf8proc_map((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)bytes, &normal,
                         UTF8PROC_STABLE | UTF8PROC_COMPOSE);
        TRY(allocated(size >= 0, error));
        buffer_truncate(room, 0);
        buffer_add(room, (const char *)normal, (size_t)size);
        free(normal);
        TRY(allocated(!room->failed, error));
        text = buffer_text(room);
        bytes = (size_t)size;
    }
    *word = ctl_word_of(text, bytes);
    return CTL_OK;
}

int32_t word_code(const char *text) {
    utf8proc_int32_t code = 0;
    utf8proc_iterate((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)ctl_char_size(text), &code);
    return code;
}

static bool is_invisible(int32_t code) {
    utf8proc_category_t category = utf8proc_category(code);
    return category >= UTF8PROC_CATEGORY_ZL && category <= UTF8PROC_CATEGORY_CF;
}

static bool is_alphanumeric(int32_t code) {
    utf8proc_category_t category = utf8proc_category(code);
    return (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO) ||
           category == UTF8PROC_CATEGORY_ND;
}

void word_quote(buffer *out, ctl_word word) {
    static const char special[] = "\"\\\t\n\r";
    static const char escapes[] = "\"\\tnr";
    buffer_puts(out, "\"");
    for (size_t at = 0; at < word.bytes; at += ctl_char_size(word.text + at)) {
        int32_t code = word_code(word.text + at);
        const char *found = code < 0x80 ? strchr(special, code) : NULL;
        if (found)
            buffer_printf(out, "\\%c", escapes[found - special]);
        else if (is_invisible(code))
            buffer_printf(out, "\\u{%x}", (unsigned)code);
        else
            buffer_add(out, word.text + at, ctl_char_size(word.text + at));
    }
    buffer_puts(out, "\"");
}

static void write_as(buffer *out, ctl_word word, bool bare) {
    if (bare)
        buffer_add(out, word.text, word.bytes);
    else
        word_quote(out, word);
}

void word_write(buffer *out, ctl_word word, const char *also) {
    bool bare = word.bytes > 0;
    for (size_t at = 0; bare && at < word.bytes; at += ctl_char_size(word.text + at))
        bare = is_alphanumeric(word_code(word.text + at)) || strchr(also, word.text[at]);
    write_as(out, word, bare);
}

void word_show(buffer *out, ctl_word word) {
    bool bare = true;
    for (size_t at = 0; bare && at < word.bytes; at += ctl_char_size(word.text + at))
        bare = !is_invisible(word_code(word.text + at));
    write_as(out, word, bare);
}

size_t word_width(ctl_word word) {
    size_t width = 0;
    for (size_t at = 0; at < word.bytes; at += ctl_char_size(word.text + at))
        width += (size_t)utf8proc_charwidth(word_code(word.text + at));
    return width;
}

int word_order(const void *a, const void *b) {
    return word_compare(*(const ctl_word *)a, *(const ctl_word *)b);
}
