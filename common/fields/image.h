/* Structs as they lie in memory, with offsets in place of pointers, so that loading is only a
 * matter of turning the offsets back. An image suits builds with the same field tables alone. */
#pragma once

#include "common/fields/fields.h"

/* Appends the struct and all that it points to, and returns its offset in `image`. */
size_t image_append(Buffer *image, const Schema *schema, const void *value);

/* Opens structs in place, in the order in which they were appended. */
typedef struct {
    char *bytes;
    size_t size;
    size_t used; /* everything lies after what came before it, so no byte has two meanings */
} Image;

/* Checks every offset and value. Refs get no target. */
bool image_open(Image *image, size_t offset, const Schema *schema, void **value, Error *err);

/* Appends a description that differs whenever the schema's image would. */
void image_describe_layout(const Schema *schema, Buffer *out);
