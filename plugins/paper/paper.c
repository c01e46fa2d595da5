/* The eight node types of the paper's Table 2, over any alphabet. */
#include "paper.h"

#include <stdlib.h>
#include <string.h>

static bool same_character(const char *text, ctl_word character) {
    if (character.bytes == 1)
        return text[0] == character.text[0];
    return text[0] == character.text[0] && memcmp(text, character.text, character.bytes) == 0;
}

static size_t count_byte(ctl_word word, char byte) {
    size_t count = 0;
    for (size_t i = 0; i < word.bytes; i++)
        count += word.text[i] == byte;
    return count;
}

size_t count_character(ctl_word word, ctl_word character) {
    if (character.bytes == 1)
        return count_byte(word, character.text[0]);
    size_t count = 0;
    for (size_t at = 0; at < word.bytes; at += ctl_char_size(word.text + at))
        count += same_character(word.text + at, character);
    return count;
}

static int trim_all(const ctl_call *call, ctl_word word, ctl_word *rest) {
    (void)call;
    *rest = ctl_slice(word, 0, 0);
    return 0;
}

/* ---- S and E ---- */

static ctl_word end_character(const ctl_call *call, ctl_word word) {
    return ctl_slice(word, kind_of(call->state) == STARTS ? 0 : word.chars - 1, 1);
}

/* In UTF-8, bytes that equal a whole character's are that character. */
static int test_end(const ctl_call *call, ctl_word word) {
    ctl_word wanted = call->args.text;
    size_t offset = kind_of(call->state) == STARTS ? 0 : word.bytes - wanted.bytes;
    return word.bytes >= wanted.bytes && same_character(word.text + offset, wanted);
}

static int trim_end(const ctl_call *call, ctl_word word, ctl_word *rest) {
    size_t size = call->args.text.bytes;
    rest->text = word.text + (kind_of(call->state) == STARTS ? size : 0);
    rest->bytes = word.bytes - size;
    rest->chars = word.chars - 1;
    return 0;
}

static int list_end(const ctl_call *call, ctl_word word, ctl_listing *listing) {
    if (word.chars > 0)
        listing->add(listing, &(ctl_args){.text = end_character(call, word)});
    return 0;
}

/* ---- HAS ---- */

static int test_has(const ctl_call *call, ctl_word word) {
    return (int64_t)count_character(word, call->args.text) >= call->args.n;
}

static int trim_has(const ctl_call *call, ctl_word word, ctl_word *rest) {
    char *kept = call->host->scratch(call->host, word.bytes, 1);
    if (!kept)
        return CTL_FAILED;
    *rest = (ctl_word){kept, 0, 0};
    for (size_t at = 0; at < word.bytes;) {
        size_t end = at + ctl_char_size(word.text + at);
        bool keep = !same_character(word.text + at, call->args.text);
        rest->chars += keep;
        for (; at < end; at++) {
            kept[rest->bytes] = word.text[at];
            rest->bytes += keep;
        }
    }
    return 0;
}

static int by_character(const void *a, const void *b) {
    const char *left = *(const char *const *)a;
    const char *right = *(const char *const *)b;
    return *left != *right ? *left - *right : memcmp(left, right, ctl_char_size(left));
}

/* Counts the characters outside ASCII, by sorting them. */
static int list_wide(const ctl_call *call, ctl_word word, ctl_listing *listing) {
    const char **starts = call->host->scratch(call->host, word.chars, sizeof *starts);
    if (!starts)
        return CTL_FAILED;
    size_t count = 0;
    for (size_t at = 0; at < word.bytes; at += ctl_char_size(word.text + at))
        if (ctl_char_size(word.text + at) > 1)
            starts[count++] = word.text + at;
    qsort(starts, count, sizeof *starts, by_character);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && by_character(&starts[first], &starts[end]) == 0)
            end++;
        listing->add(listing,
                     &(ctl_args){.n = (int64_t)(end - first),
                                 .text = {starts[first], ctl_char_size(starts[first]), 1}});
    }
    return 0;
}

static int list_has(const ctl_call *call, ctl_word word, ctl_listing *listing) {
    const unsigned char *bytes = (const unsigned char *)word.text;
    uint32_t counts[256]; /* only the word's own bytes are cleared: words are mostly short */
    for (size_t i = 0; i < word.bytes; i++)
        counts[bytes[i]] = 0;
    for (size_t i = 0; i < word.bytes; i++)
        counts[bytes[i]]++;
    for (size_t i = 0; i < word.bytes; i++) {
        if (bytes[i] < 0x80 && counts[bytes[i]] > 0 && counts[bytes[i]] >= listing->min)
            listing->add(listing,
                         &(ctl_args){.n = counts[bytes[i]], .text = {word.text + i, 1, 1}});
        counts[bytes[i]] = 0;
    }
    return word.bytes == word.chars ? 0 : list_wide(call, word, listing);
}

/* ---- LEN and EQ ---- */

static int test_length(const ctl_call *call, ctl_word word) {
    return (int64_t)word.chars == call->args.n;
}

static int list_length(const ctl_call *call, ctl_word word, ctl_listing *listing) {
    (void)call;
    listing->add(listing, &(ctl_args){.n = (int64_t)word.chars});
    return 0;
}

static int test_equal(const ctl_call *call, ctl_word word) {
    (void)call;
    return count_byte(word, '0') == count_byte(word, '1');
}

static const kind kinds[] = {STARTS, ENDS, HAS, LENGTH, EQUAL};

/* The order of the tests is their tie-break order. */
static const ctl_node_type types[] = {
    {.name = "ROOT", .role = CTL_ROLE_ROOT, .revision = 1},
    {.name = "ANY", .role = CTL_ROLE_ANY, .revision = 1},
    {.name = "NOT", .role = CTL_ROLE_NOT, .revision = 1},
    {"S", "starts with {text}", test_end, trim_end, .revision = 1, .state = &kinds[STARTS],
     .text = CTL_CHARACTER, .list = list_end, .english_rest = "without its first character",
     .describe = describe_path, .form = write_form},
    {"E", "ends with {text}", test_end, trim_end, .revision = 1, .state = &kinds[ENDS],
     .text = CTL_CHARACTER, .list = list_end, .english_rest = "without its last character",
     .describe = describe_path, .form = write_form},
    {"HAS", "has at least {n} of {text}", test_has, trim_has, .revision = 1, .state = &kinds[HAS],
     .numbers = 1, .text = CTL_CHARACTER, .min = 2, .list = list_has, .at_least = true,
     .english_rest = "with every {text} removed", .describe = describe_path, .form = write_form},
    {"LEN", "has length {n}", test_length, trim_all, .revision = 1, .state = &kinds[LENGTH],
     .numbers = 1, .min = 2, .list = list_length, .english_rest = "with everything removed",
     .describe = describe_path, .form = write_form},
    {"EQ", "has as many zeros as ones", test_equal, trim_all, .revision = 1, .state = &kinds[EQUAL],
     .english_rest = "with everything removed", .describe = describe_path, .form = write_form},
};

CTL_PLUGIN(.name = "paper", .types = types, .type_count = CTL_COUNT(types));
