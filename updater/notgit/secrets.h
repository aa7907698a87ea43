/* Recognising files that must never be published. */
#pragma once

enum { MAX_TOKEN_FILE_BYTES = 512 };

/* "a private key" or "a site's token", if the open file shows one in a usual text form, or NULL. */
const char *secret_in_file(int fd);
