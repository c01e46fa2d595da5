/* Growing arrays. A zeroed one is empty; free its `at`. The macros evaluate `vec` repeatedly. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

#define VEC(type)                                                                                  \
    struct {                                                                                       \
        type *at;                                                                                  \
        size_t count, capacity;                                                                    \
    }

/* The array with room for `need` items; or, with *capacity unchanged, the same array. */
void *vec_grow(void *items, size_t *capacity, size_t need, size_t size);

/* Makes room for `more` items. False when out of memory. */
#define VEC_RESERVE(vec, more)                                                                     \
    ((vec).count + (more) <= (vec).capacity ||                                                     \
     ((vec).at = vec_grow((vec).at, &(vec).capacity, (vec).count + (more), sizeof *(vec).at),      \
      (vec).count + (more) <= (vec).capacity))

#define VEC_PUSH(vec, ...) (VEC_RESERVE(vec, 1) && ((vec).at[(vec).count++] = (__VA_ARGS__), true))
