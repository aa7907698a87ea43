/* Memory for many things that all end at once. {0} is an empty arena. */
#pragma once

#include <stddef.h>

typedef struct {
    void **blocks;
    size_t count, capacity;
} Arena;

void *arena_zeroed(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
void *arena_copy(Arena *arena, const void *bytes, size_t size) __attribute__((returns_nonnull));
char *arena_copy_text(Arena *arena, const char *text) __attribute__((returns_nonnull));
void arena_free(Arena *arena);
