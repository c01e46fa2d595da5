/* Replaces the C library's allocator, for every library in the process, with one that can fail. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* False under a sanitizer, which needs the allocator for itself. */
bool allocator_is_replaced(void);

/* Lets `allowed` more allocations succeed, then fails the next one or, if `lasting`, all others. */
void allocator_fail_after(size_t allowed, bool lasting);
/* Ends that, and says whether any allocation failed. */
bool allocator_recover(void);

long allocator_live_blocks(void);
/* Lets arenas allocate as they usually do, for a task with too many pieces to fail each. */
void allocator_keep_chunks(bool whole);
