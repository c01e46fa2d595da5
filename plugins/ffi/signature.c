/* Parses RESULT(ARGUMENT, ...) [COMPARISON], allocating nothing. */
#include "signature.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>
#include <wchar.h>

/* The largest number in a range or a comparison. */
#define NUMBER_LIMIT INT64_C(1000000000000000)
#define INTEGER(type)                                                                              \
    { #type, C_INTEGER, sizeof(type), (type)-1 < 1 }

enum { TYPE_INT, TYPE_SIZE, TYPE_POINTER };

/* A name comes before any name that it starts with. */
static const c_type types[] = {
    INTEGER(int),
    INTEGER(size_t),
    {"pointer", C_POINTER, sizeof(void *), false},
    {"char", C_CHAR, 1, true},
    {"bool", C_BOOL, 1, false},
    {"wchar_t", C_WIDE_CHAR, sizeof(wchar_t), true},
    {"wint_t", C_WIDE_CHAR, sizeof(wint_t), false},
    INTEGER(unsigned long long),
    INTEGER(unsigned long),
    INTEGER(unsigned short),
    INTEGER(unsigned char),
    INTEGER(unsigned int),
    INTEGER(unsigned),
    INTEGER(long long),
    INTEGER(long),
    INTEGER(short),
    INTEGER(ssize_t),
    INTEGER(int8_t),
    INTEGER(uint8_t),
    INTEGER(int16_t),
    INTEGER(uint16_t),
    INTEGER(int32_t),
    INTEGER(uint32_t),
    INTEGER(int64_t),
    INTEGER(uint64_t),
};

typedef struct parser {
    const char *at;
    const char *fault;
    signature *out;
    size_t constant_bytes;
} parser;

bool type_holds(const c_type *type, int64_t value) {
    if (type->kind == C_BOOL || type->kind == C_POINTER)
        return value == 0 || (value == 1 && type->kind == C_BOOL);
    if (type->size == sizeof value)
        return type->is_signed || value >= 0;
    int64_t span = INT64_C(1) << (8 * type->size - type->is_signed);
    return value < span && value >= (type->is_signed ? -span : 0);
}

static bool refuse(parser *p, const char *fault) {
    p->fault = fault;
    return false;
}

static bool in_name(char c) {
    return c == '_' || (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

static char peek(parser *p) {
    p->at += strspn(p->at, " \t");
    return *p->at;
}

static bool take(parser *p, const char *token) {
    size_t size = strlen(token);
    if (!peek(p) || strncmp(p->at, token, size) != 0 || (in_name(*token) && in_name(p->at[size])))
        return false;
    p->at += size;
    return true;
}

static const c_type *take_type(parser *p) {
    for (size_t i = 0; i < CTL_COUNT(types); i++)
        if (take(p, types[i].name))
            return &types[i];
    return NULL;
}

static bool read_integer(parser *p, int64_t *value) {
    char *end = NULL;
    peek(p);
    errno = 0;
    *value = strtoll(p->at, &end, 0);
    if (end == p->at || in_name(*end) || (end[0] == '.' && end[1] != '.'))
        return refuse(p, "expected an integer");
    if (errno)
        return refuse(p, "the integer is too large");
    p->at = end;
    return true;
}

/* One character between quotes. */
static bool read_quoted(parser *p, int32_t *code) {
    static const char escapes[] = "\\\"'nrt";
    if (!*p->at)
        return refuse(p, "a closing quote is missing");
    if (*p->at == '\\') {
        const char *escape = p->at[1] ? strchr(escapes, p->at[1]) : NULL;
        if (!escape)
            return refuse(p, "the only escapes are \\\\ \\\" \\' \\n \\r and \\t");
        *code = (unsigned char)"\\\"'\n\r\t"[escape - escapes];
        p->at += 2;
        return true;
    }
    utf8proc_ssize_t size =
        utf8proc_iterate((const uint8_t *)p->at, (utf8proc_ssize_t)strnlen(p->at, 4), code);
    if (size < 1)
        return refuse(p, "the text is not valid UTF-8");
    p->at += size;
    return true;
}

static bool read_character(parser *p, int64_t *value) {
    int32_t code = 0;
    if (!take(p, "'") || *p->at == '\'' || !read_quoted(p, &code) || *p->at != '\'')
        return refuse(p, p->fault ? p->fault : "expected one character in single quotes");
    p->at++;
    *value = code;
    return true;
}

static bool read_text(parser *p, argument *arg) {
    *arg = (argument){ARG_TEXT, &types[TYPE_POINTER], (int64_t)p->constant_bytes};
    for (int32_t code = 0; *p->at != '"';) {
        if (!read_quoted(p, &code))
            return false;
        if (p->constant_bytes >= CONSTANT_LIMIT)
            return refuse(p, "the quoted strings are past the limit of 1000 bytes");
        p->constant_bytes +=
            (size_t)utf8proc_encode_char(code, (uint8_t *)p->out->constants + p->constant_bytes);
    }
    p->at++;
    p->constant_bytes++;
    return true;
}

/* A constant, which gives min == max, or MIN..MAX. */
static bool read_range(parser *p, bool (*read)(parser *, int64_t *), const c_type *type,
                       range *range) {
    if (!read(p, &range->min))
        return false;
    range->max = range->min;
    if (take(p, "..")) {
        if (!read(p, &range->max))
            return false;
        if (range->max <= range->min)
            return refuse(p, "a range must end above its start");
        if (range->min < -NUMBER_LIMIT || range->max > NUMBER_LIMIT)
            return refuse(p, "a range must lie within 10^15 of zero");
    }
    if (read == read_character && range->max > 0x7f && type->kind != C_WIDE_CHAR)
        return refuse(p, "a character outside ASCII needs the type wchar_t before it");
    return (type_holds(type, range->min) && type_holds(type, range->max)) ||
           refuse(p, "the value does not fit its type");
}

/* [TYPE] followed by `length`, a constant or a range. */
static bool read_value(parser *p, argument *arg) {
    const c_type *type = take_type(p);
    if (take(p, "length")) {
        *arg = (argument){ARG_LENGTH, type ? type : &types[TYPE_SIZE], 0};
        return arg->type->kind == C_INTEGER || refuse(p, "length needs an integer type");
    }
    bool quoted = peek(p) == '\'';
    if (!quoted && !strspn(p->at, "+-0123456789"))
        return refuse(p, type ? "a type needs a value, as in int 5, int 2..9, int length, "
                                "char 'a'..'z' or first char"
                              : "expected string, length, first, last, any, all, NULL, a constant "
                                "or a range");
    range range;
    type = type ? type : &types[TYPE_INT];
    if (!read_range(p, quoted ? read_character : read_integer, type, &range))
        return false;
    *arg = (argument){ARG_INTEGER, type, range.min};
    if (range.min == range.max)
        return true;
    arg->kind = quoted ? ARG_SEARCHED_CHARACTER : ARG_SEARCHED_INTEGER;
    *(quoted ? &p->out->characters : &p->out->numbers) = range;
    return !quoted || range.max - range.min < ALPHABET_LIMIT ||
           refuse(p, "the range is past the limit of 4096 characters");
}

static bool read_argument(parser *p, argument *arg) {
    static const char *const scopes[] = {"first", "last", "any", "all"};
    for (size_t i = 0; i < CTL_COUNT(scopes); i++) {
        if (!take(p, scopes[i]))
            continue;
        const c_type *type = take_type(p);
        if (!type || (type->kind != C_CHAR && type->kind != C_WIDE_CHAR))
            return refuse(p, "first, last, any and all are followed by char, wchar_t or wint_t");
        /* As an int, a char suits both the ctype functions and those declared with char. */
        *arg = (argument){ARG_CHARACTER, type->kind == C_CHAR ? &types[TYPE_INT] : type, 0};
        p->out->scope = (scope)i;
        return true;
    }
    if (take(p, "\""))
        return read_text(p, arg);
    *arg = (argument){ARG_STRING, &types[TYPE_POINTER], 0};
    if (take(p, "string"))
        return true;
    arg->kind = ARG_NULL;
    return take(p, "NULL") || read_value(p, arg);
}

static bool read_arguments(parser *p) {
    signature *out = p->out;
    if (!take(p, "("))
        return refuse(p, "expected '(' after the result type");
    do {
        if (out->count == ARGUMENT_LIMIT)
            return refuse(p, "the arguments are past the limit of 8");
        argument *arg = &out->arguments[out->count++];
        if (!read_argument(p, arg))
            return false;
        out->uses[arg->kind]++;
    } while (take(p, ","));
    return take(p, ")") || refuse(p, "expected ',' or ')'");
}

static void measure(signature *out, comparison comparison) {
    int64_t least = out->result->is_signed ? -NUMBER_LIMIT : 0;
    out->measures = true;
    out->comparison = comparison;
    out->numbers = (range){comparison == AT_LEAST ? 1 : least, NUMBER_LIMIT};
}

static bool read_comparand(parser *p) {
    signature *out = p->out;
    range range;
    if (take(p, "n")) {
        measure(out, out->comparison);
        return true;
    }
    if (out->result->kind == C_POINTER && take(p, "NULL"))
        return true;
    if (!read_range(p, read_integer, out->result, &range))
        return false;
    out->comparand = range.min;
    out->measures = range.min != range.max;
    out->numbers = out->measures ? range : out->numbers;
    return range.max <= NUMBER_LIMIT || refuse(p, "the integer is too large to compare with");
}

static bool read_comparison(parser *p) {
    static const char *const operators[] = {"==", "!=", ">=", "<=", ">", "<"};
    const c_type *result = p->out->result;
    for (size_t i = 0; i < CTL_COUNT(operators); i++)
        if (take(p, operators[i])) {
            p->out->comparison = (comparison)i;
            return read_comparand(p) && (!peek(p) || refuse(p, "expected the end"));
        }
    if (peek(p))
        return refuse(p, "expected a comparison such as == 0, or the end");
    if (result == &types[TYPE_SIZE])
        measure(p->out, AT_LEAST);
    else if (result != &types[TYPE_INT] && result->kind != C_BOOL && result->kind != C_POINTER)
        return refuse(p, "this result type needs a comparison, such as != 0, >= n or == n");
    return true;
}

static const char *find_conflict(const signature *s) {
    if (s->uses[ARG_STRING] + s->uses[ARG_CHARACTER] != 1)
        return "exactly one argument must be string, or a character such as first char";
    if (s->uses[ARG_LENGTH] > s->uses[ARG_STRING])
        return "length goes once, with string";
    if (s->uses[ARG_SEARCHED_INTEGER] + s->measures > 1 || s->uses[ARG_SEARCHED_CHARACTER] > 1)
        return "at most one integer and one character can be learned, counting the result";
    if (!s->measures)
        return NULL;
    if (s->result->kind == C_BOOL || s->result->kind == C_POINTER)
        return "only a numeric result can be learned";
    if (s->comparison != EQUAL && s->comparison != AT_LEAST)
        return "a learned result is compared with >= or ==";
    return s->scope == ANY || s->scope == ALL ? "any and all have no single result to learn" : NULL;
}

const char *signature_parse(const char *text, signature *parsed, size_t *fault_at) {
    parser p = {.at = text, .out = parsed};
    *parsed = (signature){.result = take_type(&p), .scope = WHOLE, .comparison = UNEQUAL};
    if (!parsed->result)
        p.fault = "expected a result type: int, bool, size_t, another integer type, or pointer";
    else if (read_arguments(&p) && read_comparison(&p))
        p.fault = find_conflict(parsed);
    *fault_at = (size_t)(p.at - text);
    return p.fault;
}
