/* Patches that turn one file into another. The new file is cut into segments, and each is a zstd
 * frame that refers to a window of the old one, so memory does not grow with the files. */
#pragma once

#include "updater/format/blob.h"

enum { PATCH_SEGMENT_BYTES = 8 << 20, PATCH_WINDOW_BYTES = 16 << 20 };

typedef struct {
    int fd;
    uint64_t size;
} PatchFile;

/* Counts the bytes of `target` as progress on the sink's monitor. */
bool patch_make(PatchFile base, PatchFile target, Sink *out, Error *err);

/* Writes `target` and checks it, which also catches a wrong base. */
bool patch_apply(int base, PatchFile patch, const Blob *target, Sink *out, Error *err);
