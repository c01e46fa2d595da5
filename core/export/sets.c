/* Sets of characters as explicit ranges, so that no export depends on its target's Unicode tables.
 * Each set is worked out once, and a large one is defined once and then named. */
#include "export/exporter.h"

#include "base/word.h"

enum { LAST_CODE = 0x10ffff, FIRST_SURROGATE = 0xd800, LAST_SURROGATE = 0xdfff };
enum { LARGE = 60 }; /* bytes of pattern */

/* In a GLOB class these cannot be escaped, and are literal only in certain places. */
static bool is_glob_special(int32_t code) {
    return code == ']' || code == '-' || code == '^';
}

static bool holds(const ctl_character_set *set, int32_t code) {
    return (!set->last || code <= set->last) && set->holds(set->data, code);
}

static bool is_in_ranges(ctl_language language, const ctl_character_set *set, int32_t code) {
    if (code >= FIRST_SURROGATE && code <= LAST_SURROGATE)
        return false;
    /* GLOB reads U+FFFE and U+FFFF as U+FFFD, so neither can bound a range. */
    if (language == CTL_SQLITE && (is_glob_special(code) || code == 0xfffe || code == 0xffff))
        return false;
    return holds(set, code);
}

static void write_member(buffer *out, ctl_language language, int32_t code) {
    if (language == CTL_SQLITE)
        export_utf8(out, code);
    else
        export_regex_code(out, language, code);
}

static void write_ranges(buffer *out, ctl_language language, const ctl_character_set *set) {
    int32_t end = set->last > 0 && set->last < LAST_CODE ? set->last : LAST_CODE;
    for (int32_t code = 1; code <= end; code++) {
        if (!is_in_ranges(language, set, code))
            continue;
        int32_t first = code;
        while (code < end && is_in_ranges(language, set, code + 1))
            code++;
        write_member(out, language, first);
        if (code > first + 1)
            buffer_puts(out, "-");
        if (code > first)
            write_member(out, language, code);
    }
}

static void write_class(buffer *out, ctl_language language, const ctl_character_set *set) {
    bool glob = language == CTL_SQLITE;
    buffer members = {0};
    buffer_puts(&members, glob && holds(set, ']') ? "]" : "");
    buffer_puts(&members, glob && holds(set, '-') ? "-" : "");
    write_ranges(&members, language, set);
    const char *caret = glob && holds(set, '^') ? "^" : "";
    if (members.bytes.count)
        buffer_printf(out, "[%s%s]", buffer_text(&members), caret);
    else if (*caret)
        buffer_puts(out, caret);
    else
        buffer_puts(out, glob ? "[^\x01-\U0010ffff]" : "(?:(?!a)a)");
    buffer_release(out, &members);
}

static const char *spell_set(exporter *exporter, const ctl_character_set *set, size_t number) {
    buffer pattern = {0};
    buffer form = {0};
    write_class(&pattern, exporter->language, set);
    bool large = pattern.bytes.count > LARGE;
    export_pattern(&form, exporter->language, &pattern);
    const char *text = export_keep(exporter, &form);
    if (!large)
        return text;
    if (exporter->language == CTL_PCRE) {
        buffer_printf(&exporter->definitions, "(?<set%zu>%s)", number, text);
        return export_format(exporter, "(?&set%zu)", number);
    }
    if (exporter->language == CTL_PYTHON) {
        buffer_printf(&exporter->definitions, "\n_SET%zu = %s\n", number, text);
        return export_format(exporter, "_SET%zu", number);
    }
    buffer_printf(&exporter->definitions, ",\n  %s AS set%zu", text, number);
    return export_format(exporter, "set%zu", number);
}

void export_quote_set(ctl_host *host, const ctl_character_set *set) {
    exporter *exporter = (struct exporter *)host;
    size_t id = 0;
    exporter->out_of_memory |=
        !string_set_add(&exporter->set_names, word_of_string(set->name), &id);
    if (!exporter->out_of_memory && id == exporter->set_forms.count) {
        const char *form = spell_set(exporter, set, id + 1);
        exporter->out_of_memory |= !VEC_PUSH(exporter->set_forms, form);
    }
    if (!exporter->out_of_memory)
        buffer_puts(exporter->context.out, exporter->set_forms.at[id]);
}
