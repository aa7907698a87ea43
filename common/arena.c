#include "common/arena.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

/* One block for each request, so that AddressSanitizer sees an overrun of any of them. */
static void *keep(Arena *arena, void *block) {
    *ARRAY_PUSH(arena->blocks, arena->count, arena->capacity) = block;
    return block;
}

void *arena_zeroed(Arena *arena, size_t count, size_t size) {
    return keep(arena, memory_zeroed(count, size));
}

void *arena_copy(Arena *arena, const void *bytes, size_t size) {
    return keep(arena, memory_copy(bytes, size));
}

char *arena_copy_text(Arena *arena, const char *text) {
    return arena_copy(arena, text, strlen(text) + 1);
}

void arena_free(Arena *arena) {
    for (size_t i = 0; i < arena->count; i++)
        free(arena->blocks[i]);
    free(arena->blocks);
    *arena = (Arena){0};
}
