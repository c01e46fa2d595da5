/* A named PCRE2 pattern as a predicate, which may trim its first match. */
#define PCRE2_CODE_UNIT_WIDTH 8

#include "python.h"

#include <pcre2.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PATTERN, TRIM, ENGLISH, MATCH_LIMIT };
enum { HEAP_LIMIT_KIB = 256 << 10 };

static const ctl_setting settings[] = {
    [PATTERN] = {"pattern", CTL_SETTING_VERBATIM, NULL, "looked for anywhere in the string"},
    [TRIM] = {"trim", CTL_SETTING_FLAG, "off", "whether a % variant removes the first match"},
    [ENGLISH] = {"english", CTL_SETTING_TEXT, "", "completes \"the string ...\""},
    [MATCH_LIMIT] = {"match_limit", CTL_SETTING_INTEGER, "2000000",
                     "the backtracking steps after which a match is an error", 1, UINT32_MAX},
    {0},
};

typedef struct regex {
    ctl_node_type type;
    const char *pattern;
    pcre2_code *code;
    pcre2_match_context *limits;
    char english[80];
} regex;

static int fail_with_code(ctl_host *host, int code, const char *doing, ctl_word text) {
    PCRE2_UCHAR cause[128];
    pcre2_get_error_message(code, cause, sizeof cause);
    return host->fail(host, "%s, %s '%.*s'", (const char *)cause, doing,
                      text.bytes < 80 ? (int)text.bytes : 80, text.text);
}

static void *take_scratch(size_t size, void *host) {
    return ((ctl_host *)host)->scratch(host, size, 1);
}

static void leave_scratch(void *memory, void *host) {
    (void)memory, (void)host;
}

/* 1 with the first match's byte offsets, 0 for no match, or CTL_FAILED. */
static int find(const ctl_call *call, ctl_word word, const size_t **span) {
    const regex *regex = call->state;
    pcre2_general_context *memory =
        pcre2_general_context_create(take_scratch, leave_scratch, call->host);
    pcre2_match_data *match = memory ? pcre2_match_data_create(1, memory) : NULL;
    if (!match)
        return CTL_FAILED;
    PCRE2_SPTR text = (PCRE2_SPTR)word.text;
    int result =
        pcre2_match(regex->code, text, word.bytes, 0, PCRE2_NO_UTF_CHECK, match, regex->limits);
    if (result == PCRE2_ERROR_JIT_STACKLIMIT) /* the interpreter keeps its stack on the heap */
        result = pcre2_match(regex->code, text, word.bytes, 0, PCRE2_NO_UTF_CHECK | PCRE2_NO_JIT,
                             match, regex->limits);
    *span = pcre2_get_ovector_pointer(match);
    if (result < 0 && result != PCRE2_ERROR_NOMATCH)
        return fail_with_code(call->host, result, "matching", word);
    return result >= 0;
}

static int test(const ctl_call *call, ctl_word word) {
    const size_t *span = NULL;
    return find(call, word, &span);
}

static int trim(const ctl_call *call, ctl_word word, ctl_word *rest) {
    const size_t *span = NULL;
    char *kept = call->host->scratch(call->host, word.bytes, 1);
    if (!kept || find(call, word, &span) != 1)
        return CTL_FAILED;
    memcpy(kept, word.text, span[0]);
    memcpy(kept + span[0], word.text + span[1], word.bytes - span[1]);
    *rest = ctl_word_of(kept, word.bytes - (span[1] - span[0]));
    return 0;
}

/* $ means the very end, even after a newline; no pattern can split a character. */
#define OPTIONS (PCRE2_UTF | PCRE2_UCP | PCRE2_DOLLAR_ENDONLY | PCRE2_NEVER_BACKSLASH_C)

static int write_form(const ctl_call *call, ctl_form *form) {
    const regex *regex = call->state;
    return form->language == CTL_PYTHON ? write_python(call->host, form, regex->pattern, OPTIONS)
                                        : 0;
}

static int compile(ctl_host *host, const ctl_value *values, regex *regex) {
    const char *pattern = values[PATTERN].text;
    int code = 0;
    size_t offset = 0;
    uint32_t matches_empty = 0;
    if (!*pattern)
        return host->fail(host, "the pattern is empty");
    regex->code =
        pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED, OPTIONS, &code, &offset, NULL);
    if (!regex->code)
        return fail_with_code(host, code, "after", ctl_word_of(pattern, offset));
    pcre2_pattern_info(regex->code, PCRE2_INFO_MATCHEMPTY, &matches_empty);
    if (matches_empty && values[TRIM].flag)
        return host->fail(host, "a pattern that can match nothing cannot trim");
    pcre2_jit_compile(regex->code, PCRE2_JIT_COMPLETE); /* where there is no JIT, it interprets */
    regex->limits = pcre2_match_context_create(NULL);
    if (!regex->limits)
        return host->fail(host, "out of memory");
    pcre2_set_match_limit(regex->limits, (uint32_t)values[MATCH_LIMIT].number);
    pcre2_set_heap_limit(regex->limits, HEAP_LIMIT_KIB);
    return 0;
}

static int make(ctl_host *host, const char *name, const ctl_value *values, ctl_made *made) {
    regex *regex = calloc(1, sizeof *regex);
    if (!regex)
        return host->fail(host, "out of memory");
    *made = (ctl_made){&regex->type, 1, regex};
    snprintf(regex->english, sizeof regex->english, "matches %s", name);
    regex->type = (ctl_node_type){name,
                                  *values[ENGLISH].text ? values[ENGLISH].text : regex->english,
                                  test,
                                  values[TRIM].flag ? trim : NULL,
                                  .revision = 1,
                                  .state = regex,
                                  .english_rest = "without that match",
                                  .form = write_form};
    regex->pattern = values[PATTERN].text;
    return compile(host, values, regex);
}

static void release(void *owner) {
    regex *regex = owner;
    pcre2_match_context_free(regex->limits);
    pcre2_code_free(regex->code);
    free(regex);
}

static const ctl_factory factory = {"a PCRE2 pattern", settings, make, release, .data_only = true};

CTL_PLUGIN(.name = "regex", .factory = &factory);
