/* The files of www/ and the site's font, which are built into the program. */
#pragma once

#include "common/embedded.h"

extern const EmbeddedFile WWW[], FONTS[];

/* NULL if there is none of that name. */
const char *www_file_text(const char *name);
