/* A two-label task as the exact search sees it: distinct words, positives first. */
#pragma once

#include "learn/items.h"

typedef struct sides {
    ctl_word *words;
    double *weights; /* of the positives */
    size_t count, positives;
} sides;

/* A word with both labels is kept as a negative only, since no consistent path can accept it. */
ctl_status sides_build(const items *items, size_t positive, arena *arena, sides *sides,
                       ctl_error *error);
