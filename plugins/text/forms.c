/* The export forms of a shape. Besides the letters of template.h, templates here use:
 *   @p  a pattern for the unit: the text, the text in any case, or one member of the class
 *   @s  the same for the text, with anything allowed between its characters
 *   @y  in PCRE: n of the unit in a row
 *   @x  a pattern for one character outside the class
 *   @w  a pattern for one character that is no letter or digit
 *   @l  the text's length      @k  n - 1      @c  the number of places at which the unit stands
 *   @i  in PCRE: the residual has not ended before here */
#include "classes.h"
#include "template.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { LAST_CASED = 0x1ffff }; /* Unicode keeps letters with case to its first two planes */

#define SQL(form) [CTL_SQLITE] = (form), [CTL_POSTGRES] = (form)
#define FORMS(pcre, sqlite, postgres, python)                                                      \
    { NULL, pcre, sqlite, postgres, python }
/* PCRE: up to and over the first character of the unit's next occurrence. */
#define NEXT "((?>.*?(?=@p@i).))"

static const templates counted[INDIVISIBLE + 1] = {
    [REPEATED] = {[CTL_PCRE] = NEXT "@r", SQL("@c >= @n"), [CTL_PYTHON] = "@c >= @n"},
    [REMAINDER] = {[CTL_PCRE] = "(?:" NEXT "(?-1){@k})*+(?-1){@m}(?!(?-1))",
                   SQL("(@c) % @n = @m"),
                   [CTL_PYTHON] = "@c % @n == @m"},
    [INDIVISIBLE] = {[CTL_PCRE] = "(?:" NEXT "(?-1){@k})*+(?-1)",
                     SQL("(@c) % @n <> 0"),
                     [CTL_PYTHON] = "@c % @n != 0"},
};

/* A word's pattern holds two large sets, so a plain search comes first. */
#define WORD_FORMS(sqlite, postgres)                                                               \
    FORMS("(?=.*?@p)(?:|.*?@w)@p(?:@e|@w@i)",                                                      \
          sqlite " AND ' ' || @t || ' ' GLOB '*' || @w || @p || @w || '*'",                        \
          postgres " AND ' ' || @t || ' ' ~ (@w || @p || @w)",                                     \
          "re.search(@p, @t) and re.search(@w + @p + @w, ' ' + @t + ' ')")

static const templates literal[INDIVISIBLE + 1] = {
    [START] = FORMS("@p@i", "substr(@t, 1, @l) = @q", "left(@t, @l) = @q", "@t.startswith(@q)"),
    [END] = FORMS(".*@p@e", "substr(@t, -@l) = @q", "right(@t, @l) = @q", "@t.endswith(@q)"),
    [ANYWHERE] = FORMS(".*?@p@i", "instr(@t, @q) > 0", "strpos(@t, @q) > 0", "@q in @t"),
    [WHOLE] = FORMS("@p@e", "@t = @q", "@t = @q", "@t == @q"),
    [WORD] = WORD_FORMS("instr(@t, @q) > 0", "strpos(@t, @q) > 0"),
    [SCATTERED] = FORMS("@s@i", "@t GLOB '*' || @s || '*'", "@t ~ (@s)", "re.match(@s, @t, re.S)"),
    [AT] = FORMS(".{@k}@p@i", "substr(@t, @n, @l) = @q", "substr(@t, @n, @l) = @q",
                 "@t.startswith(@q, @k)"),
    [AT_END] = FORMS(".*@p.{@k}@e", "substr(@t, -@k - @l, @l) = @q",
                     "substr(@t, length(@t) - @k - @l + 1, @l) = @q",
                     "@t[:max(len(@t) - @k, 0)].endswith(@q)"),
};

static const templates folded[INDIVISIBLE + 1] = {
    [START] = FORMS("@p@i", "@t GLOB @p || '*'", "@t ~ ('^' || @p)", "re.match(@p, @t)"),
    [END] = FORMS(".*@p@e", "@t GLOB '*' || @p", "@t ~ (@p || '$')", "re.fullmatch(@p, @t[-@l:])"),
    [ANYWHERE] = FORMS(".*?@p@i", "@t GLOB '*' || @p || '*'", "@t ~ (@p)", "re.search(@p, @t)"),
    [WORD] = WORD_FORMS("@t GLOB '*' || @p || '*'", "@t ~ (@p)"),
};

