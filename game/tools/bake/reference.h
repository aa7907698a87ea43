/* The reference to the data files, written from their field tables. */
#pragma once

#include "game/engine/data/assets.h"

/* The data reference, as Markdown, from the field tables. */
void reference_write(Catalog catalog, Buffer *page);
