/* A quick look at many tests, for those that might put a rule on one of the beam's podiums. It
 * works in single precision, errs on the side of passing, and answers alike on every processor. */
#pragma once

#include "learn/tallies.h"

enum { SIEVE_BLOCK = 512 };

/* All in masses. */
typedef struct sieve {
    int32_t positive, negative; /* of the rule to extend */
    int32_t shed;               /* of its negatives: a test must drop more */
    float price, bit_price; /* of the longer rule, without the test's bits; and of each of those */
    float share;
    float to_finish;                    /* the score to beat */
    float to_grow;                      /* the positives to beat, after the price */
    float significance, score, breadth; /* the merits to beat */
} sieve;

/* Sets passed[i] for each test, and says whether any is set. */
bool sieve_tests(const sieve *sieve, const mass *masses, const float *bits, size_t count,
                 uint8_t *passed);
