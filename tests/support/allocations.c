#include "tests/support/allocations.h"

#include <stddef.h>

atomic_int allocations;

/* The linker sends our libraries' allocations through these. */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_reallocarray(void *block, size_t count, size_t size);

void *__wrap_malloc(size_t size) {
    allocations++;
    return __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size) {
    allocations++;
    return __real_calloc(count, size);
}

void *__wrap_reallocarray(void *block, size_t count, size_t size) {
    allocations++;
    return __real_reallocarray(block, count, size);
}
