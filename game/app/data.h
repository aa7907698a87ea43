/* The assets that the game has loaded, with or without a window. */
#pragma once

#include "game/app/program.h"
#include "game/engine/jobs.h"

typedef struct {
    Library *library;
    Jobs *jobs;
    Assets *assets;
} GameData;

/* Notes in the options which assets their track and car are. */
bool game_data_open(GameData *data, Options *options, Error *err);
void game_data_close(GameData *data);
