#pragma once

#include "common/buffer.h"
#include "common/error.h"

/* Windows editors, spreadsheets and PowerShell save UTF-16 with a byte order mark. Any other text
 * is left as it is. */
bool encoding_make_utf8(Buffer *text, Error *err);
