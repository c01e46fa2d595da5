/* The signature of a bound function: what it is passed, and which results accept a word. */
#ifndef FFI_SIGNATURE_H
#define FFI_SIGNATURE_H

#include <conceptree/plugin.h>

enum { ARGUMENT_LIMIT = 8, CONSTANT_LIMIT = 1000, ALPHABET_LIMIT = 4096 };

typedef struct c_type {
    const char *name;
    enum { C_INTEGER, C_BOOL, C_POINTER, C_CHAR, C_WIDE_CHAR } kind;
    unsigned size;
    bool is_signed;
} c_type;

typedef enum argument_kind {
    ARG_STRING,    /* the word */
    ARG_CHARACTER, /* one of the word's characters */
    ARG_LENGTH,
    ARG_INTEGER,
    ARG_TEXT,
    ARG_NULL,
    ARG_SEARCHED_INTEGER,
    ARG_SEARCHED_CHARACTER,
    ARG_KINDS
} argument_kind;

typedef struct argument {
    argument_kind kind;
    const c_type *type;
    int64_t value; /* an integer constant, or where a text starts in signature.constants */
} argument;

typedef enum scope { FIRST, LAST, ANY, ALL, WHOLE } scope;
typedef enum comparison { EQUAL, UNEQUAL, AT_LEAST, AT_MOST, ABOVE, BELOW } comparison;

typedef struct range {
    int64_t min, max;
} range;

typedef struct signature {
    const c_type *result;
    argument arguments[ARGUMENT_LIMIT];
    size_t count;
    size_t uses[ARG_KINDS]; /* how many arguments there are of each kind */
    scope scope;
    comparison comparison;
    int64_t comparand;
    bool measures; /* the result is compared with the learned n instead of the comparand */
    range numbers, characters;                           /* what the learner searches */
    char constants[CONSTANT_LIMIT + 4 + ARGUMENT_LIMIT]; /* with a last character and the NULs */
} signature;

/* Returns NULL, or a static message with *fault_at the offset it is about. Takes any bytes. */
const char *signature_parse(const char *text, signature *parsed, size_t *fault_at);

bool type_holds(const c_type *type, int64_t value);

#endif
