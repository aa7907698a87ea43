#include "common/buffer.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}

char *buffer_extend(Buffer *buffer, size_t size) {
    size_t needed = buffer->size + size + 1;
    assert(needed > size);
    if (!buffer->data || needed > buffer->capacity) {
        size_t doubled = buffer->capacity ? buffer->capacity * 2 : 64;
        buffer->capacity = needed > doubled ? needed : doubled;
        buffer->data = memory_resize(buffer->data, buffer->capacity, 1);
    }
    char *added = buffer->data + buffer->size;
    buffer->size += size;
    buffer->data[buffer->size] = '\0';
    return added;
}

void buffer_truncate(Buffer *buffer, size_t size) {
    assert(size <= buffer->size);
    buffer->size = size;
    if (buffer->data)
        buffer->data[size] = '\0';
}

void buffer_append(Buffer *buffer, const void *bytes, size_t size) {
    char *added = buffer_extend(buffer, size);
    if (size)
        memcpy(added, bytes, size);
}

void buffer_append_text(Buffer *buffer, const char *text) {
    buffer_append(buffer, text, strlen(text));
}

void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments) {
    char small[256];
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(small, sizeof small, format, arguments);
    assert(length >= 0);
    if ((size_t)length < sizeof small)
        buffer_append(buffer, small, length);
    else
        vsnprintf(buffer_extend(buffer, length), (size_t)length + 1, format, again);
    va_end(again);
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

const char *buffer_text(const Buffer *buffer) {
    return buffer->data ? buffer->data : "";
}
