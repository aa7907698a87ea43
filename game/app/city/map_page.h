/* The full map: a list of where there is to go, and a cursor that sets a waypoint anywhere. */
#pragma once

#include "game/app/shell/app.h"
#include "game/view/hud/town_map.h"

/* {0} opens on the whole town, with the cursor on the player. */
typedef struct {
    int zoom;
    bool placed;
    Vec3 center, cursor;
    Vec2 pointer;
    float held_s; /* for which the cursor has been moving */
    int chosen;   /* the pin that the list is at, from 1 */
} MapPage;

/* A step closer, or from the closest back to the whole town. */
void map_page_zoom(MapPage *page);
/* Returns whether it stays open. A waypoint is asked for through `request`. */
bool map_page_show(MapPage *page, App *app, const TownMap *map, const CityStatus *status,
                   CityRequest *request);
