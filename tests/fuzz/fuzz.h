/* What the fuzz targets share. Each is one fuzz_NAME.c, with its starting inputs in seeds/NAME. */
#pragma once

#include <assert.h>
#include <stdint.h>

#include "common/buffer.h"
#include "common/memory.h"

/* libFuzzer calls it with each input. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* As file_read would give it: a copy that ends in a zero byte. */
Buffer fuzz_buffer(const uint8_t *bytes, size_t size);

/* The path of a file in memory that holds these bytes, until the next call with the same `slot`. */
enum { FUZZ_INPUT_FILE, FUZZ_PACK_FILE, FUZZ_FILE_COUNT };
const char *fuzz_file(int slot, const void *bytes, size_t size);

/* The small set of game data in tests/data/frozen, baked once. */
const Buffer *fuzz_small_pack(void);
