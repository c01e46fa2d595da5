/* Rules out words by a few bytes of a spelled shape's text, without branching on what it sees. */
#include "shape.h"

enum { CASE_BIT = 0x20, PIECE = 4, LONGEST_SCANNED = 16 };

/* What to look for, with the bits to overlook set. */
typedef struct probe {
    unsigned char overlooked, first, middle, last;
} probe;

/* The text must stand `gap` characters from the start or the end. */
static inline __attribute__((always_inline)) size_t screen_at(probe probe, ctl_word part,
                                                              size_t gap, bool from_end,
                                                              const ctl_word *words,
                                                              uint32_t *which, size_t count) {
    bool needs_ascii = gap || probe.overlooked;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        ctl_word word = words[which[i]];
        bool fits = word.bytes >= gap + part.bytes;
        const char *at =
            fits ? word.text + (from_end ? word.bytes - gap - part.bytes : gap) : part.text;
        bool agrees = (((unsigned char)at[0] | probe.overlooked) == probe.first) &
                      (((unsigned char)at[part.bytes - 1] | probe.overlooked) == probe.last);
        which[kept] = which[i];
        kept += (fits & agrees) | (needs_ascii & (word.bytes != word.chars));
    }
    return kept;
}

typedef unsigned char bytes __attribute__((vector_size(LONGEST_SCANNED)));
typedef uint32_t pieces __attribute__((vector_size(LONGEST_SCANNED)));
typedef uint64_t halves __attribute__((vector_size(LONGEST_SCANNED)));

static inline int holds(bytes text, unsigned char byte) {
    halves found = (halves)(text == byte);
    return (found[0] | found[1]) != 0;
}

/* A short word is loaded as four pieces, which may overlap. Other words all pass. */
static inline bool may_contain(probe probe, ctl_word word) {
    if (word.bytes < PIECE || word.bytes > LONGEST_SCANNED || word.bytes != word.chars)
        return true;
    size_t last = word.bytes - PIECE;
    size_t inset = last < PIECE ? last : PIECE;
    pieces loaded = {four_bytes(word.text), four_bytes(word.text + inset),
                     four_bytes(word.text + last - inset), four_bytes(word.text + last)};
    bytes text = (bytes)loaded | probe.overlooked;
    return holds(text, probe.first) & holds(text, probe.middle) & holds(text, probe.last);
}

static size_t screen_anywhere(probe probe, const ctl_word *words, uint32_t *which, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        which[kept] = which[i];
        kept += may_contain(probe, words[which[i]]);
    }
    return kept;
}

size_t shape_screen(const ctl_call *call, const ctl_word *words, uint32_t *which, size_t count) {
    const shape *shape = call->state;
    ctl_word part = call->args.text;
    bool numbered = shape->place == AT || shape->place == AT_END || shape->place == REPEATED;
    if (part.bytes == 0 || (numbered && (call->args.n < 1 || call->args.n > INT32_MAX)))
        return count;
    const unsigned char *text = (const unsigned char *)part.text;
    unsigned char overlooked = shape->unit == FOLDED ? CASE_BIT : 0;
    probe probe = {overlooked, text[0] | overlooked, text[part.bytes / 2] | overlooked,
                   text[part.bytes - 1] | overlooked};
    size_t gap = numbered ? (size_t)call->args.n - 1 : 0;
    if (shape->place == START || shape->place == AT || shape->place == WHOLE)
        return screen_at(probe, part, gap, false, words, which, count);
    if (shape->place == END || shape->place == AT_END)
        return screen_at(probe, part, gap, true, words, which, count);
    return screen_anywhere(probe, words, which, count);
}
