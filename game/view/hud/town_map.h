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
    const Vec3 *pins_drawn_at; /* from town_map_spread_pins; NULL leaves each where it is */
} TownMap;

/* It shows `reach_m` to each side, and a little more ahead. */
void town_minimap_draw(Canvas *canvas, Vec2 middle, const TownMap *map, Vec3 facing, float reach_m);
/* So that none covers another in that view of the whole map. `drawn_at` has room for each pin. */
void town_map_spread_pins(const TownMap *map, const ChartView *view, Vec3 *drawn_at);
void town_map_draw(Canvas *canvas, Box box, const TownMap *map, const ChartView *view);

/* A place where there is nothing to do has no icon, and is a dot. */
MapPin place_pin(const Place *place);
void map_pin_draw(Canvas *canvas, const Assets *assets, const MapPin *pin, Vec2 at, float radius);
