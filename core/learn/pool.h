/* The pool that cover filters choose from: consistent paths in tie-break order, less any whose
 * positives are a subset of one earlier path's. That keeps the greedy answer and the optimum. */
#pragma once

#include "model/path.h"

#include <conceptree/bits.h>

typedef struct pool {
    size_t rows;   /* positives */
    size_t stride; /* words in a bitset over them */
    VEC(path) paths;
    VEC(uint64_t) coverage; /* a bitset for each path */
    bool cut;               /* the search stopped early, so paths may be missing */
    uint64_t work;          /* that the search took */
    arena arena;
} pool;

static inline pool pool_over(size_t rows) {
    return (pool){.rows = rows, .stride = ctl_bits_words(rows)};
}

static inline const uint64_t *pool_coverage(const pool *pool, size_t index) {
    return pool->coverage.at + index * pool->stride;
}

/* Whether one of the pool's paths covers all these positives. */
static inline bool pool_dominates(const pool *pool, const uint64_t *positives) {
    for (size_t i = 0; i < pool->paths.count; i++)
        if (ctl_bits_subset(positives, pool_coverage(pool, i), pool->stride))
            return true;
    return false;
}

/* Appends copies. False when out of memory. */
bool pool_add(pool *pool, path path, const uint64_t *positives);
void pool_free(pool *pool);
