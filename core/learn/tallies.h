/* For a set of words, the wanted and the avoided weight that each indexed test accepts.
 *
 * A mass packs the wanted weight into its high half and the avoided into its low half, as integers.
 * One addition then counts both, and subtraction is exact: a set's masses can be had from a similar
 * set's by going through only the words that differ. */
#pragma once

#include "learn/index.h"

typedef uint64_t mass;

static inline uint32_t mass_positive(mass mass) {
    return (uint32_t)(mass >> 32);
}

static inline uint32_t mass_negative(mass mass) {
    return (uint32_t)mass;
}

/* The masses of a set: one for each test, and then the whole set's. */
typedef struct tally {
    const uint64_t *coverage;
    mass *tests;
} tally;

enum { REMEMBERED_LABELS = 24 };

typedef struct tallies {
    word_index *index;
    double unit;     /* a weight of 1, as a mass */
    uint32_t *sizes; /* each word's weight, in those units */
    const uint64_t *wanted, *avoided;
    /* Over all the words, as of the last request for a label. */
    struct remembered {
        uint64_t *wanted, *avoided;
        mass *tests;
    } labels[REMEMBERED_LABELS], *latest;
    struct change {
        uint32_t word;
        mass amount;
    } * changes; /* to be added */
    size_t change_count;
    mass *helpers; /* a row of masses for each thread but the first */
} tallies;

/* False when out of memory. Everything is in the index's arena. */
bool tallies_init(tallies *tallies, word_index *index);
/* Takes new weights, one a word. */
void tallies_weigh(tallies *tallies, const double *weights);

/* The masses over all the words. NULL when out of memory. */
mass *tallies_of_all(tallies *tallies, size_t label);
/* Fills in a set's masses. A superset may be given, to save work. */
void tallies_of(tallies *tallies, tally set, const tally *superset);
