/* Character classes, and folding to lower case. */
#pragma once

#include "shape.h"

enum { DIGIT, LETTER, UPPER, LOWER, SPACE, PUNCTUATION, VOWEL, CONSONANT, CLASS_COUNT };

extern const char *const class_names[CLASS_COUNT + 1];

/* A mask has a bit for each built-in class; for a SET or ANYTHING, only the lowest. */
typedef unsigned char mask;

#define WORD_CHARACTER (1 << DIGIT | 1 << LETTER)

int32_t code_at(const char *text);
mask classes_of_wide(int32_t code);
extern const mask ascii_classes[128];

static inline mask classes_at(const char *text) {
    return (unsigned char)*text < 0x80 ? ascii_classes[(unsigned char)*text]
                                       : classes_of_wide(code_at(text));
}

bool set_holds(const char *set, const char *character);

/* The shape's classes that the character at `text` is in. */
static inline mask shape_classes(const shape *shape, const char *text) {
    return shape->unit == CLASS ? classes_at(text)
                                : shape->unit != SET || set_holds(shape->set, text);
}

/* The bit of the class that an instance names. */
mask shape_class(const shape *shape, const ctl_args *args);

/* Maps one character to one character, so positions stay as they are. */
int32_t fold_code(int32_t code);
/* Replaces the word by its lower-case form: in `room` if it is short, or else in scratch memory.
 * False on failure. */
enum { FOLD_ROOM = 256 };
bool fold_word(ctl_host *host, char room[FOLD_ROOM], ctl_word *word);
