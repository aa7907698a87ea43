/* Text as editors really save it. */
#pragma once

#include "common/buffer.h"
#include "common/error.h"

/* Windows editors, spreadsheets and PowerShell save UTF-16 with a byte order mark. Any other text
 * is left as it is. */
bool encoding_make_utf8(Buffer *text, Error *err);

/* How many bytes at the start are UTF-8 byte order marks. */
size_t encoding_mark_bytes(const char *bytes, size_t size);
