/* The plugin ABI. A plugin includes this header, links nothing and exports one constant, made by
 * CTL_PLUGIN. Structures only ever grow at their ends, and a zero field always means "absent".
 *
 * Every callback is deterministic, and reentrant over constant state: the host may call it from
 * several threads at once. Each side frees what it allocated. */
#ifndef CONCEPTREE_PLUGIN_H
#define CONCEPTREE_PLUGIN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define CTL_ABI_MAJOR 1
#define CTL_ABI_MINOR 0

/* What a callback returns when it cannot answer. ctl_host.fail returns it too. */
#define CTL_FAILED (-1)

#define CTL_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define CTL_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

/* ---- Words ---- */

/* A borrowed slice of valid UTF-8 that holds no NUL and is not NUL-terminated. */
typedef struct ctl_word {
    const char *text;
    size_t bytes;
    size_t chars; /* code points; equal to bytes exactly when the word is ASCII */
} ctl_word;

/* The size in bytes of the character that starts at text. */
static inline size_t ctl_char_size(const char *text) {
    unsigned char lead = (unsigned char)*text;
    return lead < 0x80 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
}

/* Where character `index` starts, walking from the nearer end. Needs index <= word.chars. */
static inline size_t ctl_offset(ctl_word word, size_t index) {
    size_t offset = 0;
    if (word.bytes == word.chars)
        return index;
    if (index <= word.chars / 2) {
        for (; index > 0; index--)
            offset += ctl_char_size(word.text + offset);
        return offset;
    }
    for (offset = word.bytes; index < word.chars; index += (word.text[offset] & 0xc0) != 0x80)
        offset--;
    return offset;
}

/* `count` characters from character `first` on. Needs first + count <= word.chars. */
static inline ctl_word ctl_slice(ctl_word word, size_t first, size_t count) {
    size_t start = ctl_offset(word, first);
    ctl_word slice = {word.text + start, ctl_offset(word, first + count) - start, count};
    return slice;
}

/* The word made of `bytes` bytes of valid UTF-8. */
static inline ctl_word ctl_word_of(const char *text, size_t bytes) {
    ctl_word word = {text, bytes, 0};
    for (size_t i = 0; i < bytes; i++)
        word.chars += (text[i] & 0xc0) != 0x80;
    return word;
}

/* ---- The host ---- */

typedef enum ctl_language { CTL_ENGLISH } ctl_language;

/* The host's services. A table belongs to one thread and is valid until the callback returns. */
typedef struct ctl_host ctl_host;
struct ctl_host {
    /* Records why the callback fails, and returns CTL_FAILED. */
    int (*fail)(ctl_host *host, const char *format, ...) CTL_PRINTF(2);
    /* Zeroed memory that the host frees once it has read the callback's answer. On NULL the failure
     * is already recorded: return CTL_FAILED. */
    void *(*scratch)(ctl_host *host, size_t count, size_t size);
    /* True once the user has interrupted or time is up: answer now with the best so far. */
    bool (*cancelled)(ctl_host *host);
    /* In a callback that writes: appends formatted text, or a word as a literal of the language. */
    void (*write)(ctl_host *host, const char *format, ...) CTL_PRINTF(2);
    void (*quote)(ctl_host *host, ctl_language language, ctl_word word);
};

/* ---- Node types ---- */

/* The arguments that make an instance of a type, printed NAME[n,m,text]. Unused ones are zero. */
typedef struct ctl_args {
    int64_t n;
    int64_t m;
    ctl_word text;
} ctl_args;

typedef struct ctl_call {
    ctl_host *host;
    const void *state; /* ctl_node_type.state */
    ctl_args args;
} ctl_call;

/* One test of a path, as ctl_node_type.describe sees it. */
typedef struct ctl_step {
    const void *state;
    ctl_args args;
    bool negated;
    bool trims; /* it shortens the residual for the steps after it */
} ctl_step;

/* Receives the instances that accept a word. Repeats and instances out of range are ignored. */
typedef struct ctl_listing ctl_listing;
struct ctl_listing {
    void (*add)(ctl_listing *listing, const ctl_args *args); /* copies args and their text */
    int64_t min, max;                                        /* the range now configured */
};

typedef enum ctl_role { CTL_ROLE_TEST, CTL_ROLE_ROOT, CTL_ROLE_ANY, CTL_ROLE_NOT } ctl_role;
typedef enum ctl_text_arg { CTL_NO_TEXT, CTL_CHARACTER, CTL_STRING } ctl_text_arg;

typedef struct ctl_node_type {
    /* Letters, digits and underscores. Names are compared without regard to case. */
    const char *name;
    /* Completes "the string ...", with {n}, {m} and {text} standing for the arguments. */
    const char *english;
    /* 1 if the instance accepts the word, 0 if not, or CTL_FAILED. */
    int (*test)(const ctl_call *call, ctl_word word);

    /* All below is optional. */

    /* Gives the type a % variant. Called on accepted words only; sets *rest to a slice of the word
     * or to scratch memory, shorter than the word unless that is empty. Returns 0 or CTL_FAILED. */
    int (*trim)(const ctl_call *call, ctl_word word, ctl_word *rest);
    uint32_t revision; /* raise it when the meaning changes: older models are then refused */
    ctl_role role;     /* a type with a role needs a name and nothing else */
    const void *state;

    unsigned numbers; /* 0, 1 (n) or 2 (n and m) */
    ctl_text_arg text;
    /* The default range of n or, with no numbers, of the text's length. With max 0 and min 0 or
     * more, the host tries
     * n up to the length of the longest example, and takes any n that is listed. */
    int64_t min, max;
    const char *alphabet; /* the characters to try; by default those of the examples */

    /* The fast form: adds every instance in range that accepts the word. Without it the host tests
     * each instance in turn, which it can do for one number and one character. */
    int (*list)(const ctl_call *call, ctl_word word, ctl_listing *listing);
    /* A threshold family: `list` adds only the largest n that accepts the word, every smaller n
     * accepts it too, and what `trim` leaves does not depend on n. */
    bool at_least;

    const char *english_not;  /* the phrase under NOT */
    const char *english_rest; /* names what trimming leaves: "without its first character" */
    /* Words one step, or a whole path whose types all share this function, better than the phrases
     * would. Writes and returns true, or returns false to leave it to the phrases. */
    bool (*describe)(ctl_host *host, const ctl_step *steps, size_t count);
} ctl_node_type;

