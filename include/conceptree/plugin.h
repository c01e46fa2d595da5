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

typedef enum ctl_language {
    CTL_ENGLISH,
    CTL_PCRE,
    CTL_SQLITE,
    CTL_POSTGRES,
    CTL_PYTHON
} ctl_language;

/* A set of characters, which the host spells out as ranges of code points. */
typedef struct ctl_character_set {
    const char *name; /* within one export, sets with one name are taken to be equal */
    bool (*holds)(const void *data, int32_t code);
    const void *data;
    int32_t last; /* no member is higher; 0 if any may be */
} ctl_character_set;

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
    /* In ctl_node_type.form only. These two append a pattern for the word, or for one member of the
     * set. Except in PCRE it comes as a string expression: for GLOB in SQLite, for ~ in PostgreSQL,
     * and for `re` in Python. */
    void (*quote_pattern)(ctl_host *host, ctl_word word);
    void (*quote_set)(ctl_host *host, const ctl_character_set *set);
    /* Puts statements at the top of a Python module, once however often it is called. */
    void (*define)(ctl_host *host, const char *code);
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

/* Asks for an instance's test or trim in another language; docs/abi.md has the details. */
typedef struct ctl_form {
    ctl_language language;
    bool trim;           /* the trim is wanted, not the test */
    bool whole;          /* nothing has been trimmed yet */
    const char *subject; /* SQL and Python: an expression for the residual */
    /* PCRE: `gap` passes over any removed characters, and is "" if there can be none. `end` matches
     * where the residual ends, and nowhere else. */
    const char *gap, *end;
    /* A trim sets one of these, and writes nothing. Any other trim writes an expression for what it
     * leaves, and has no form in PCRE. */
    struct {
        size_t front, back; /* so many characters go from either end */
        bool all;
        ctl_word character; /* every occurrence goes */
    } cuts;
} ctl_form;

typedef enum ctl_role { CTL_ROLE_TEST, CTL_ROLE_ROOT, CTL_ROLE_ANY, CTL_ROLE_NOT } ctl_role;
typedef enum ctl_text_arg { CTL_NO_TEXT, CTL_CHARACTER, CTL_STRING, CTL_CHOICE } ctl_text_arg;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the needed fields come first */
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

    const char *const *choices; /* for CTL_CHOICE: the names that the text may be, then NULL */
    double extra_bits;          /* added to its description length; from -1, for the likeliest */
    /* Its texts are the units that strings are made of, such as words: a common one is then short
     * to describe, however it is spelled. */
    bool units;
    /* Its number is a position. Where the strings differ in length, what stands there is mostly
     * chance, and so it is dearer to describe. */
    bool positions;
    /* An instance accepts no word that one with a part of its text rejects, as with substrings.
     * Only short texts are then indexed, and those in rules are lengthened afterwards. */
    bool fragments;

    /* Writes the instance for an export. 1 if done, 0 if it has no exact form, or CTL_FAILED. */
    int (*form)(const ctl_call *call, ctl_form *form);
    bool serial; /* it is not reentrant, so the host starts no threads of its own */

    /* A quick look at many words, before `test` has the last say on each. `which` holds `count`
     * indices into `words`: keep, in order, at least those that the instance accepts, and return
     * how many are kept. */
    size_t (*screen)(const ctl_call *call, const ctl_word *words, uint32_t *which, size_t count);
} ctl_node_type;

/* ---- Settings ---- */

typedef enum ctl_setting_kind {
    CTL_SETTING_TEXT,
    CTL_SETTING_VERBATIM, /* text that may hold " ;", so a comment on its line is refused */
    CTL_SETTING_NUMBER,
    CTL_SETTING_INTEGER, /* a number without a fraction */
    CTL_SETTING_FLAG,
    CTL_SETTING_CHOICE,  /* one of the setting's choices; the value is its index, as a number */
    CTL_SETTING_LIBRARY, /* a name for dlopen; a relative path is made absolute */
    CTL_SETTING_MODEL    /* a model file, which the host opens */
} ctl_setting_kind;

/* A key of an INI section. An array of them ends with a NULL name. */
typedef struct ctl_setting {
    const char *name;
    ctl_setting_kind kind;
    const char *fallback; /* NULL makes the key required; "" leaves it empty or zero */
    const char *help;
    double min, max;            /* the range of a number */
    const char *const *choices; /* ending with NULL */
} ctl_setting;

