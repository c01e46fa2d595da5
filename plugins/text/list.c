/* Lists the instances of a shape that accept a word. */
#include "classes.h"

#include <string.h>

enum { LONGEST_AT = 2, LONGEST_SUBSEQUENCE = 8, LARGEST_MODULUS = 64 };

static size_t at_most(int64_t limit, size_t count) {
    return limit < 0 ? 0 : (uint64_t)limit < count ? (size_t)limit : count;
}

static size_t first_of(const ctl_listing *listing) {
    return listing->min > 1 ? (size_t)listing->min : 1;
}

static void add(ctl_listing *listing, size_t n, ctl_word text) {
    listing->add(listing, &(ctl_args){.n = (int64_t)n, .text = text});
}

/* Adds the word's prefixes, or its suffixes, of up to `longest` characters. */
static inline void add_ends(ctl_listing *listing, size_t n, ctl_word word, bool prefixes,
                            int64_t longest) {
    ctl_args args = {.n = (int64_t)n};
    for (size_t length = 1, most = at_most(longest, word.chars); length <= most; length++) {
        size_t offset = ctl_offset(word, prefixes ? length : word.chars - length);
        args.text.text = prefixes ? word.text : word.text + offset;
        args.text.bytes = prefixes ? offset : word.bytes - offset;
        args.text.chars = length;
        listing->add(listing, &args);
    }
}

static ctl_word after_first(ctl_word word) {
    size_t size = ctl_char_size(word.text);
    return (ctl_word){word.text + size, word.bytes - size, word.chars - 1};
}

static void list_words(ctl_listing *listing, ctl_word rest) {
    while (rest.chars) {
        ctl_word start = rest;
        while (rest.chars && classes_at(rest.text) & WORD_CHARACTER)
            rest = after_first(rest);
        if (rest.chars < start.chars)
            add(listing, 0,
                (ctl_word){start.text, start.bytes - rest.bytes, start.chars - rest.chars});
        else
            rest = after_first(rest);
    }
}

/* Whether the character that starts `rest` comes there for the first time since `from`. */
static bool is_first(const char *from, ctl_word rest, uint64_t seen[2]) {
    unsigned char byte = (unsigned char)*rest.text;
    if (byte >= 0x80)
        return !memmem(from, (size_t)(rest.text - from), rest.text, ctl_char_size(rest.text));
    bool first = !(seen[byte / 64] >> byte % 64 & 1);
    seen[byte / 64] |= UINT64_C(1) << byte % 64;
    return first;
}

/* Extends `chosen`, whose text is at `room`, by the first occurrence of each character. There are
 * at most `kinds` of those, and so in a small alphabet the search ends early. */
static void list_subsequences(ctl_host *host, ctl_listing *listing, ctl_word rest, size_t kinds,
                              char *room, ctl_word chosen) {
    enum { SLOW = 500 };
    uint64_t seen[2] = {0, 0};
    bool deeper = chosen.chars + 1 < at_most(listing->max, LONGEST_SUBSEQUENCE);
    if (rest.chars > SLOW && host->cancelled(host))
        return;
    size_t left = kinds;
    for (const char *from = rest.text; rest.chars && left; rest = after_first(rest)) {
        if (!is_first(from, rest, seen))
            continue;
        left--;
        size_t size = ctl_char_size(rest.text);
        if (size == 1)
            room[chosen.bytes] = *rest.text;
        else
            memcpy(room + chosen.bytes, rest.text, size);
        ctl_word longer = {room, chosen.bytes + size, chosen.chars + 1};
        add(listing, 0, longer);
        if (deeper)
            list_subsequences(host, listing, after_first(rest), kinds, room, longer);
    }
}

static size_t count_kinds(ctl_word word) {
    uint64_t seen[2] = {0, 0};
    size_t kinds = 0;
    for (ctl_word rest = word; rest.chars; rest = after_first(rest))
        kinds += is_first(word.text, rest, seen);
    return kinds;
}

static void list_moduli(const ctl_call *call, ctl_listing *listing, ctl_word text, size_t count) {
    const shape *shape = call->state;
    for (size_t n = first_of(listing); n <= at_most(listing->max, LARGEST_MODULUS); n++)
        if (shape->place == REMAINDER || count % n)
            listing->add(listing, &(ctl_args){(int64_t)n, (int64_t)(count % n), text});
}

static void list_character_moduli(const ctl_call *call, ctl_listing *listing, ctl_word word) {
    uint64_t seen[2] = {0, 0};
    for (ctl_word rest = word; rest.chars; rest = after_first(rest))
        if (is_first(word.text, rest, seen)) {
            ctl_word character = ctl_slice(rest, 0, 1);
            list_moduli(call, listing, character, count_occurrences(rest, character));
        }
}

