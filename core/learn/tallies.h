/* For a set of words, the wanted and the avoided weight that each indexed test accepts.
 *
 * A mass packs the wanted weight into its high half and the avoided into its low half, as integers.
 * One addition then counts both, and subtraction is exact: a set's masses are had from those of the
 * nearest set seen lately, by going through only the words that differ. Which set that is never
 * changes a result. */
#pragma once

#include "learn/index.h"

typedef uint64_t mass;

static inline uint32_t mass_positive(mass mass) {
    return (uint32_t)(mass >> 32);
}

static inline uint32_t mass_negative(mass mass) {
    return (uint32_t)mass;
}

typedef struct tally {
    uint64_t *sides;  /* a bitset of the set's wanted words, and then one of its avoided */
    size_t counts[2]; /* of those */
    mass *tests;      /* one for each test, and then the whole set's */
} tally;

enum { MOST_REMEMBERED = 64 };

typedef struct tallies {
    word_index *index;
    double unit;     /* a weight of 1, as a mass */
    uint32_t *sizes; /* each word's weight, in those units */
    const uint64_t *wanted, *avoided;
    tally asked;                       /* the set in hand; its masses serve for a small one */
    tally remembered[MOST_REMEMBERED]; /* the last used first */
    size_t remembered_count, room;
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

/* The masses of the words in `coverage`, valid until the next call. NULL when out of memory. */
const mass *tallies_of(tallies *tallies, const uint64_t *coverage);
