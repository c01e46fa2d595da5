/* The passes of indexing that run on all shards at once. */
#include "learn/shard.h"

enum { POLL_HITS = 100000 };

ctl_status shard_init(shard *shard, context *context, const vocabulary *vocabulary,
                      const int64_t *maxima, const items *items) {
    *shard = (struct shard){0};
    lexicon_init(&shard->lexicon, context, vocabulary);
    shard->lexicon.maxima = maxima;
    shard->word_start = ARENA_NEW(&shard->arena, size_t, items->count + 1);
    TRY(allocated(shard->word_start, context->error));
    return lexicon_admit(&shard->lexicon, &items->at->word, items->count, sizeof(item));
}

void shard_free(shard *shard) {
    lexicon_free(&shard->lexicon);
    arena_free(&shard->arena);
}

ctl_status shard_list(shard *shard, context *context, const items *items, size_t end) {
    lexicon *lexicon = &shard->lexicon;
    lexicon->context = context;
    for (size_t polled = lexicon->hits.count; shard->words < end;) {
        TRY(lexicon_ask(lexicon, items->at[shard->words].word));
        shard->word_start[++shard->words] = lexicon->hits.count;
        if (lexicon->hits.count > polled + POLL_HITS) {
            polled = lexicon->hits.count;
            TRY(context_poll(context));
        }
    }
    return CTL_OK;
}

ctl_status shard_take_census(shard *shard, context *context, const items *items) {
    size_t features = shard->lexicon.features.count;
    const uint32_t *hits = shard->lexicon.hits.at;
    shard->census = ARENA_NEW(&shard->arena, census, features);
    shard->test_of = arena_array(&shard->arena, features, sizeof *shard->test_of);
    TRY(allocated(shard->census && shard->test_of, context->error));
    memset(shard->test_of, 0xff, features * sizeof *shard->test_of);
    for (size_t word = 0; word < shard->words; word++) {
        uint64_t mark = hash_mix(hash_mix(1, word), word);
        float weight = (float)items->at[word].weight;
        for (size_t i = shard->word_start[word], end = shard->word_start[word + 1]; i < end; i++) {
            census *census = &shard->census[hits[i]];
            census->signature += mark;
            census->weight += weight;
            census->words++;
        }
    }
    return CTL_OK;
}

void shard_transpose(shard *shard, size_t *next, uint32_t *members) {
    uint32_t *hits = shard->lexicon.hits.at;
    size_t kept = 0;
    for (size_t word = 0, i = 0; word < shard->words; word++) {
        size_t first = kept;
        for (size_t end = shard->word_start[word + 1]; i < end; i++) {
            hits[kept] = shard->test_of[hits[i]];
            kept += hits[kept] != NO_TEST;
        }
        for (size_t j = first; j < kept; j++)
            members[next[hits[j]]++] = (uint32_t)word;
        shard->word_start[word + 1] = kept;
    }
    shard->lexicon.hits.count = kept;
}
