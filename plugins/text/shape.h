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

/* Parts are a few bytes long, and whether they match is hard to predict: so no call, and no early
 * exit. */
static inline bool same_bytes(const char *text, ctl_word part) {
    enum { SHORT = 8 };
    unsigned char differ = 0;
    for (size_t i = 0; i < part.bytes && i < SHORT; i++)
        differ |= (unsigned char)(text[i] ^ part.text[i]);
    return part.bytes <= SHORT ? !differ : !differ && memcmp(text, part.text, part.bytes) == 0;
}

size_t count_occurrences(ctl_word word, ctl_word part);

int shape_test(const ctl_call *call, ctl_word word);
int shape_list(const ctl_call *call, ctl_word word, ctl_listing *listing);
bool shape_describe(ctl_host *host, const ctl_step *steps, size_t count);
int shape_form(const ctl_call *call, ctl_form *form);
