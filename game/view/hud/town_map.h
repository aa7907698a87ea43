/* The town's maps: the round one that turns with the camera, and the whole town with north up. */
#pragma once

#include "game/sim/city/status.h"
#include "game/view/hud/chart.h"

#define TOWN_MINIMAP_RADIUS 92.0f

typedef struct {
    const Assets *assets;
    const Town *town;
    Chart *chart;
    const MapPin *pins;
    int pin_count;
    const Vec3 *route;
    int route_count;
    const Goal *goal; /* NULL with none */
    Pose player;
} TownMap;

/* It shows `reach_m` to each side, and a little more ahead. */
void town_minimap_draw(Canvas *canvas, Vec2 middle, const TownMap *map, Vec3 facing, float reach_m);
void town_map_draw(Canvas *canvas, Box box, const TownMap *map, const ChartView *view);

/* A place where there is nothing to do has no icon, and is a dot. */
MapPin place_pin(const Place *place);
void map_pin_draw(Canvas *canvas, const Assets *assets, const MapPin *pin, Vec2 at, float radius);
