/* Makes a node type from a function of an existing C library. */
#include "binding.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

typedef struct predicate {
    binding binding;
    ctl_node_type type;
    char *alphabet; /* the searched characters, or NULL */
    char *english;  /* the phrase, if none was given */
} predicate;

static bool accepts(const signature *signature, int64_t result, int64_t n) {
    int64_t other = signature->measures ? n : signature->comparand;
    const bool holds[] = {
        [EQUAL] = result == other,   [UNEQUAL] = result != other, [AT_LEAST] = result >= other,
        [AT_MOST] = result <= other, [ABOVE] = (result > other),  [BELOW] = (result < other)};
    return holds[signature->comparison];
}

/* Calls the function on the word, or on the end character that its signature names. */
static int call_once(const ctl_call *call, ctl_word word, int64_t *result) {
    const binding *binding = &((const predicate *)call->state)->binding;
    scope scope = binding->signature.scope;
    if (scope == FIRST || scope == LAST) {
        if (word.chars == 0)
            return 0;
        word = ctl_slice(word, scope == FIRST ? 0 : word.chars - 1, 1);
    }
    return binding_call(binding, call, word, result);
}

static int test_once(const ctl_call *call, ctl_word word) {
    const signature *signature = &((const predicate *)call->state)->binding.signature;
    int64_t result = 0;
    int called = call_once(call, word, &result);
    return called == 1 ? accepts(signature, result, call->args.n) : called;
}

static int test_each(const ctl_call *call, ctl_word word) {
    int undecided = ((const predicate *)call->state)->binding.signature.scope == ALL;
    int answer = undecided;
    for (size_t at = 0; at < word.bytes && answer == undecided; at += ctl_char_size(word.text + at))
        answer = test_once(call, (ctl_word){word.text + at, ctl_char_size(word.text + at), 1});
    return answer;
}

static int trim_end(const ctl_call *call, ctl_word word, ctl_word *rest) {
    scope scope = ((const predicate *)call->state)->binding.signature.scope;
    *rest = ctl_slice(word, scope == FIRST, word.chars - 1);
    return 0;
}

/* One call gives n, for each searched character if there are any. */
static int list_results(const ctl_call *call, ctl_word word, ctl_listing *listing) {
    const char *next = ((const predicate *)call->state)->alphabet;
    ctl_call each = *call;
    do {
        if (next) {
            each.args.text = (ctl_word){next, ctl_char_size(next), 1};
            next += each.args.text.bytes;
        }
        int64_t result = 0;
        int called = call_once(&each, word, &result);
        if (called < 0)
            return CTL_FAILED;
        if (called)
            listing->add(listing, &(ctl_args){.n = result, .text = each.args.text});
    } while (next && *next);
    return 0;
}

static char *alphabet_of(range codes) {
    char *alphabet = calloc((size_t)(codes.max - codes.min + 1) * 4 + 1, 1);
    uint8_t *end = (uint8_t *)alphabet;
    for (int32_t code = (int32_t)codes.min; alphabet && code <= codes.max; code++)
        if (utf8proc_codepoint_valid(code))
            end += utf8proc_encode_char(code, end);
    return alphabet;
}

static char *default_english(const signature *signature, const char *name) {
    static const char *const scopes[] = {" on its first character", " on its last character",
                                         " on some character", " on every character", ""};
    static const char *const searched[2][2] = {{"", " for {text}"},
                                               {" for {n}", " for {n} and {text}"}};
    const char *value = signature->comparison == EQUAL ? " equal to {n}" : " of at least {n}";
    char *english = NULL;
    int written = asprintf(
        &english, "%s %s%s%s%s", signature->measures ? "has" : "passes", name,
        signature->measures ? value : "",
        searched[signature->uses[ARG_SEARCHED_INTEGER]][signature->uses[ARG_SEARCHED_CHARACTER]],
        scopes[signature->scope]);
    return written < 0 ? NULL : english;
}

