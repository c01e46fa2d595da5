/* The one growth policy: doubling. */
#include "base/vec.h"

#include "base/pages.h"

enum { FIRST_BYTES = 768 };

void *vec_grow(void *items, size_t *capacity, size_t need, size_t size) {
    size_t larger = *capacity ? *capacity * 2 : FIRST_BYTES / size;
    larger = need > larger ? need : larger;
    void *moved = reallocarray(items, larger, size);
    if (!moved)
        return items;
    *capacity = larger;
    return pages_prefer_huge(moved, larger * size);
}
