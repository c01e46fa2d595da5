/* A model: an ordered list of rules and a default label. The first rule that accepts decides. */
#pragma once

#include "base/string_set.h"
#include "host/vocabulary.h"
#include "model/path.h"

enum { NO_LABEL = -1 };
enum { SAMPLES_A_RULE = 3, MISTAKES_STORED = 20, MISTAKES_REPORTED = 1000 };
enum { SPECIMEN_LENGTH = 200 }; /* the characters that are kept of an example */

typedef struct rule {
    path path;
    size_t label;
    /* The examples that this rule decided, and how many of them have another label. */
    size_t covered, errors;
    /* The weight, by label, of the first examples that it was counted on, which gives its
     * confidence. In label order; labels without any are left out. */
    struct share {
        size_t label;
        double weight;
    } * shares;
    size_t share_count;
    ctl_word samples[SAMPLES_A_RULE]; /* some that it gets right */
    size_t sample_count;
} rule;

/* An example that the model gets wrong. */
typedef struct model_mistake {
    ctl_word word;
    size_t label, rule;
    const char *place; /* "line 3"; NULL in a model that was loaded */
} model_mistake;

struct ctl_model {
    /* The last is the default, whose path is empty. */
    VEC(rule) rules;
    string_set labels;
    int positive;          /* a label, or NO_LABEL */
    bool text_labels;      /* they are strings, even where they spell numbers */
    vocabulary vocabulary; /* the types that the rules use */
    arena arena;

    /* How it was learned. */
    const char *config, *filter;
    bool optimal;
    VEC(model_mistake) mistakes; /* those against the surest rules first */
    bool stores_examples;
    /* Not stored. */
    double fit_seconds;
    uint64_t work;        /* steps that learning took, roughly */
    const char *disputed; /* a string on which an equally simple model differs, or NULL */
    VEC(const char *) notes;
};

ctl_status model_new(ctl_model **model, ctl_error *error);
/* Appends a copy of the path. `source` is where its types are from. */
ctl_status model_add_rule(ctl_model *model, path path, size_t label, const vocabulary *source,
                          ctl_error *error);
/* Ends the list. */
ctl_status model_add_default(ctl_model *model, size_t label, ctl_error *error);
/* Keeps the buffer's text as a note, and frees the buffer. */
ctl_status model_add_note(ctl_model *model, buffer *note, ctl_error *error);

typedef struct model_totals {
    size_t conditions, depth, examples, errors;
} model_totals;

model_totals model_total(const ctl_model *model);

/* Whether a label is spelled as positive ones usually are. */
bool label_sounds_positive(const char *name);
