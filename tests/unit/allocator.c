/* Counts and fails calls on their way to glibc's allocator. Its other functions, such as strdup and
 * reallocarray, call these. */
#include "allocator.h"

#include "base/arena.h"

#include <errno.h>
#include <stdatomic.h>

static atomic_long live, calls, first_failure, last_failure;

static bool whole_chunks;

bool allocator_is_replaced(void) {
    return !SANITIZED;
}

void allocator_fail_after(size_t allowed, bool lasting) {
    calls = 0;
    first_failure = (long)allowed + 1;
    last_failure = lasting ? __LONG_MAX__ : (long)allowed + 1;
}

bool allocator_recover(void) {
    last_failure = 0;
    return calls >= first_failure;
}

void allocator_keep_chunks(bool whole) {
    whole_chunks = whole;
}

long allocator_live_blocks(void) {
    return live;
}

void *__real_arena_grow(arena *arena, size_t size);
void *__wrap_arena_grow(arena *arena, size_t size);

/* The linker puts this in place of arena_grow. With no room to spare in a chunk, each piece of an
 * arena is an allocation that can fail. */
void *__wrap_arena_grow(arena *arena, size_t size) {
    size_t held = arena->held;
    void *piece = __real_arena_grow(arena, size);
    if (whole_chunks)
        return piece;
    arena->held = held + (piece ? size : 0);
    arena->left = 0;
    return piece;
}

#if !SANITIZED
void *malloc(size_t size);
void *calloc(size_t count, size_t size);
void *aligned_alloc(size_t alignment, size_t size);
void *realloc(void *block, size_t size);
void free(void *block);

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void *__libc_memalign(size_t alignment, size_t size);
void __libc_free(void *block);

static bool fails(void) {
    long call = ++calls;
    if (call < first_failure || call > last_failure)
        return false;
    errno = ENOMEM;
    return true;
}

static void *counted(void *block) {
    live += block != NULL;
    return block;
}

void *malloc(size_t size) {
    return fails() ? NULL : counted(__libc_malloc(size));
}

void *calloc(size_t count, size_t size) {
    return fails() ? NULL : counted(__libc_calloc(count, size));
}

void *aligned_alloc(size_t alignment, size_t size) {
    return fails() ? NULL : counted(__libc_memalign(alignment, size));
}

void *realloc(void *block, size_t size) {
    if (!block)
        return malloc(size);
    live -= size == 0;
    return size && fails() ? NULL : __libc_realloc(block, size);
}

void free(void *block) {
    live -= block != NULL;
    __libc_free(block);
}
#endif
