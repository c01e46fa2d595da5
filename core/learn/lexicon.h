/* Asks words which instances accept them, and numbers the instances as they turn up. The cost
 * follows the length of the text, not the size of the vocabulary, for types that can list. */
#pragma once

#include "host/vocabulary.h"
#include "learn/feature.h"
#include "learn/universe.h"

/* Words that lie `stride` bytes apart. */
typedef struct word_span {
    const ctl_word *first;
    size_t count, stride;
} word_span;

static inline ctl_word span_word(word_span words, size_t index) {
    return *(const ctl_word *)((const char *)words.first + index * words.stride);
}

typedef struct lexicon {
    ctl_listing listing;   /* first */
    const node_type *type; /* the one being listed */
    bool exhausted;        /* memory ran out while listing */
    context *context;
    const vocabulary *vocabulary;
    int64_t *ceilings; /* by type order, in place of the types' own maxima; or NULL */
    universe universe;
    VEC(feature) features;
    struct lexicon_slot *slots; /* a hash table of the features */
    size_t mask;
    uint64_t salt;    /* for the keys of the type being listed */
    uint32_t cleared; /* `asked`, when the features were last forgotten */
    arena text;
    uint32_t asked;     /* words so far */
    VEC(uint32_t) hits; /* the features of each word asked, one word after another */
    uint64_t work;
} lexicon;

void lexicon_init(lexicon *lexicon, context *context, const vocabulary *vocabulary);
void lexicon_free(lexicon *lexicon);
/* Forgets the features and the hits, and keeps most of their memory for the next. */
void lexicon_clear(lexicon *lexicon);
/* Lets the types that cannot list have their arguments from these examples. */
ctl_status lexicon_admit(lexicon *lexicon, word_span words);

static inline bool lexicon_skips(const lexicon *lexicon, const node_type *type) {
    return lexicon->ceilings && lexicon->ceilings[type->order] < type->min;
}

/* Appends the word's features to lexicon->hits, each once. */
ctl_status lexicon_ask(lexicon *lexicon, ctl_word word);
/* The same, for one type. */
ctl_status lexicon_ask_type(lexicon *lexicon, const node_type *type, ctl_word word);
/* Makes an instance known, as if a word had it. */
ctl_status lexicon_include(lexicon *lexicon, const node_type *type, const ctl_args *args);
