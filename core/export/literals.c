/* Users' text as literals and patterns of each target. It can never end the literal that it is in,
 * and holds nothing that a terminal would obey. */
#include "export/exporter.h"

#include "base/word.h"

#include <utf8proc.h>

enum { SQLITE_ARGUMENTS = 100 }; /* a function takes at most 127 */

static bool is_visible(buffer *out, ctl_word word) {
    buffer shown = {0};
    word_show(&shown, word);
    bool same = !shown.failed && shown.bytes.count == word.bytes;
    buffer_release(out, &shown);
    return same;
}

void export_utf8(buffer *out, int32_t code) {
    utf8proc_uint8_t bytes[4];
    buffer_add(out, (const char *)bytes, (size_t)utf8proc_encode_char(code, bytes));
}

/* Python and PostgreSQL share this escape, in strings and in patterns. */
static void write_escape(buffer *out, int32_t code) {
    buffer_printf(out, code > 0xffff ? "\\U%08x" : "\\u%04x", (unsigned)code);
}

void export_regex_code(buffer *out, ctl_language language, int32_t code) {
    if (code >= ' ' && code < 0x7f)
        buffer_printf(out, strchr("\\^$.|?*+()[]{}-&~#", code) ? "\\%c" : "%c", code);
    else if (language == CTL_PCRE)
        buffer_printf(out, "\\x{%x}", (unsigned)code);
    else
        write_escape(out, code);
}

static void write_regex(buffer *out, ctl_language language, ctl_word word) {
    for (size_t at = 0; at < word.bytes; at += ctl_char_size(word.text + at))
        export_regex_code(out, language, word_code(word.text + at));
}

/* SQLite's strings have no escapes. */
static void write_code_points(buffer *out, ctl_word word) {
    buffer_puts(out, "(char(");
    for (size_t at = 0, i = 0; at < word.bytes; at += ctl_char_size(word.text + at), i++) {
        if (i > 0)
            buffer_puts(out, i % SQLITE_ARGUMENTS ? "," : ") || char(");
        buffer_printf(out, "%d", word_code(word.text + at));
    }
    buffer_puts(out, "))");
}

static void write_string(buffer *out, ctl_language language, ctl_word word, bool visible) {
    /* E'' means the same whatever standard_conforming_strings is. */
    bool escapes = !visible || memchr(word.text, '\\', word.bytes);
    buffer_puts(out, language == CTL_POSTGRES && escapes ? "E'" : "'");
    for (size_t at = 0; at < word.bytes; at += ctl_char_size(word.text + at)) {
        int32_t code = word_code(word.text + at);
        if (code == '\'')
            buffer_puts(out, language == CTL_PYTHON ? "\\'" : "''");
        else if (code == '\\' && language != CTL_SQLITE)
            buffer_puts(out, "\\\\");
        else if (visible || (code >= ' ' && code < 0x7f))
            export_utf8(out, code);
        else
            write_escape(out, code);
    }
    buffer_puts(out, "'");
}

void export_literal(buffer *out, ctl_language language, ctl_word word) {
    bool visible = is_visible(out, word);
    if (language == CTL_PCRE)
        write_regex(out, language, word);
    else if (language == CTL_SQLITE && !visible)
        write_code_points(out, word);
    else
        write_string(out, language, word, visible);
}

void export_pattern(buffer *out, ctl_language language, buffer *pattern) {
    if (language == CTL_PCRE)
        buffer_puts(out, buffer_text(pattern));
    else if (!pattern->failed)
        export_literal(out, language, word_of_string(buffer_text(pattern)));
    buffer_release(out, pattern);
}

void export_quote_pattern(ctl_host *host, ctl_word word) {
    const exporter *exporter = (struct exporter *)host;
    buffer pattern = {0};
    if (exporter->language == CTL_SQLITE)
        for (size_t at = 0; at < word.bytes; at++)
            buffer_printf(&pattern, strchr("*?[", word.text[at]) ? "[%c]" : "%c", word.text[at]);
    else
        write_regex(&pattern, exporter->language, word);
    export_pattern(exporter->context.out, exporter->language, &pattern);
}
