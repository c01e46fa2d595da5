/* Sorting that is quick for the very short arrays that the search sorts all the time. */
#pragma once

#include <stdlib.h>
#include <string.h>

/* -1, 0 or 1. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static inline size_t size_min(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline size_t size_max(size_t a, size_t b) {
    return a > b ? a : b;
}

/* As qsort. Always inlined, so that short arrays are compared and moved without calls. */
static inline __attribute__((always_inline)) void sort(void *items, size_t count, size_t size,
                                                       int (*compare)(const void *, const void *)) {
    enum { SHORT = 32, LARGEST_ITEM = 64 };
    _Alignas(16) char held[LARGEST_ITEM];
    char *base = items;
    if (count > SHORT || size > LARGEST_ITEM) {
        qsort(items, count, size, compare);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        size_t at = i;
        memcpy(held, base + i * size, size);
        for (; at > 0 && compare(base + (at - 1) * size, held) > 0; at--)
            memcpy(base + at * size, base + (at - 1) * size, size);
        memcpy(base + at * size, held, size);
    }
}
