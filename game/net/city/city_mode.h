/* The shared city on a server: traffic, pedestrians and police, and no career or story. */
#pragma once

#include "game/net/mode.h"
#include "game/sim/city/city.h"

/* A city that is never empty is closed in the end, before any count of its time overflows. */
enum {
    LONGEST_CITY_TICKS = 7 * 24 * 60 * 60 * TICKS_PER_SECOND,
    CLOSING_NOTICE_TICKS = 60 * TICKS_PER_SECOND,
};

extern const GameMode CITY_MODE;

/* The town that a set-up names. NULL if this copy of the game lacks it, or has it otherwise. */
const TownPlan *city_setup_town(const json_t *setup, const Assets *assets, Error *err);

/* Of a game that has begun. */
City *hosted_city(const void *game);
