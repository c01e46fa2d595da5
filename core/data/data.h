/* Labelled examples in memory, in the order given. */
#pragma once

#include "data/spellings.h"

enum { EXAMPLE_LIMIT = 1000000000 };

typedef struct example {
    const char *text;
    uint32_t bytes, chars;
    uint32_t label; /* an index into ctl_data.labels */
    uint32_t line;  /* in its file, or 0 */
    double weight;
} example;

/* The file that the examples from `first` on came from. */
typedef struct source {
    const char *name;
    size_t first;
} source;

struct ctl_data {
    VEC(example) examples;
    string_set labels;
    VEC(source) sources;
    spellings spellings; /* of the labels that came from files */
    string_set notes, label_notes;
    arena text;
    buffer room;
};

static inline ctl_word example_word(const example *example) {
    return (ctl_word){example->text, example->bytes, example->chars};
}

/* A label that is looked up only the first time it is used. It lasts until labels are settled. */
typedef struct label_memo {
    ctl_word name; /* unused once it is found */
    size_t id;
    bool found;
} label_memo;

ctl_status data_add_memo(ctl_data *data, ctl_word word, label_memo *label, double weight,
                         size_t line, ctl_error *error);

static inline ctl_status data_add(ctl_data *data, ctl_word word, ctl_word label, double weight,
                                  size_t line, ctl_error *error) {
    return data_add_memo(data, word, &(label_memo){label}, weight, line, error);
}

/* Says that the examples added next come from this file. */
ctl_status data_begin_source(ctl_data *data, const char *name, ctl_error *error);
/* Writes where an example came from: "line 3", "line 3 of a.txt" or "example 3". */
void data_write_place(const ctl_data *data, size_t index, buffer *out);
/* Puts an example's file and line before the error's message. */
ctl_status data_locate(const ctl_data *data, size_t index, ctl_error *error);
