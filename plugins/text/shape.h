/* Every type of the text plugin is a shape: a place in the string, and what stands there. Testing,
 * listing, English and the export forms all follow from the shape, which is the type's state. */
#pragma once

#include <conceptree/plugin.h>
#include <string.h>

typedef enum place {
    START,
    END,
    ANYWHERE,
    WHOLE,
    WORD,       /* anywhere, with no letter or digit on either side */
    SCATTERED,  /* in order, with anything in between */
    AT,         /* starting at character n, counted from 1 */
    AT_END,     /* ending at character n from the end, counted from 1 */
    REPEATED,   /* at n places or more, which may overlap */
    ONLY,       /* every character, and there is at least one */
    REMAINDER,  /* their count, divided by n, leaves m */
    INDIVISIBLE /* their count is not a multiple of n */
} place;

/* LITERAL and FOLDED spell the text argument once. The others stand for one character: n of them in
 * the places up to SCATTERED. */
typedef enum unit {
    LITERAL,
    FOLDED, /* the text, compared with the string in lower case */
    CLASS,  /* a member of the built-in class that the text names */
    SET,    /* a member of the shape's own set */
    ANYTHING
} unit;

typedef struct shape {
    place place;
    unit unit;
    const char *set, *set_name; /* for SET */
} shape;

static inline bool is_spelled(const shape *shape) {
    return shape->unit == LITERAL || shape->unit == FOLDED;
}

static inline uint32_t four_bytes(const char *text) {
    uint32_t bytes = 0;
    memcpy(&bytes, text, sizeof bytes);
    return bytes;
}

/* Parts are a few bytes long, and whether they match is hard to predict. So short ones are compared
 * in pieces that may overlap, with no call and no early exit. */
static inline bool same_bytes(const char *text, ctl_word part) {
    const char *other = part.text;
    size_t last = part.bytes - 1;
    if (last < 3)
        return !((text[0] ^ other[0]) | (text[last / 2] ^ other[last / 2]) |
                 (text[last] ^ other[last]));
    if (last < 8)
        return !((four_bytes(text) ^ four_bytes(other)) |
                 (four_bytes(text + last - 3) ^ four_bytes(other + last - 3)));
    return part.bytes == 0 || (text[0] == other[0] && memcmp(text, other, part.bytes) == 0);
}

size_t count_occurrences(ctl_word word, ctl_word part);

int shape_test(const ctl_call *call, ctl_word word);
size_t shape_screen(const ctl_call *call, const ctl_word *words, uint32_t *which, size_t count);
int shape_list(const ctl_call *call, ctl_word word, ctl_listing *listing);
bool shape_describe(ctl_host *host, const ctl_step *steps, size_t count);
int shape_form(const ctl_call *call, ctl_form *form);
