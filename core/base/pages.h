/* Large blocks ask for huge pages, which take far fewer faults and misses of the address cache. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <sys/mman.h>

/* Returns the block, which may be NULL. The advice may be ignored. */
static inline void *pages_prefer_huge(void *block, size_t size) {
    enum { PAGE = 4096, WORTHWHILE = 4 << 20 };
    size_t before = (uintptr_t)block % PAGE;
    if (block && size >= WORTHWHILE)
        madvise((char *)block - before, size + before, MADV_HUGEPAGE);
    return block;
}
