/* Writes and parses the notation of paths. */
#include "model/notation.h"

#include "base/names.h"
#include "base/word.h"

#include <inttypes.h>
#include <utf8proc.h>

void notation_write_step(buffer *out, const step *step) {
    const ctl_node_type *def = &step->type->def;
    buffer_puts(out, def->name);
    if (def->numbers > 0)
        buffer_printf(out, "[%" PRId64, step->args.n);
    if (def->numbers > 1)
        buffer_printf(out, ",%" PRId64, step->args.m);
    if (def->text) {
        buffer_puts(out, def->numbers ? "," : "[");
        word_write(out, step->args.text, "_");
    }
    buffer_puts(out, def->numbers || def->text ? "]" : "");
    buffer_puts(out, step->trim ? "%" : "");
}

void notation_write_label(buffer *out, const ctl_model *model, size_t label) {
    word_write(out, model->labels.words.at[label], "+-_./");
}

void notation_write(buffer *out, path path, const vocabulary *vocabulary) {
    if (path.count == 0)
        buffer_puts(out, vocabulary->roles[CTL_ROLE_ANY]->def.name);
    for (size_t i = 0; i < path.count; i++) {
        buffer_puts(out, i ? " -> " : "");
        if (path.steps[i].negated != (i > 0 && path.steps[i - 1].negated))
            buffer_printf(out, "%s -> ", vocabulary->roles[CTL_ROLE_NOT]->def.name);
        notation_write_step(out, &path.steps[i]);
    }
}

ctl_status scan_expected(const scanner *scanner, const char *what) {
    if (!*scanner->at)
        return FAIL(scanner->error, CTL_BAD_INPUT, "expected %s at the end", what);
    return FAIL(scanner->error, CTL_BAD_INPUT, "expected %s at '%.40s'", what, scanner->at);
}

bool scan_token(scanner *scanner, const char *token) {
    scanner->at += strspn(scanner->at, " \t");
    bool found = strncmp(scanner->at, token, strlen(token)) == 0;
    scanner->at += found ? strlen(token) : 0;
    return found;
}

static ctl_status expect(scanner *scanner, const char *token, const char *what) {
    return scan_token(scanner, token) ? CTL_OK : scan_expected(scanner, what);
}

/* Reads what follows a backslash. */
static ctl_status scan_escape(scanner *scanner, buffer *out) {
    static const char escapes[] = "\"\\tnr";
    const char *found = *scanner->at ? strchr(escapes, *scanner->at) : NULL;
    if (found) {
        buffer_add(out, &"\"\\\t\n\r"[found - escapes], 1);
        scanner->at++;
        return CTL_OK;
    }
    char *end = NULL;
    long code = strncmp(scanner->at, "u{", 2) == 0 ? strtol(scanner->at + 2, &end, 16) : 0;
    if (code <= 0 || code > 0x10ffff || !utf8proc_codepoint_valid((int32_t)code) || *end != '}')
        return scan_expected(scanner, "\", \\, t, n, r or u{hex} after a backslash");
    utf8proc_uint8_t bytes[4];
    buffer_add(out, (const char *)bytes, (size_t)utf8proc_encode_char((int32_t)code, bytes));
    scanner->at = end + 1;
    return CTL_OK;
}

static ctl_status scan_quoted(scanner *scanner, buffer *out) {
    for (;;) {
        size_t plain = strcspn(scanner->at, "\"\\");
        buffer_add(out, scanner->at, plain);
        scanner->at += plain;
        if (!*scanner->at)
            return scan_expected(scanner, "a closing quote");
        if (*scanner->at++ == '"')
            return CTL_OK;
        TRY(scan_escape(scanner, out));
    }
}

ctl_status scan_text(scanner *scanner, const char *stops, ctl_word *text) {
    buffer read = {0};
    ctl_status status = CTL_OK;
    if (scan_token(scanner, "\"")) {
        status = scan_quoted(scanner, &read);
    } else {
        while (!strchr(" \t", *scanner->at) && !strchr(stops, *scanner->at))
            buffer_add(&read, scanner->at++, 1);
        if (!read.bytes.count && !read.failed)
            status = scan_expected(scanner, "text");
    }
    const char *copy = arena_text(scanner->arena, buffer_text(&read), read.bytes.count);
    if (status == CTL_OK)
        status = allocated(copy && !read.failed, scanner->error);
    if (status == CTL_OK)
        *text = word_of_string(copy);
    buffer_free(&read);
    return status;
}

