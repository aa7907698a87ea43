/* A growing run of bytes. {0} is empty. Once it holds anything, a NUL follows the last byte. */
#pragma once

#include <stdarg.h>
#include <stddef.h>

typedef struct {
    char *data;
    size_t size, capacity;
} Buffer;

void buffer_free(Buffer *buffer);
void buffer_append(Buffer *buffer, const void *bytes, size_t size);
void buffer_append_text(Buffer *buffer, const char *text);
void buffer_printf(Buffer *buffer, const char *format, ...) __attribute__((format(printf, 2, 3)));
void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

/* Adds `size` bytes for the caller to fill, and gives their address. */
char *buffer_extend(Buffer *buffer, size_t size);
void buffer_truncate(Buffer *buffer, size_t size);

/* The contents as a string; "" when empty. */
const char *buffer_text(const Buffer *buffer);
