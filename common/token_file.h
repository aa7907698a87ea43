/* A secret token as a person saved or pasted it. */
#pragma once

#include "common/error.h"

/* The first word, past any byte order mark and space, for the caller to free. It may be empty. */
char *token_in_text(const char *text);

/* The same for a file, which may be UTF-16. `has_more` says whether other words follow. */
bool token_read_file(const char *path, char **token, bool *has_more, Error *err);