/* A learned model, lent to a plugin. */
typedef struct ctl_inner_model ctl_inner_model;
struct ctl_inner_model {
    const char *const *labels;
    size_t label_count;
    int positive; /* the index of the positive label, or -1 */
    /* The index of the word's label, or CTL_FAILED. */
    int (*classify)(const ctl_inner_model *model, ctl_host *host, ctl_word word);
    /* In ctl_node_type.form: writes the test that the model gives this label. 1 or CTL_FAILED. */
    int (*form)(const ctl_inner_model *model, ctl_host *host, int label);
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

#define CTL_MOST_TESTS 12

/* A conjunction of tests on the whole string, each a number that the host gave out. */
typedef struct ctl_rule {
    uint32_t label;
    uint32_t count;
    uint32_t tests[CTL_MOST_TESTS];
} ctl_rule;

/* Asks for the rules with the best score: the wanted weight that they cover, less the avoided
 * weight and their price. */
typedef struct ctl_request {
    ctl_rule start;                   /* the label, and any tests that the rules must begin with */
    const uint64_t *wanted, *avoided; /* bitsets over the examples */
    const double *weights;            /* one an example; NULL for the problem's, which is quicker */
    double bit_price, test_price;
    double to_beat;    /* only higher scores are wanted */
    bool pure;         /* cover nothing that is avoided */
    bool plain;        /* use no NOT, no threshold, and no test with extra bits */
    size_t most_tests; /* in a rule, with those of `start` */
    size_t width;      /* of the beam */
} ctl_request;

typedef enum ctl_errors {
    CTL_ERRORS_ANY,
    CTL_ERRORS_NONE,
    CTL_ERRORS_NO_FALSE_POSITIVES
} ctl_errors;

/* Learning a rule list. The host owns the search; choosing, ordering and stopping are the filter's.
 * Examples are the distinct (string, label) pairs, in an order that does not depend on the file's.
 */
typedef struct ctl_list_problem ctl_list_problem;
struct ctl_list_problem {
    size_t examples, stride; /* stride: 64-bit words in a bitset over the examples */
    size_t label_count;
    const uint32_t *labels;
    const double *weights; /* above 0: what it matters to get each right */
    const double *counts;  /* the same before class weights: how much evidence each is */
    int positive;          /* a label, or -1 */
    ctl_errors errors;
    size_t most_rules, most_conditions; /* SIZE_MAX for no limit */
    size_t size;                        /* the steps of work in one pass over all the examples */
    uint64_t seed;
    const ctl_value *settings;

    /* Writes up to `room` rules, best first, and returns their number or CTL_FAILED. A request is
     * quickest when few examples have changed sides since a recent one. */
    int (*search)(const ctl_list_problem *problem, const ctl_request *request, ctl_rule *found,
                  size_t room);
    /* The examples that pass a test of a rule found. The bitset lasts until the filter returns. */
    const uint64_t *(*coverage)(const ctl_list_problem *problem, uint32_t test);
    /* The bits that it takes to describe the test. */
    double (*bits)(const ctl_list_problem *problem, uint32_t test);
    /* If the test's text is a fragment, looks for the whole: one that most of the wanted examples
     * that pass the test have or, for a negated test, most of the avoided ones that fail it. Writes
     * up to `room` tests that could take its place, and returns their number or CTL_FAILED. */
    int (*lengthen)(const ctl_list_problem *problem, uint32_t test, const uint64_t *wanted,
                    const uint64_t *avoided, uint32_t *found, size_t room);
};

typedef struct ctl_list_answer {
    const ctl_rule
        *rules; /* in scratch memory, in the order to try; rules found, or parts of them */
    size_t count;
    uint32_t default_label;
    const char *note; /* for the user, such as that a limit was reached; or NULL */
} ctl_list_answer;

/* A filter has one of the two functions. Each returns 0 or CTL_FAILED. */
typedef struct ctl_filter {
    const char *name;
    const char *help;
    /* A cover filter chooses columns that cover every row. */
    int (*cover)(ctl_host *host, const ctl_cover_problem *problem, ctl_cover_answer *answer);
    const ctl_setting *settings; /* keys of [filter NAME] */
    /* A list filter takes wrong labels, and any number of labels. */
    int (*list)(ctl_host *host, const ctl_list_problem *problem, ctl_list_answer *answer);
    /* A cover filter that proves its answers optimal, budget allowing. The host may then give it a
     * sample of a large task: an optimum for a sample that fits the whole is the whole's optimum.
     */
    bool proves;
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
