/* Bitsets as the plugin ABI passes them: arrays of 64-bit words, lowest bit first, with the unused
 * bits of the last word zero. The core uses these same functions. */
#ifndef CONCEPTREE_BITS_H
#define CONCEPTREE_BITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline size_t ctl_bits_words(size_t bits) {
    return (bits + 63) / 64;
}

static inline bool ctl_bits_has(const uint64_t *set, size_t bit) {
    return (set[bit / 64] >> (bit % 64)) & 1;
}

static inline void ctl_bits_add(uint64_t *set, size_t bit) {
    set[bit / 64] |= UINT64_C(1) << (bit % 64);
}

static inline void ctl_bits_remove(uint64_t *set, size_t bit) {
    set[bit / 64] &= ~(UINT64_C(1) << (bit % 64));
}

/* Sets the first `bits` bits, and clears the rest of the last word. */
static inline void ctl_bits_fill(uint64_t *set, size_t bits) {
    for (size_t i = 0; i < bits / 64; i++)
        set[i] = UINT64_MAX;
    if (bits % 64)
        set[bits / 64] = (UINT64_C(1) << (bits % 64)) - 1;
}

static inline void ctl_bits_unite(uint64_t *set, const uint64_t *other, size_t words) {
    for (size_t i = 0; i < words; i++)
        set[i] |= other[i];
}

static inline void ctl_bits_subtract(uint64_t *set, const uint64_t *other, size_t words) {
    for (size_t i = 0; i < words; i++)
        set[i] &= ~other[i];
}

static inline bool ctl_bits_subset(const uint64_t *part, const uint64_t *whole, size_t words) {
    for (size_t i = 0; i < words; i++)
        if (part[i] & ~whole[i])
            return false;
    return true;
}

/* Compilers make this one instruction where there is one, and otherwise spare a call. */
static inline size_t ctl_bits_in(uint64_t word) {
    word -= word >> 1 & UINT64_C(0x5555555555555555);
    word = (word & UINT64_C(0x3333333333333333)) + (word >> 2 & UINT64_C(0x3333333333333333));
    return (size_t)(((word + (word >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f)) *
                        UINT64_C(0x0101010101010101) >>
                    56);
}

static inline size_t ctl_bits_count(const uint64_t *set, size_t words) {
    size_t count = 0;
    for (size_t i = 0; i < words; i++)
        count += ctl_bits_in(set[i]);
    return count;
}

/* The sum of values[bit] over the bits that are in both sets, added in rising order. */
static inline double ctl_bits_weigh(const uint64_t *set, const uint64_t *other, size_t words,
                                    const double *values) {
    double sum = 0;
    for (size_t i = 0; i < words; i++)
        for (uint64_t both = set[i] & other[i]; both; both &= both - 1)
            sum += values[i * 64 + (size_t)__builtin_ctzll(both)];
    return sum;
}

/* Walks a set in rising order: for (ctl_bit b = ctl_bits_of(set, words); ctl_bits_next(&b);) */
typedef struct ctl_bit {
    size_t at; /* the current bit */
    const uint64_t *set;
    size_t words, next;
    uint64_t left;
} ctl_bit;

static inline ctl_bit ctl_bits_of(const uint64_t *set, size_t words) {
    ctl_bit bit = {0, set, words, 0, 0};
    return bit;
}

static inline bool ctl_bits_next(ctl_bit *bit) {
    while (!bit->left) {
        if (bit->next == bit->words)
            return false;
        bit->left = bit->set[bit->next++];
    }
    bit->at = (bit->next - 1) * 64 + (size_t)__builtin_ctzll(bit->left);
    bit->left &= bit->left - 1;
    return true;
}

#endif
