/* The fast search: reaches the concept tree's pool without building the tree. */
#pragma once

#include "host/vocabulary.h"
#include "learn/pool.h"
#include "learn/sides.h"

typedef struct search_limits {
    size_t depth;
    uint64_t work; /* for a million characters of examples or fewer; it grows with the input */
} search_limits;

/* Free the pool whatever this returns. Past the limit on work or time, it is marked as cut. */
ctl_status search_pool(context *context, const vocabulary *vocabulary, const sides *sides,
                       search_limits limits, pool *pool);
