/* The baked form of the game's data: every definition as a memory image, under one checksum.
 * docs/reference/formats.md has the layout. */
#pragma once

#include "game/engine/data/source.h"

enum { PACK_FORMAT_VERSION = 1, PACK_MAX_BYTES = 1 << 30 };

/* The sources' text goes in too, unread unless a player's file builds on it. */
void pack_write(const Assets *assets, const SourceSet *sources, Buffer *pack);

/* Checks the pack's version, its checksum, and that it was baked for these field tables. */
bool pack_check(const Buffer *pack, Catalog catalog, Error *err);

/* Both need a pack that passed pack_check. The caller frees the sources that are added. */
bool pack_read_assets(const Buffer *pack, Assets *assets, Error *err);
void pack_read_sources(const Buffer *pack, Catalog catalog, SourceSet *sources);
