/* A player of a shared city with no window, who takes a car, drives about, and notes what it sees.
 */
#pragma once

#include "game/net/client/lobby.h"
#include "game/net/client/playhead.h"

typedef struct CityBot CityBot;

/* For the lobby's admission. It sets the playhead's first members. */
CityBot *city_bot_new(const Assets *assets, const Lobby *lobby, Playhead *playhead, Error *err);
void city_bot_free(CityBot **handle);
/* Once a frame. Returns for how many seconds it has been in the city. */
double city_bot_look(CityBot *bot);
json_t *city_bot_report(const CityBot *bot);
