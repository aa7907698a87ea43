/* The packed form of a file: one zstd frame, made and read in constant memory. */
#pragma once

#include <zstd.h>

#include "updater/format/blob.h"

/* For AUTO. A compressor is costly to make, so each thread keeps one. */
void compressor_free(ZSTD_CCtx **compressor);
void decompressor_free(ZSTD_DCtx **decompressor);

/* Judges by a few samples, so that pictures and sound cost almost nothing. Gives 0 for a
 * file that is not worth packing. */
int pack_choose_level(ZSTD_CCtx *compressor, int source, uint64_t size);
bool pack_file(ZSTD_CCtx *compressor, int level, int source, uint64_t size, Sink *out, Error *err);

/* Packs a manifest or a step. */
void pack_bytes(const Buffer *bytes, Buffer *out);

/* Writes the plain bytes of `content`, given the form in which it travels, and checks them. */
bool unpack_content(int source, const Content *content, Sink *out, Error *err);
