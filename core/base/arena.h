/* Memory that is handed out in pieces and freed all at once. A zeroed arena is empty. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct arena {
    char *next;
    size_t left;
    struct arena_chunk *chunks;
    size_t held; /* bytes in all chunks */
} arena;

enum { ARENA_ALIGN = 16 };

/* An arena that uses the caller's aligned block before it calls malloc. */
static inline arena arena_on(void *block, size_t size) {
    return (arena){.next = block, .left = size};
}

void *arena_grow(arena *arena, size_t size);

/* Unaligned, uninitialised bytes, or NULL. */
static inline void *arena_bytes(arena *arena, size_t size) {
    if (size >= arena->left)
        return arena_grow(arena, size);
    char *piece = arena->next;
    arena->next += size;
    arena->left -= size;
    return piece;
}

/* An aligned, uninitialised array, or NULL. */
static inline void *arena_array(arena *arena, size_t count, size_t size) {
    size_t padding = -(uintptr_t)arena->next % ARENA_ALIGN;
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2)
        return NULL;
    if (bytes + padding >= arena->left)
        return arena_grow(arena, bytes);
    return (char *)arena_bytes(arena, bytes + padding) + padding;
}

static inline void *arena_zeroed(arena *arena, size_t count, size_t size) {
    void *piece = arena_array(arena, count, size);
    return piece ? memset(piece, 0, count * size) : NULL;
}

#define ARENA_NEW(arena, type, count) ((type *)arena_zeroed(arena, count, sizeof(type)))

/* A NUL-terminated copy, or NULL. */
static inline char *arena_text(arena *arena, const char *text, size_t bytes) {
    char *copy = arena_bytes(arena, bytes + 1);
    if (!copy)
        return NULL;
    if (bytes)
        memcpy(copy, text, bytes);
    copy[bytes] = '\0';
    return copy;
}

static inline char *arena_string(arena *arena, const char *string) {
    return arena_text(arena, string, strlen(string));
}

/* Frees what was handed out since `mark`, an earlier copy of the arena. */
void arena_rewind(arena *arena, const struct arena *mark);
void arena_free(arena *arena);
