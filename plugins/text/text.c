/* Node types for any text, and a factory that makes the class types for a set of characters. */
#include "classes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SHAPE(where, what)                                                                         \
    .test = shape_test, .list = shape_list, .describe = shape_describe, .revision = 1,             \
    .form = shape_form, .state = &(const shape) {                                                  \
        where, what                                                                                \
    }
#define SPELLED(where, what) SHAPE(where, what), .text = CTL_STRING, .screen = shape_screen
#define CLASSED(where) SHAPE(where, CLASS), .text = CTL_CHOICE, .choices = class_names
#define THRESHOLD .numbers = 1, .min = 1, .at_least = true

/* Where two types say the same of the examples, the earlier one is kept. */
static const ctl_node_type types[] = {
    {"PREFIX", "starts with {text}", SPELLED(START, LITERAL), .min = 1, .max = 8},
    {"SUFFIX", "ends with {text}", SPELLED(END, LITERAL), .min = 1, .max = 8},
    {"CONTAINS", "contains {text}", SPELLED(ANYWHERE, LITERAL), .min = 1, .max = 20,
     .fragments = true, .extra_bits = -1},
    {"WORD", "contains the word {text}", SPELLED(WORD, LITERAL), .min = 1, .max = 40,
     .extra_bits = -1, .units = true},
    {"IPREFIX", "starts with {text} in any case", SPELLED(START, FOLDED), .min = 1, .max = 8,
     .extra_bits = 1},
    {"ISUFFIX", "ends with {text} in any case", SPELLED(END, FOLDED), .min = 1, .max = 8,
     .extra_bits = 1},
    {"ICONTAINS", "contains {text} in any case", SPELLED(ANYWHERE, FOLDED), .min = 1, .max = 20,
     .fragments = true, .extra_bits = 1},
    {"IWORD", "contains the word {text} in any case", SPELLED(WORD, FOLDED), .min = 1, .max = 40,
     .units = true},
    {"AT", "has {text} at position {n}", SPELLED(AT, LITERAL), .numbers = 1, .min = 2, .max = 64,
     .positions = true},
    {"AT_END", "has {text} ending at position {n} from the end", SPELLED(AT_END, LITERAL),
     .numbers = 1, .min = 2, .max = 12, .positions = true},
    {"SUBSEQUENCE", "contains {text} with any gaps", SPELLED(SCATTERED, LITERAL), .min = 2,
     .max = 4, .extra_bits = 2},
    {"REPEATS", "contains {text} at least {n} times", SPELLED(REPEATED, LITERAL), .numbers = 1,
     .min = 2, .at_least = true},
    {"IS", "is {text}", SPELLED(WHOLE, LITERAL), .min = 0, .max = 256, .extra_bits = 2},

    {"FIRST", "starts with {n} of the class {text}", CLASSED(START), THRESHOLD},
    {"LAST", "ends with {n} of the class {text}", CLASSED(END), THRESHOLD},
    {"RUN", "contains {n} of the class {text} in a row", CLASSED(ANYWHERE), THRESHOLD},
    {"COUNT", "has at least {n} of the class {text}", CLASSED(SCATTERED), THRESHOLD},
    {"ONLY", "consists of the class {text} only", CLASSED(ONLY)},
    {"CLASS_AT", "has the class {text} at position {n}", CLASSED(AT), .numbers = 1, .min = 2,
     .max = 4},
    {"CLASS_AT_END", "has the class {text} at position {n} from the end", CLASSED(AT_END),
     .numbers = 1, .min = 2, .max = 4},
    {"CLASS_MOD", "has a number of the class {text} that is not a multiple of {n}",
     CLASSED(INDIVISIBLE), .numbers = 1, .min = 2, .max = 2, .extra_bits = 3},

    {"LENGTH", "has at least {n} characters", SHAPE(SCATTERED, ANYTHING), THRESHOLD},
    {"LENGTH_MOD", "has a length that leaves {m} when divided by {n}", SHAPE(REMAINDER, ANYTHING),
     .numbers = 2, .min = 2, .max = 4, .extra_bits = 1},
    {"COUNT_MOD", "has a number of {text} that is not a multiple of {n}",
     SHAPE(INDIVISIBLE, LITERAL), .numbers = 1, .text = CTL_CHARACTER, .min = 2, .max = 3,
     .extra_bits = 0.5},
};

enum { CHARACTERS, POSITIONS };

static const ctl_setting settings[] = {
    [CHARACTERS] = {"characters", CTL_SETTING_VERBATIM, NULL, "the set's members, with no gaps"},
    [POSITIONS] = {"positions", CTL_SETTING_INTEGER, "4", "how far from each end to look", 2, 1e4},
    {0},
};

typedef struct set_types {
    ctl_node_type types[CTL_COUNT(types)];
    shape shapes[CTL_COUNT(types)];
    char names[CTL_COUNT(types)][96];
} set_types;

/* Each class type gives one for the set: RUN[n,class] gives NAME_RUN[n]. */
static int make(ctl_host *host, const char *name, const ctl_value *values, ctl_made *made) {
    if (!*values[CHARACTERS].text)
        return host->fail(host, "the set has no characters");
    set_types *own = calloc(1, sizeof *own);
    if (!own)
        return host->fail(host, "out of memory");
    *made = (ctl_made){own->types, 0, own};
    for (size_t i = 0; i < CTL_COUNT(types); i++) {
        const shape *model = types[i].state;
        if (model->unit != CLASS)
            continue;
        ctl_node_type *type = &own->types[made->count++];
        size_t skipped = strncmp(types[i].name, "CLASS_", 6) == 0 ? 6 : 0;
        snprintf(own->names[i], sizeof own->names[i], "%s_%s", name, types[i].name + skipped);
        own->shapes[i] = (shape){model->place, SET, values[CHARACTERS].text, name};
        *type = types[i];
        type->name = own->names[i];
        type->state = &own->shapes[i];
        type->text = CTL_NO_TEXT;
        if (model->place == AT || model->place == AT_END)
            type->max = (int64_t)values[POSITIONS].number;
    }
    return 0;
}

static const ctl_factory factory = {"a set of characters", settings, make, free, .data_only = true};

CTL_PLUGIN(.name = "text", .types = types, .type_count = CTL_COUNT(types), .factory = &factory);
