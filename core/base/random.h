/* Seeded random numbers (SplitMix64), for the core and the bundled plugins. */
#pragma once

#include <stdint.h>

static inline uint64_t random_next(uint64_t *seed) {
    uint64_t bits = *seed += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

static inline uint32_t random_below(uint64_t *seed, uint32_t bound) {
    return (uint32_t)((random_next(seed) >> 32) * bound >> 32);
}
