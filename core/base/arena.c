/* The chunks behind an arena. */
#include "base/arena.h"

#include "base/pages.h"

#include <stdalign.h>
#include <stdlib.h>

struct arena_chunk {
    struct arena_chunk *older;
    alignas(ARENA_ALIGN) char bytes[];
};

enum { SMALLEST_CHUNK = 4 << 10, LARGEST_CHUNK = 16 << 20 };

void *arena_grow(arena *arena, size_t size) {
    size_t room = arena->held < LARGEST_CHUNK ? arena->held + SMALLEST_CHUNK : LARGEST_CHUNK;
    room = size > room ? size : room;
    struct arena_chunk *chunk = pages_prefer_huge(malloc(sizeof *chunk + room), room);
    if (!chunk)
        return NULL;
    chunk->older = arena->chunks;
    arena->chunks = chunk;
    arena->held += room;
    if (room - size >= arena->left) {
        arena->next = chunk->bytes + size;
        arena->left = room - size;
    }
    return chunk->bytes;
}

void arena_rewind(arena *arena, const struct arena *mark) {
    while (arena->chunks != mark->chunks) {
        struct arena_chunk *chunk = arena->chunks;
        arena->chunks = chunk->older;
        free(chunk);
    }
    *arena = *mark;
}

void arena_free(arena *arena) {
    arena_rewind(arena, &(struct arena){0});
}