/* A phrase that left an argument out would read the same for different rules. */
static int check_english(ctl_host *host, const ctl_node_type *type) {
    static const char *const marks[] = {"{n}", "{text}", "{m}"};
    const bool learned[] = {type->numbers > 0, type->text != CTL_NO_TEXT, false};
    for (size_t i = 0; i < CTL_COUNT(marks); i++)
        if (learned[i] != (strstr(type->english, marks[i]) != NULL))
            return host->fail(host,
                              learned[i] ? "english needs %s, for the value that is learned"
                                         : "english has %s, but the signature learns no such value",
                              marks[i]);
    return 0;
}

static int describe_type(predicate *predicate, ctl_host *host, const char *name,
                         const char *english) {
    const signature *signature = &predicate->binding.signature;
    scope scope = signature->scope;
    bool has_character = signature->uses[ARG_SEARCHED_CHARACTER];
    predicate->alphabet = has_character ? alphabet_of(signature->characters) : NULL;
    predicate->english = default_english(signature, name);
    if (!predicate->english || (has_character && !predicate->alphabet))
        return host->fail(host, "out of memory");
    predicate->type = (ctl_node_type){
        .serial = true, /* nothing is known of the function */

        .name = name,
        .english = *english ? english : predicate->english,
        .test = scope == ANY || scope == ALL ? test_each : test_once,
        .revision = 1,
        .state = predicate,
        .numbers = signature->measures || signature->uses[ARG_SEARCHED_INTEGER],
        .text = has_character ? CTL_CHARACTER : CTL_NO_TEXT,
        .min = signature->numbers.min,
        .max = signature->numbers.max,
        .alphabet = predicate->alphabet,
        .list = signature->measures ? list_results : NULL,
        .at_least = signature->measures && signature->comparison == AT_LEAST,
    };
    if (scope == FIRST || scope == LAST) {
        predicate->type.trim = trim_end;
        predicate->type.english_rest =
            scope == FIRST ? "without its first character" : "without its last character";
    }
    return check_english(host, &predicate->type);
}

enum { LIBRARY, SYMBOL, SIGNATURE, ENGLISH };

static const ctl_setting settings[] = {
    [LIBRARY] = {"library", CTL_SETTING_LIBRARY, NULL, "a path, or a name such as libc.so.6"},
    [SYMBOL] = {"symbol", CTL_SETTING_TEXT, NULL, "the function's name"},
    [SIGNATURE] = {"signature", CTL_SETTING_VERBATIM, NULL, "how to call it, as in int(string)"},
    [ENGLISH] = {"english", CTL_SETTING_TEXT, "", "completes \"the string ...\""},
    {0},
};

static int make(ctl_host *host, const char *name, const ctl_value *values, ctl_made *made) {
    predicate *predicate = calloc(1, sizeof *predicate);
    if (!predicate)
        return host->fail(host, "out of memory");
    *made = (ctl_made){&predicate->type, 1, predicate};
    const char *text = values[SIGNATURE].text;
    size_t at = 0;
    const char *fault = signature_parse(text, &predicate->binding.signature, &at);
    if (fault && text[at])
        return host->fail(host, "signature, at column %zu: %s", ctl_word_of(text, at).chars + 1,
                          fault);
    if (fault)
        return host->fail(host, "signature: %s", fault);
    if (describe_type(predicate, host, name, values[ENGLISH].text) < 0)
        return CTL_FAILED;
    return binding_open(&predicate->binding, host, values[LIBRARY].text, values[SYMBOL].text);
}

static void release(void *owner) {
    predicate *predicate = owner;
    binding_close(&predicate->binding);
    free(predicate->alphabet);
    free(predicate->english);
    free(predicate);
}

static const ctl_factory factory = {"a function of an existing C library", settings, make, release,
                                    .data_only = false};

CTL_PLUGIN(.name = "ffi", .factory = &factory);
