/* Tests a word against a shape. Each test is linear in the word's length at worst. */
#include "classes.h"

#include <string.h>

/* In a short word, the C library's scan for the first byte beats its search for the whole. */
static inline const char *find(const char *from, const char *end, ctl_word part) {
    enum { SHORT = 64 };
    if (part.bytes == 0 || (end - from > SHORT && part.bytes > 1))
        return memmem(from, (size_t)(end - from), part.text, part.bytes);
    for (; (size_t)(end - from) >= part.bytes; from++) {
        from = memchr(from, part.text[0], (size_t)(end - from) - part.bytes + 1);
        if (!from || same_bytes(from, part))
            return from;
    }
    return NULL;
}

static bool has_word(ctl_word word, ctl_word part) {
    const char *end = word.text + word.bytes;
    for (const char *at = find(word.text, end, part); at && at < end;
         at = find(at + 1, end, part)) {
        const char *before = at - (at > word.text);
        while ((*before & 0xc0) == 0x80)
            before--;
        if ((at == word.text || !(classes_at(before) & WORD_CHARACTER)) &&
            (at + part.bytes == end || !(classes_at(at + part.bytes) & WORD_CHARACTER)))
            return part.bytes > 0;
    }
    return false;
}

static bool has_subsequence(ctl_word word, ctl_word part) {
    const char *at = word.text;
    for (size_t i = 0, size = 0; at && i < part.bytes; i += size) {
        size = ctl_char_size(part.text + i);
        at = find(at, word.text + word.bytes, (ctl_word){part.text + i, size, 1});
        at = at ? at + size : NULL;
    }
    return at;
}

size_t count_occurrences(ctl_word word, ctl_word part) {
    size_t count = 0;
    for (size_t at = 0; part.bytes == 1 && at < word.bytes; at++)
        count += word.text[at] == part.text[0];
    for (size_t at = 0; part.bytes > 1 && at + part.bytes <= word.bytes; at++)
        count += same_bytes(word.text + at, part);
    return count;
}

/* Drops the characters before position n, or after position n from the end. False if too few. */
static bool skip(place place, int64_t n, ctl_word *word) {
    if (n < 1 || (uint64_t)n - 1 > word->chars)
        return false;
    *word = ctl_slice(*word, place == AT ? (size_t)n - 1 : 0, word->chars - ((size_t)n - 1));
    return true;
}

static bool divides(place place, const ctl_args *args, size_t count) {
    if (args->n < 1)
        return false;
    return place == REMAINDER ? (int64_t)count % args->n == args->m : (int64_t)count % args->n != 0;
}

static bool match_spelled(place place, const ctl_args *args, ctl_word word) {
    ctl_word part = args->text;
    if ((place == AT || place == AT_END) && !skip(place, args->n, &word))
        return false;
    switch (place) {
    case START:
    case AT:
        return part.bytes <= word.bytes && same_bytes(word.text, part);
    case END:
    case AT_END:
        return part.bytes <= word.bytes && same_bytes(word.text + word.bytes - part.bytes, part);
    case ANYWHERE:
        return find(word.text, word.text + word.bytes, part);
    case WHOLE:
        return part.bytes == word.bytes && same_bytes(word.text, part);
    case WORD:
        return has_word(word, part);
    case SCATTERED:
        return has_subsequence(word, part);
    case REPEATED:
        return (int64_t)count_occurrences(word, part) >= args->n;
    default:
        return divides(place, args, count_occurrences(word, part));
    }
}

/* The members of a class in a word: how many, and the longest run. */
typedef struct census {
    int64_t count, longest;
} census;

static census take_census(const shape *shape, mask class, ctl_word word) {
    census census = {0, 0};
    if (shape->unit == ANYTHING)
        return (struct census){(int64_t)word.chars, (int64_t)word.chars};
    int64_t run = 0;
    for (size_t at = 0; at < word.bytes; at += ctl_char_size(word.text + at)) {
        bool member = shape_classes(shape, word.text + at) & class;
        run = member ? run + 1 : 0;
        census.count += member;
        census.longest = run > census.longest ? run : census.longest;
    }
    return census;
}

static bool match_class(const shape *shape, const ctl_args *args, ctl_word word) {
    mask class = shape_class(shape, args);
    place place = shape->place;
    int64_t n = args->n;
    if (place == AT || place == AT_END) {
        if (!skip(place, n, &word))
            return false;
        n = 1;
        place = place == AT ? START : END;
    }
    if ((place == START || place == END) && n > 0 && (uint64_t)n <= word.chars)
        word = ctl_slice(word, place == START ? 0 : word.chars - (size_t)n, (size_t)n);
    census census = take_census(shape, class, word);
    if (place == REMAINDER || place == INDIVISIBLE)
        return divides(place, args, (size_t)census.count);
    if (place == ONLY)
        return census.count > 0 && census.count == (int64_t)word.chars;
    return (place == SCATTERED ? census.count : census.longest) >= n;
}

static __attribute__((noinline)) int test_folded(const ctl_call *call, ctl_word word) {
    char room[FOLD_ROOM];
    if (!fold_word(call->host, room, &word))
        return CTL_FAILED;
    return match_spelled(((const shape *)call->state)->place, &call->args, word);
}

int shape_test(const ctl_call *call, ctl_word word) {
    const shape *shape = call->state;
    if (shape->unit == LITERAL)
        return match_spelled(shape->place, &call->args, word);
    return shape->unit == FOLDED ? test_folded(call, word) : match_class(shape, &call->args, word);
}