/* In SQL no pattern repeats a class or depends on n: SQLite limits a pattern's size, and PostgreSQL
 * keeps few compiled. */
static const templates classed[INDIVISIBLE + 1] = {
    [START] = FORMS("@y@i", "length(@t) >= @n AND substr(@t, 1, @n) NOT GLOB '*' || @x || '*'",
                    "length(@t) >= @n AND left(@t, @n) !~ @x",
                    "len(@t) >= @n and not re.search(@x, @t[:@n])"),
    [END] =
        FORMS(".*(?=.{@n}@e)@y", "length(@t) >= @n AND substr(@t, -@n) NOT GLOB '*' || @x || '*'",
              "length(@t) >= @n AND right(@t, @n) !~ @x",
              "len(@t) >= @n and not re.search(@x, @t[-@n:])"),
    [ANYWHERE] =
        FORMS(".*?@y@i",
              "(WITH RECURSIVE p(i, run) AS (SELECT 0, 0 UNION ALL SELECT i + 1, (run + 1) * "
              "(substr(@t, i + 1, 1) GLOB @p) FROM p WHERE i < length(@t)) "
              "SELECT max(run) FROM p) >= @n",
              "EXISTS (SELECT 1 FROM regexp_split_to_table(@t, @x) AS run WHERE length(run) >= @n)",
              "max(map(len, re.split(@x, @t))) >= @n"),
    [AT] = FORMS(".{@k}@p@i", "substr(@t, @n, 1) GLOB @p", "substr(@t, @n, 1) ~ @p",
                 "re.match(@p, @t[@k:])"),
    [AT_END] =
        FORMS(".*(?=.{@n}@e)@p", "substr(@t, -@n, 1) GLOB @p",
              "substr(@t, length(@t) - @k, 1) ~ @p", "len(@t) >= @n and re.match(@p, @t[-@n])"),
    [ONLY] = FORMS("(?:(?!@e)@p)++@e", "@t <> '' AND @t NOT GLOB '*' || @x || '*'",
                   "@t <> '' AND @t !~ @x", "@t and not re.search(@x, @t)"),
};

static const templates short_row = {[CTL_PCRE] = "@p{@n}"};
static const templates long_row = {[CTL_PCRE] = "(@p)@r"};

static const templates long_enough = {
    [CTL_PCRE] = ".{@n}@i", SQL("length(@t) >= @n"), [CTL_PYTHON] = "len(@t) >= @n"};

#define COUNT_PLACES(where)                                                                        \
    "(WITH RECURSIVE p(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM p WHERE i < length(@t)) "       \
    "SELECT count(*) FROM p WHERE " where ")"

static const templates count_all = {SQL("length(@t)"), [CTL_PYTHON] = "len(@t)"};
static const templates count_character = {
    SQL("length(@t) - length(replace(@t, @q, ''))"), [CTL_PYTHON] = "@t.count(@q)"};
static const templates count_text = {
    SQL(COUNT_PLACES("substr(@t, i, @l) = @q")), [CTL_PYTHON] =
                                                     "len(re.findall('(?=' + @p + ')', @t))"};
static const templates count_members =
    FORMS(NULL, COUNT_PLACES("substr(@t, i, 1) GLOB @p"), "length(regexp_replace(@t, @x, '', 'g'))",
          "len(re.findall(@p, @t))");

/* ---- Patterns ---- */

static own_letter write_letter;

typedef struct members {
    const char *set; /* or else a class */
    mask class;
    bool outside;
} members;

static bool is_member(const void *data, int32_t code) {
    const members *members = data;
    bool inside = !members->set &&
                  ((code < 0x80 ? ascii_classes[code] : classes_of_wide(code)) & members->class);
    for (const char *at = members->set; at && *at && !inside; at += ctl_char_size(at))
        inside = code_at(at) == code;
    return inside != members->outside;
}

static void write_members(ctl_host *host, members members) {
    /* Inner models may use one name for different sets, so a set goes by its characters. */
    const char *set = members.set ? members.set : "";
    size_t size = strlen(set) + 32;
    char *name = host->scratch(host, size, 1);
    if (!name)
        return;
    snprintf(name, size, "text class %d %d %s", members.class, members.outside, set);
    host->quote_set(host, &(ctl_character_set){name, is_member, &members, 0});
}

