/* Files that look like content, but that the game passes over without a word. */
#pragma once

#include "game/engine/data/assets.h"

/* Names each on standard error, with the reason. */
void stray_files_warn(const char *content_folder, Catalog catalog, const char *program);
