/* For a set of words, the weight that each indexed test accepts.
 *
 * A mass packs the positive weight into its high half and the negative into its low half, as
 * integers. One addition then counts both, and subtraction is exact: a set's masses can be had from
 * a similar set's by going through only the words that differ. */
#pragma once

#include "learn/index.h"

typedef uint64_t mass;

static inline uint32_t mass_positive(mass mass) {
    return (uint32_t)(mass >> 32);
}

static inline uint32_t mass_negative(mass mass) {
    return (uint32_t)mass;
}

enum { REMEMBERED_LABELS = 24 };

typedef struct tallies {
    word_index *index;
    const double *weights; /* the examples' own */
    double unit;           /* a weight of 1, as a mass */
    mass *words;           /* each word's mass in the current request */
    /* Over all the words, as of the last request for a label. */
    struct remembered {
        mass *words, *tests;
    } labels[REMEMBERED_LABELS], *latest;
} tallies;

/* False when out of memory. Everything is in the index's arena. */
bool tallies_init(tallies *tallies, word_index *index, const double *weights);
/* Sets the masses of the words in `coverage` from a request's weights, and returns their sum. */
mass tallies_weigh(tallies *tallies, const double *weights, const uint64_t *coverage);
/* The tests' masses over all the words, after weighing all. NULL when out of memory. */
const mass *tallies_of_all(tallies *tallies, size_t label);
/* The tests' masses over `coverage`. A superset, with its masses, may be given to save work. */
void tallies_of(const tallies *tallies, const uint64_t *coverage, const uint64_t *superset,
                const mass *of_superset, mass *tests);
