/* Turns one type's hits inside out: for each instance, the words that it accepts. */
#pragma once

#include "learn/bits.h"
#include "learn/lexicon.h"

typedef struct posting {
    feature feature;
    uint32_t *members; /* rising */
    uint32_t *others; /* the rest of the words, if they are fewer and it is no threshold; or NULL */
    uint32_t count;
    uint32_t hash; /* of the members */
    float bits;
} posting;

typedef struct postings {
    posting *at;
    size_t count;
} postings;

/* Follows each word's hits. With it, a pass over them all is one loop with nothing to mispredict.
 */
#define END_OF_WORD UINT32_MAX

/* What one thread uses again for type after type, so that the many rare instances of each take
 * memory only for a moment. */
typedef struct collector {
    lexicon lexicon;
    VEC(struct census) census;
} collector;

/* Keeps the lexicon's thresholds, and its other instances whose words weigh `least_weight` or more
 * and are not all of them. False when out of memory. */
bool postings_make(collector *collector, const items *items, const code_book *book,
                   double least_weight, arena *arena, postings *postings);
