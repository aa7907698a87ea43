/* Headers of a tar archive in GNU form, which holds paths and files of any length. */
#pragma once

#include "updater/format/manifest.h"

enum { TAR_BLOCK_BYTES = 512 };

void tar_append_header(Buffer *out, const Entry *entry, int64_t time_s);

/* The zeros that follow a file of this size. */
void tar_append_padding(Buffer *out, uint64_t size);

/* A whole small file. */
void tar_append_file(Buffer *out, const char *path, const Buffer *contents, int64_t time_s);

void tar_append_end(Buffer *out);