static ctl_status scan_number(scanner *scanner, int64_t *number) {
    char *end = NULL;
    errno = 0;
    *number = strtoll(scanner->at, &end, 10);
    if (end == scanner->at || errno)
        return scan_expected(scanner, "a whole number");
    scanner->at = end;
    return CTL_OK;
}

static ctl_status check_choice(const ctl_node_type *def, const char *text, ctl_error *error) {
    suggestion nearest = {.wrong = text};
    for (const char *const *choice = def->choices; *choice; choice++) {
        if (strcmp(*choice, text) == 0)
            return CTL_OK;
        suggestion_offer(&nearest, *choice);
    }
    return fail_unknown(&nearest, "argument", CTL_BAD_INPUT, error);
}

static ctl_status scan_args(scanner *scanner, const ctl_node_type *def, ctl_args *args) {
    if (!def->numbers && !def->text)
        return CTL_OK;
    TRY(expect(scanner, "[", "'[' and arguments"));
    for (unsigned i = 0; i < def->numbers; i++) {
        TRY(scan_number(scanner, i ? &args->m : &args->n));
        if (i + 1 < def->numbers || def->text)
            TRY(expect(scanner, ",", "',' and another argument"));
    }
    if (def->text)
        TRY(scan_text(scanner, "]", &args->text));
    if (def->text == CTL_CHOICE)
        TRY(check_choice(def, args->text.text, scanner->error));
    if (def->text == CTL_CHARACTER && args->text.chars != 1)
        return FAIL(scanner->error, CTL_BAD_INPUT, "%s takes one character, not '%.40s'", def->name,
                    args->text.text);
    return expect(scanner, "]", "']'");
}

static ctl_status scan_type(scanner *scanner, const vocabulary *vocabulary, node_type **type) {
    scan_token(scanner, "");
    size_t length = strspn(scanner->at, NAME_CHARACTERS);
    length -= length && scanner->at[length - 1] == '-'; /* the start of an arrow */
    if (!length)
        return scan_expected(scanner, "a node type");
    const char *name = arena_text(scanner->arena, scanner->at, length);
    TRY(allocated(name, scanner->error));
    scanner->at += length;
    if (vocabulary_get(vocabulary, name, type, scanner->error) != CTL_OK)
        return scanner->error->status = CTL_BAD_INPUT;
    return CTL_OK;
}

static ctl_status scan_test(scanner *scanner, step *step) {
    TRY(scan_args(scanner, &step->type->def, &step->args));
    step->trim = scan_token(scanner, "%");
    if (step->trim && !step->type->def.trim)
        return FAIL(scanner->error, CTL_BAD_INPUT, "%s has no %% variant", step->type->def.name);
    return CTL_OK;
}

ctl_status scan_path(scanner *scanner, const vocabulary *vocabulary, path *path) {
    step steps[PATH_LIMIT];
    size_t count = 0;
    bool odd = false;
    node_type *type = NULL;
    do {
        TRY(scan_type(scanner, vocabulary, &type));
        odd ^= type->def.role == CTL_ROLE_NOT;
        if (type->def.role != CTL_ROLE_TEST)
            continue;
        if (count == PATH_LIMIT)
            return FAIL(scanner->error, CTL_BAD_INPUT, "a rule has more than the limit of %d tests",
                        PATH_LIMIT);
        steps[count] = (step){.type = type, .negated = odd};
        TRY(scan_test(scanner, &steps[count++]));
    } while (type->def.role != CTL_ROLE_ANY &&
             (scan_token(scanner, "->") || scan_token(scanner, "\u2192")));
    if (odd && type->def.role != CTL_ROLE_TEST)
        return FAIL(scanner->error, CTL_BAD_INPUT,
                    "a path that ends under NOT, with no test, accepts nothing");
    return allocated(path_copy((struct path){steps, count}, scanner->arena, path), scanner->error);
}
