/* The car's instruments: speed, revs, gear, nitro and damage. */
#pragma once

#include "game/sim/snapshot.h"
#include "game/view/ui/canvas.h"

#define GAUGES_HEIGHT 166.0f

typedef struct {
    bool imperial, manual_gears;
} GaugeOptions;

/* `corner` is their bottom right. */
void gauges_draw(Canvas *canvas, Vec2 corner, const CarStatus *car, GaugeOptions options);

/* In km/h or mph. */
int shown_speed(const CarStatus *car, bool imperial);
const char *speed_unit(bool imperial);