/* ---- Settings ---- */

typedef enum ctl_setting_kind {
    CTL_SETTING_TEXT,
    CTL_SETTING_VERBATIM, /* text that may hold " ;", so a comment on its line is refused */
    CTL_SETTING_NUMBER,
    CTL_SETTING_INTEGER, /* a number without a fraction */
    CTL_SETTING_FLAG,
    CTL_SETTING_LIBRARY, /* a name for dlopen; a relative path is made absolute */
    CTL_SETTING_MODEL    /* a model file, which the host opens */
} ctl_setting_kind;

/* A key of an INI section. An array of them ends with a NULL name. */
typedef struct ctl_setting {
    const char *name;
    ctl_setting_kind kind;
    const char *fallback; /* NULL makes the key required; "" leaves it empty or zero */
    const char *help;
    double min, max; /* the range of a number */
} ctl_setting;

/* A learned model, lent to a plugin. */
typedef struct ctl_inner_model ctl_inner_model;
struct ctl_inner_model {
    const char *const *labels;
    size_t label_count;
    int positive; /* the index of the positive label, or -1 */
    /* The index of the word's label, or CTL_FAILED. */
    int (*classify)(const ctl_inner_model *model, ctl_host *host, ctl_word word);
};

/* The value of the setting at the same index. */
typedef union ctl_value {
    const char *text;
    double number;
    bool flag;
    const ctl_inner_model *model;
} ctl_value;

/* ---- Factories: node types made from a [predicate NAME] section ---- */

typedef struct ctl_made {
    const ctl_node_type *types;
    size_t count;
    void *owner; /* passed to release */
} ctl_made;

typedef struct ctl_factory {
    const char *help;
    const ctl_setting *settings;
    /* Returns 0 or CTL_FAILED. The name and the values stay valid until release. Release is called
     * whenever made->owner was set, after a failure too. */
    int (*make)(ctl_host *host, const char *name, const ctl_value *values, ctl_made *made);
    void (*release)(void *owner);
    /* The settings are plain data and name no code, so a model file may supply them. */
    bool data_only;
} ctl_factory;

/* ---- Filters ---- */

/* Weighted set cover: rows are positive examples, columns are rules in tie-break order. Every row
 * is in some column. */
typedef struct ctl_cover_problem {
    size_t rows, columns;
    size_t stride;            /* 64-bit words a column */
    const uint64_t *coverage; /* column c is the bitset at coverage + c * stride; see bits.h */
    const double *weights;    /* one a row, above 0 */
    const uint32_t *costs;    /* one a column, above 0; their sum is to be least */
    /* Among covers of equal cost, their sum is to be least, and then the earliest columns win.
     * NULL when any cover of least cost will do. */
    const uint64_t *tie_costs;
    uint64_t seed;
    uint64_t budget; /* steps of work, each about a nanosecond's worth */
    const ctl_value *settings;
} ctl_cover_problem;

typedef struct ctl_cover_answer {
    uint32_t *columns; /* the host's array, with room for every column; in the order to print */
    size_t count;
    bool optimal;   /* proved, ties included */
    uint64_t bound; /* no cover costs less; 0 if unknown */
} ctl_cover_answer;

typedef struct ctl_filter {
    const char *name;
    const char *help;
    /* Chooses columns that cover every row. Returns 0 or CTL_FAILED. */
    int (*cover)(ctl_host *host, const ctl_cover_problem *problem, ctl_cover_answer *answer);
    const ctl_setting *settings; /* keys of [filter NAME] */
} ctl_filter;

/* ---- The entry point ---- */

typedef struct ctl_plugin {
    uint16_t abi_major, abi_minor;
    uint16_t plugin_size, node_type_size, filter_size, factory_size;
    const char *name;
    const ctl_node_type *types;
    size_t type_count;
    const ctl_filter *filters;
    size_t filter_count;
    const ctl_factory *factory;
} ctl_plugin;

#define CTL_PLUGIN_HEADER                                                                          \
    .abi_major = CTL_ABI_MAJOR, .abi_minor = CTL_ABI_MINOR, .plugin_size = sizeof(ctl_plugin),     \
    .node_type_size = sizeof(ctl_node_type), .filter_size = sizeof(ctl_filter),                    \
    .factory_size = sizeof(ctl_factory)

extern __attribute__((visibility("default"))) const ctl_plugin ctl_plugin_entry;

/* Defines the entry point: CTL_PLUGIN(.name = "mine", .types = types, .type_count = 1); */
#define CTL_PLUGIN(...) const ctl_plugin ctl_plugin_entry = {CTL_PLUGIN_HEADER, __VA_ARGS__}

#ifdef __cplusplus
}
#endif
#endif
