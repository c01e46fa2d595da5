/* Asks words which instances accept them, and numbers the instances as they turn up. The cost
 * follows the length of the text, not the size of the vocabulary, for types that can list. */
#pragma once

#include "host/vocabulary.h"
#include "learn/universe.h"

/* An instance. In a threshold family it stands for "the largest n that accepts is exactly this". */
typedef struct feature {
    const node_type *type;
    ctl_args args;
    uint64_t head; /* the first bytes of the text */
    uint32_t mark; /* for the lexicon's user; 0 at first */
} feature;

typedef struct lexicon {
    ctl_listing listing;   /* first */
    const node_type *type; /* the one being listed */
    bool exhausted;        /* memory ran out while listing */
    context *context;
    const vocabulary *vocabulary;
    const int64_t *maxima; /* by type order, in place of the types' own; or NULL */
    universe universe;
    VEC(feature) features;
    /* A hash table for each type, by its order: the few instances of most types then stay in the
     * cache, whatever the others do. */
    struct lexicon_table {
        struct lexicon_slot *slots;
        size_t mask, count;
    } * tables, *table;
    arena text;
    uint32_t asked;     /* words so far */
    VEC(uint32_t) hits; /* the features of each word asked, one word after another */
    uint64_t work;
} lexicon;

void lexicon_init(lexicon *lexicon, context *context, const vocabulary *vocabulary);
void lexicon_free(lexicon *lexicon);
/* Lets the types that cannot list have their arguments from these examples, which are `stride`
 * bytes apart. */
ctl_status lexicon_admit(lexicon *lexicon, const ctl_word *first, size_t count, size_t stride);

/* Appends the word's features to lexicon->hits, each once. */
ctl_status lexicon_ask(lexicon *lexicon, ctl_word word);
/* The same, for one type. */
ctl_status lexicon_ask_type(lexicon *lexicon, const node_type *type, ctl_word word);
/* Makes an instance known, as if a word had it. */
ctl_status lexicon_include(lexicon *lexicon, const node_type *type, const ctl_args *args);

/* Orders features by family (type, m, text), and within a family by n. */
int feature_compare(const feature *a, const feature *b);
bool feature_same_family(const feature *a, const feature *b);
