/* What the player sees over the city: the map, the time, the way to their goal, what they can do.
 */
#pragma once

#include "game/view/hud/hud.h"
#include "game/view/hud/shapes.h"
#include "game/view/hud/story_hud.h"
#include "game/view/hud/town_map.h"

typedef struct {
    TownMap map;
    Vec3 facing; /* the camera's */
    float map_reach_m;
    Vec3 towards;  /* where the route leads next */
    float to_go_m; /* along it */
    GaugeOptions gauges;
    float text_size;
    bool bot; /* AI has the controls, and the player cannot take them back */
    /* What keys would do just here, and about the journey; `does` is NULL for nothing. */
    HudKey place, car, journey;
    const char *journey_advice;
    HudKey keys[HUD_MAX_KEYS]; /* they end at one that does nothing */
    float keys_leaving;        /* from 0, in place, to 1, gone */
    HudKey use;
    StoryKeys story_keys;
} CityHudInfo;

void city_hud_draw(Canvas *canvas, const CitySnapshot *snapshot, const CityHudInfo *info);

/* Such as "350 m" or "1.2 km". */
HudText distance_text(float distance_m, bool imperial);
/* Such as "07:45". */
HudText hour_text(float hour);