/* Counts each pair of neighbouring characters, in a small hash table of their first places. */
static int list_repeats(const ctl_call *call, ctl_word word, ctl_listing *listing) {
    size_t size = 8;
    while (size < 2 * word.chars)
        size *= 2;
    struct pair {
        uint32_t start, bytes, count;
    } *pairs = call->host->scratch(call->host, size, sizeof *pairs);
    if (!pairs)
        return CTL_FAILED;
    for (ctl_word rest = word; rest.chars > 1; rest = after_first(rest)) {
        ctl_word text = ctl_slice(rest, 0, 2);
        size_t slot = 0;
        for (size_t i = 0; i < text.bytes; i++)
            slot = slot * 131 + (unsigned char)text.text[i];
        for (slot &= size - 1; pairs[slot].count; slot = (slot + 1) & (size - 1))
            if (pairs[slot].bytes == text.bytes && same_bytes(word.text + pairs[slot].start, text))
                break;
        pairs[slot] = (struct pair){(uint32_t)(rest.text - word.text), (uint32_t)text.bytes,
                                    pairs[slot].count + 1};
    }
    for (size_t i = 0; i < size; i++)
        if (pairs[i].count >= first_of(listing))
            add(listing, pairs[i].count, (ctl_word){word.text + pairs[i].start, pairs[i].bytes, 2});
    return 0;
}

static void list_spelled(const ctl_call *call, ctl_word word, ctl_listing *listing) {
    place place = ((const shape *)call->state)->place;
    char room[4 * LONGEST_SUBSEQUENCE];
    if (place == START || place == END)
        add_ends(listing, 0, word, place == START, listing->max);
    else if (place == WHOLE)
        add(listing, 0, word);
    else if (place == WORD)
        list_words(listing, word);
    else if (place == SCATTERED)
        list_subsequences(call->host, listing, word, count_kinds(word), room,
                          (ctl_word){room, 0, 0});
    else if (place == ANYWHERE)
        for (; word.chars; word = after_first(word))
            add_ends(listing, 0, word, true, listing->max);
    else if (place == AT || place == AT_END)
        for (size_t n = first_of(listing); n <= at_most(listing->max, word.chars); n++)
            add_ends(listing, n, ctl_slice(word, place == AT ? n - 1 : 0, word.chars - (n - 1)),
                     place == AT, LONGEST_AT);
    else
        list_character_moduli(call, listing, word);
}

static ctl_word name_of(int class) {
    size_t length = strlen(class_names[class]);
    return (ctl_word){class_names[class], length, length};
}

static void list_positions(const shape *shape, ctl_word word, ctl_listing *listing) {
    for (size_t n = first_of(listing); n <= at_most(listing->max, word.chars); n++) {
        size_t offset = ctl_offset(word, shape->place == AT ? n - 1 : word.chars - n);
        for (unsigned in = shape_classes(shape, word.text + offset); in; in &= in - 1)
            add(listing, n, name_of(__builtin_ctz(in)));
    }
}

typedef int32_t four __attribute__((vector_size(16))); /* classes: one register on any processor */

/* One pass measures every class at once, in the way that the shape's place asks for. */
static void measure(const shape *shape, ctl_word word, uint32_t measures[CLASS_COUNT]) {
    const four bits[2] = {{1, 2, 4, 8}, {16, 32, 64, 128}};
    four counts[2] = {0};
    four runs[2] = {0};
    four longest[2] = {0};
    int unbroken = UINT8_MAX;
    bool leading = shape->place == START || shape->place == ONLY;
    for (size_t at = 0; at < word.bytes && unbroken;
         at += word.bytes == word.chars ? 1 : ctl_char_size(word.text + at)) {
        int in = shape_classes(shape, word.text + at) & unbroken;
        unbroken = leading ? in : unbroken;
        for (size_t i = 0; i < 2; i++) {
            four member = (bits[i] & in) == bits[i]; /* -1 or 0, as each comparison gives */
            counts[i] -= member;
            runs[i] = (runs[i] + 1) & member;
            longest[i] -= runs[i] > longest[i];
        }
    }
    memcpy(measures,
           shape->place == END        ? runs
           : shape->place == ANYWHERE ? longest
                                      : counts,
           sizeof counts);
}

static void list_measures(const ctl_call *call, ctl_word word, ctl_listing *listing) {
    const shape *shape = call->state;
    place place = shape->place;
    uint32_t measures[CLASS_COUNT];
    measure(shape, word, measures);
    for (int i = 0; i < (shape->unit == CLASS ? CLASS_COUNT : 1); i++)
        if (place == REMAINDER || place == INDIVISIBLE)
            list_moduli(call, listing, name_of(i), measures[i]);
        else if (place == ONLY ? measures[i] && measures[i] == word.chars
                               : (int64_t)measures[i] >= listing->min)
            add(listing, measures[i], name_of(i));
}

int shape_list(const ctl_call *call, ctl_word word, ctl_listing *listing) {
    const shape *shape = call->state;
    char room[FOLD_ROOM];
    if (shape->unit == FOLDED && !fold_word(call->host, room, &word))
        return CTL_FAILED;
    if (shape->place == REPEATED)
        return list_repeats(call, word, listing);
    if (is_spelled(shape))
        list_spelled(call, word, listing);
    else if (shape->unit == ANYTHING && shape->place == REMAINDER)
        list_moduli(call, listing, word, word.chars);
    else if (shape->unit == ANYTHING)
        add(listing, word.chars, word);
    else if (shape->place == AT || shape->place == AT_END)
        list_positions(shape, word, listing);
    else
        list_measures(call, word, listing);
    return 0;
}
