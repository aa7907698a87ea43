/* Allocation and scope-bound cleanup. Sizes that come from outside are limited before they get
 * here, so running out of memory is not something callers handle: it ends the program. */
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Initialize an AUTO variable where it is declared, and never goto past it. */
#define AUTO(release) __attribute__((cleanup(release), unused))
#define AUTO_FREE AUTO(memory_release)

/* Hands an AUTO pointer to a new owner. */
#define STEAL(pointer)                                                                             \
    ({                                                                                             \
        __typeof__(pointer) stolen_ = (pointer);                                                   \
        (pointer) = NULL;                                                                          \
        stolen_;                                                                                   \
    })

/* Appends a zeroed element to a growing array and gives its address. */
#define ARRAY_PUSH(items, count, capacity)                                                         \
    ((items) = memory_grow((items), &(capacity), (size_t)(count) + 1, sizeof *(items)),            \
     &(items)[(count)++])

/* The three of them as one member. Free its `items`. */
#define GROWING(Type)                                                                              \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }
#define GROWING_PUSH(array) ARRAY_PUSH((array).items, (array).count, (array).capacity)
/* Gives back the room that is not used. */
#define GROWING_TRIM(array)                                                                        \
    ((array).items =                                                                               \
         memory_resize((array).items, (array).capacity = (array).count, sizeof *(array).items))

void *memory_zeroed(size_t count, size_t size) __attribute__((malloc, returns_nonnull));
void *memory_resize(void *block, size_t count, size_t size) __attribute__((returns_nonnull));
void *memory_copy(const void *bytes, size_t size) __attribute__((returns_nonnull));

/* Makes room for `needed` elements by doubling. New elements are zero. */
void *memory_grow(void *items, size_t *capacity, size_t needed, size_t size)
    __attribute__((returns_nonnull));

/* Takes the address of any pointer, frees it and sets it to NULL. */
void memory_release(void *pointer_address);
