/* Some of the vocabulary's types, listed over all the words. Each thread that builds or reads the
 * index has a shard to itself. How the types are shared out never changes a result. */
#pragma once

#include "learn/items.h"
#include "learn/lexicon.h"

/* The words that have a feature. */
typedef struct census {
    uint64_t signature; /* a hash of the set of them */
    float weight;
    uint32_t words;
} census;

#define NO_TEST UINT32_MAX

typedef struct shard {
    lexicon lexicon;    /* its hits become the tests of each word */
    size_t *word_start; /* into the hits */
    size_t words;       /* listed so far */
    census *census;     /* by feature */
    uint32_t *test_of;  /* by feature: its number in the index, or NO_TEST */
    arena arena;
} shard;

/* `maxima` is as for the lexicon, with the other shards' types turned off. */
ctl_status shard_init(shard *shard, context *context, const vocabulary *vocabulary,
                      const int64_t *maxima, const items *items);
void shard_free(shard *shard);

/* Lists the words up to `end`. */
ctl_status shard_list(shard *shard, context *context, const items *items, size_t end);
ctl_status shard_take_census(shard *shard, context *context, const items *items);
/* Rewrites each word's hits as tests, and enters the word at members[next[test]++] for each. */
void shard_transpose(shard *shard, size_t *next, uint32_t *members);
