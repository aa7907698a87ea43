/* The car's instruments: speed, revs, gear, nitro and damage. */
#pragma once

#include "game/sim/snapshot.h"
#include "game/view/ui/canvas.h"

#define GAUGES_HEIGHT 166.0f

typedef struct {
    bool imperial, manual_gears;
    /* For a kart. Without a key's name, none is shown. */
    const Assets *assets;
    const char *item_key, *ability_key;
} GaugeOptions;

/* `corner` is their bottom right. A kart gets its own. */
void gauges_draw(Canvas *canvas, Vec2 corner, const CarStatus *car, GaugeOptions options);

/* In km/h or mph. */
int shown_speed(const CarStatus *car, bool imperial);
const char *speed_unit(bool imperial);
