/* Reads a model from the printed notation, as a person may have edited it:
 *
 *     if PATH then LABEL   # a comment
 *     else LABEL
 */
#include "base/file.h"
#include "base/names.h"
#include "base/sort.h"
#include "data/data.h"
#include "model/notation.h"
#include "model/store.h"

typedef struct parsed_rule {
    path path;
    ctl_word label;
} parsed_rule;

typedef struct parsing {
    const vocabulary *types;
    VEC(parsed_rule) rules;
    bool ended; /* the default has been read */
    string_set labels;
    buffer room;
    arena arena;
    ctl_error *error;
} parsing;

bool is_rule_list(const buffer *file) {
    const char *text = buffer_text(file) + bom_size(buffer_text(file), file->bytes.count);
    return text[strspn(text, " \t\r\n")] != '{';
}

static bool scan_keyword(scanner *scanner, const char *keyword) {
    char word[8] = "";
    size_t length = strlen(keyword);
    scan_token(scanner, "");
    strncat(word, scanner->at, length);
    if (!name_equal(word, keyword) || !strchr(" \t\"", scanner->at[length]))
        return false;
    scanner->at += length;
    return true;
}

static ctl_status parse_rule(parsing *parsing, scanner *scanner) {
    parsed_rule rule = {0};
    size_t id = 0;
    if (parsing->ended)
        return scan_expected(scanner, "nothing after the 'else' line");
    parsing->ended = scan_keyword(scanner, "else");
    if (!parsing->ended) {
        if (!scan_keyword(scanner, "if"))
            return scan_expected(scanner, "a saved model, or 'if' or 'else',");
        TRY(scan_path(scanner, parsing->types, &rule.path));
        if (!scan_keyword(scanner, "then"))
            return scan_expected(scanner, "'->' or 'then'");
    }
    TRY(scan_text(scanner, "#", &rule.label));
    if (!rule.label.bytes || strpbrk(rule.label.text, "\r\n"))
        return FAIL(parsing->error, CTL_BAD_INPUT, "a label must be one line of text");
    bool spaced = strchr(" \t", *scanner->at); /* C# is a label that needs quotes, not C */
    if (!spaced || (!scan_token(scanner, "#") && *scanner->at))
        return scan_expected(scanner, "the end of the line (put quotes around such a label)");
    TRY(allocated(string_set_add(&parsing->labels, rule.label, &id) &&
                      VEC_PUSH(parsing->rules, rule),
                  parsing->error));
    if (id == LABEL_LIMIT)
        return FAIL(parsing->error, CTL_BAD_INPUT, "more than the limit of %d labels", LABEL_LIMIT);
    return CTL_OK;
}

static ctl_status parse_line(parsing *parsing, const char *text, size_t bytes) {
    ctl_word line;
    bytes -= bytes && text[bytes - 1] == '\r';
    TRY(word_make(text, bytes, &parsing->room, &line, parsing->error));
    scanner scanner = {arena_text(&parsing->arena, line.text, line.bytes), &parsing->arena,
                       parsing->error};
    TRY(allocated(scanner.at, parsing->error));
    return scan_token(&scanner, "#") || !*scanner.at ? CTL_OK : parse_rule(parsing, &scanner);
}

/* Of two labels, the positive is the one that sounds so; else the one that is not the default. */
static int guess_positive(const ctl_model *model) {
    if (ctl_model_label_count(model) != 2)
        return NO_LABEL;
    bool first = label_sounds_positive(ctl_model_label(model, 0));
    if (first != label_sounds_positive(ctl_model_label(model, 1)))
        return !first;
    return !ctl_model_rule_label(model, ctl_model_rule_count(model));
}

static ctl_status build(parsing *parsing, ctl_model *model) {
    ctl_error *error = parsing->error;
    size_t id = 0;
    sort(parsing->labels.words.at, parsing->labels.words.count, sizeof(ctl_word), word_order);
    for (size_t i = 0; i < parsing->labels.words.count; i++)
        TRY(allocated(string_set_add(&model->labels, parsing->labels.words.at[i], &id), error));
    for (size_t i = 0; i < parsing->rules.count; i++) {
        const parsed_rule *rule = &parsing->rules.at[i];
        string_set_find(&model->labels, rule->label, &id);
        TRY(i + 1 < parsing->rules.count
                ? model_add_rule(model, rule->path, id, parsing->types, error)
                : model_add_default(model, id, error));
    }
    model->positive = guess_positive(model);
    return CTL_OK;
}

static ctl_status parse_list(parsing *parsing, const char *text, const char *end,
                             ctl_model *model) {
    for (size_t line = 1; text < end; line++) {
        const char *stop = memchr(text, '\n', (size_t)(end - text));
        stop = stop ? stop : end;
        ctl_status status = parse_line(parsing, text, (size_t)(stop - text));
        if (status != CTL_OK)
            return FAIL_AT(parsing->error, status, "line %zu", line);
        text = stop + (stop < end);
    }
    if (!parsing->ended)
        return FAIL(parsing->error, CTL_BAD_INPUT,
                    "not a whole model: a rule list ends with a line 'else LABEL'");
    return build(parsing, model);
}

ctl_status model_from_rule_list(const loader *loader, const char *text, size_t bytes,
                                ctl_model **model) {
    TRY(model_new(model, loader->error));
    static const vocabulary none;
    parsing parsing = {.types = loader->supplied ? loader->supplied : &none,
                       .error = loader->error};
    ctl_status status = parse_list(&parsing, text, text + bytes, *model);
    free(parsing.rules.at);
    string_set_free(&parsing.labels);
    buffer_free(&parsing.room);
    arena_free(&parsing.arena);
    return status;
}
