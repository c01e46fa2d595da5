/* Adds up masses by test. This is the innermost loop of the beam search. */
#include "learn/tallies.h"

#include <conceptree/bits.h>
#include <math.h>

#define TOTAL_MASS 2e9 /* leaves room in 32 bits for rounding every word up */

bool tallies_init(tallies *tallies, word_index *index, const double *weights) {
    double total = 0;
    for (size_t i = 0; i < index->words; i++)
        total += weights[i];
    *tallies = (struct tallies){index, weights, TOTAL_MASS / total,
                                ARENA_NEW(&index->arena, mass, index->words)};
    return tallies->words;
}

mass tallies_weigh(tallies *tallies, const double *weights, const uint64_t *coverage) {
    mass total = 0;
    for (ctl_bit word = ctl_bits_of(coverage, tallies->index->stride); ctl_bits_next(&word);) {
        double weight = weights[word.at];
        double own = tallies->weights[word.at];
        mass size = (mass)((fabs(weight) < own ? fabs(weight) : own) * tallies->unit) + 1;
        /* A jitter of up to 2^-14 makes equal sums a sign of equal sets of words. */
        size += (size >> 14) * (hash_mix(word.at, 1) & 0xffff) >> 16;
        tallies->words[word.at] = weight > 0 ? size << 32 : weight < 0 ? size : 0;
        total += tallies->words[word.at];
    }
    return total;
}

static inline void add_word(const word_index *index, size_t word, mass amount, mass *tests) {
    const uint32_t *hit = index->lexicon.hits.at + index->word_start[word];
    const uint32_t *end = index->lexicon.hits.at + index->word_start[word + 1];
    if (amount)
#pragma GCC unroll 4
        for (; hit < end; hit++)
            tests[*hit] += amount;
}

const mass *tallies_of_all(tallies *tallies, size_t label) {
    word_index *index = tallies->index;
    struct remembered *own = &tallies->labels[label % REMEMBERED_LABELS];
    if (!own->words) {
        own->words = ARENA_NEW(&index->arena, mass, index->words + index->count);
        if (!own->words)
            return NULL;
        own->tests = own->words + index->words;
        if (tallies->latest)
            memcpy(own->words, tallies->latest->words,
                   (index->words + index->count) * sizeof(mass));
    }
    for (size_t word = 0; word < index->words; word++) {
        add_word(index, word, tallies->words[word] - own->words[word], own->tests);
        own->words[word] = tallies->words[word];
    }
    tallies->latest = own;
    return own->tests;
}

void tallies_of(const tallies *tallies, const uint64_t *coverage, const uint64_t *superset,
                const mass *of_superset, mass *tests) {
    const word_index *index = tallies->index;
    bool subtract = superset && 2 * ctl_bits_count(coverage, index->stride) >
                                    ctl_bits_count(superset, index->stride);
    if (subtract)
        memcpy(tests, of_superset, index->count * sizeof *tests);
    else
        memset(tests, 0, index->count * sizeof *tests);
    for (size_t i = 0; i < index->stride; i++)
        for (uint64_t left = subtract ? superset[i] & ~coverage[i] : coverage[i]; left;
             left &= left - 1) {
            size_t word = i * 64 + (size_t)__builtin_ctzll(left);
            add_word(index, word, subtract ? -tallies->words[word] : tallies->words[word], tests);
        }
}
