/* Stores the pool. */
#include "learn/pool.h"

bool pool_add(pool *pool, path path, const uint64_t *positives) {
    if (!path_copy(path, &pool->arena, &path) || !VEC_RESERVE(pool->coverage, pool->stride) ||
        !VEC_PUSH(pool->paths, path))
        return false;
    memcpy(pool->coverage.at + pool->coverage.count, positives, pool->stride * sizeof *positives);
    pool->coverage.count += pool->stride;
    return true;
}

void pool_free(pool *pool) {
    free(pool->paths.at);
    free(pool->coverage.at);
    arena_free(&pool->arena);
    *pool = (struct pool){0};
}