static bool folds_to(const void *data, int32_t code) {
    return fold_code(code) == *(const int32_t *)data;
}

static void write_folded(ctl_host *host, ctl_language language, ctl_word text) {
    const char *join = language == CTL_PCRE ? "" : language == CTL_PYTHON ? " + " : " || ";
    for (size_t i = 0; i < text.chars; i++) {
        ctl_word character = ctl_slice(text, i, 1);
        int32_t code = code_at(character.text);
        char name[32];
        snprintf(name, sizeof name, "text fold %" PRId32, code);
        host->write(host, "%s", i ? join : "");
        if (code > LAST_CASED)
            host->quote_pattern(host, character);
        else
            host->quote_set(host, &(ctl_character_set){name, folds_to, &code, LAST_CASED});
    }
}

/* Each character is taken at its first occurrence, so that no engine backtracks. */
static void write_scattered(const ctl_call *call, const ctl_form *form) {
    static const templates first = FORMS("(?>.*?@p)", "@p", "@p", "'[^' + @p + ']*' + @p");
    static const templates join = FORMS("", " || '*' || ", " || '.*' || ", " + ");
    ctl_call part = *call;
    for (size_t i = 0; i < call->args.text.chars; i++) {
        part.args.text = ctl_slice(call->args.text, i, 1);
        call->host->write(call->host, "%s", i ? join[form->language] : "");
        write_template(&part, form, first, write_letter);
    }
}

static void write_unit(const ctl_call *call, const ctl_form *form, bool outside) {
    const shape *shape = call->state;
    if (shape->unit == LITERAL)
        call->host->quote_pattern(call->host, call->args.text);
    else if (shape->unit == FOLDED)
        write_folded(call->host, form->language, call->args.text);
    else if (shape->unit == ANYTHING)
        call->host->write(call->host, ".");
    else
        write_members(call->host, (members){shape->set, shape_class(shape, &call->args), outside});
}

static const char *const *count_forms(const ctl_call *call) {
    const shape *shape = call->state;
    if (shape->unit == LITERAL)
        return call->args.text.chars == 1 ? count_character : count_text;
    return shape->unit == ANYTHING ? count_all : count_members;
}

static void write_letter(const ctl_call *call, const ctl_form *form, char letter) {
    ctl_host *host = call->host;
    if (letter == 'p' || letter == 'x')
        write_unit(call, form, letter == 'x');
    else if (letter == 'y')
        write_template(call, form, call->args.n > FEW_REPEATS ? long_row : short_row, write_letter);
    else if (letter == 's')
        write_scattered(call, form);
    else if (letter == 'w')
        write_members(host, (members){NULL, WORD_CHARACTER, true});
    else if (letter == 'l')
        host->write(host, "%zu", call->args.text.chars);
    else if (letter == 'k')
        host->write(host, "%" PRId64, call->args.n - 1);
    else if (letter == 'c')
        write_template(call, form, count_forms(call), write_letter);
    else if (letter == 'i' && !form->whole)
        host->write(host, "(?=.*%s)", form->end);
}

/* ---- Choosing a template ---- */

static const char *const *forms_of(const shape *shape) {
    if (shape->place == REPEATED || shape->place == REMAINDER || shape->place == INDIVISIBLE)
        return counted[shape->place];
    if (is_spelled(shape))
        return (shape->unit == LITERAL ? literal : folded)[shape->place];
    if (shape->place == SCATTERED)
        return shape->unit == ANYTHING ? long_enough : counted[REPEATED];
    return classed[shape->place];
}

/* The templates are for arguments that mean something: no empty text to find, no position 0. */
static bool is_ordinary(const shape *shape, const ctl_args *args) {
    bool takes_n = shape->place != ONLY && (!is_spelled(shape) || shape->place >= AT);
    if (is_spelled(shape) && shape->place != WHOLE && args->text.chars == 0)
        return false;
    return !takes_n || (args->n >= 1 && args->m >= 0 && args->m < args->n);
}

int shape_form(const ctl_call *call, ctl_form *form) {
    if (!is_ordinary(call->state, &call->args) || (form->language == CTL_PCRE && *form->gap))
        return 0;
    return write_template(call, form, forms_of(call->state), write_letter);
}
