/* One loop without branches, which the compiler vectorises for each kind of processor. */
#include "learn/sieve.h"

#include "base/wide.h"

#include <math.h>

#define ROUNDING 1e-6F /* of the rule's mass: more than all the steps here can lose */

LOOP bool sift_loop(sieve sieve, const mass *restrict masses, const float *restrict bits,
                    size_t count, uint8_t *restrict passed) {
    float price = sieve.price - ROUNDING * ((float)sieve.positive + (float)sieve.negative);
    int32_t any = 0;
    for (size_t i = 0; i < count; i++) {
        int32_t positives = (int32_t)mass_positive(masses[i]);
        int32_t negatives = (int32_t)mass_negative(masses[i]);
        bool negate =
            (float)positives * (float)sieve.negative < (float)negatives * (float)sieve.positive;
        positives = negate ? sieve.positive - positives : positives;
        negatives = negate ? sieve.negative - negatives : negatives;
        float positive = (float)positives - (price + sieve.bit_price * bits[i]);
        float negative = (float)negatives;
        float score = positive - negative;
        float excess = positive - sieve.share * (positive + negative);
        int32_t promising =
            (excess * fabsf(excess) > sieve.significance * (fabsf(positive) + negative)) |
            (score > sieve.score) | (excess > sieve.breadth);
        int32_t passes = (sieve.negative - negatives > sieve.shed) &
                         ((score > sieve.to_finish) | ((positive > sieve.to_grow) & promising));
        passed[i] = (uint8_t)passes;
        any |= passes;
    }
    return any;
}

WIDEST(bool, sift,
       (sieve sieve, const mass *masses, const float *bits, size_t count, uint8_t *passed),
       (sieve, masses, bits, count, passed))

bool sieve_tests(const sieve *sieve, const mass *masses, const float *bits, size_t count,
                 uint8_t *passed) {
    return sift(*sieve, masses, bits, count, passed);
}
