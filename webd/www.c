#include "webd/www.h"

#include <stddef.h>

#include "common/text.h"

const char *www_file_text(const char *name) {
    for (const EmbeddedFile *file = WWW; file->name; file++)
        if (text_equal(file->name, name))
            return file->bytes;
    return NULL;
}
