/* Who is where in the race: the place, the lap and the running order with its gaps. */
#pragma once

#include "game/sim/snapshot.h"
#include "game/view/hud/shapes.h"

/* The cars' numbers, the leader's first. */
void running_order(const Snapshot *snapshot, int numbers[MAX_CARS]);

typedef struct {
    const RaceSetup *setup;
    int followed;            /* a car's number */
    const char *player_name; /* for car 0 */
    bool with_gaps;
    const char *const *names; /* optional: one for each car, in place of the usual */
} OrderInfo;

/* Its pieces, for a race that has no Snapshot of its own. */
typedef struct {
    int position;
    const char *name;
    Color color;
    bool own;
    const char *gap; /* may be NULL */
} OrderRow;

void order_draw_place(Canvas *canvas, Vec2 corner, int position, int car_count);
void order_draw_lap(Canvas *canvas, Vec2 corner, int lap, int laps);
Vec2 order_row_place(Box area, int row);
void order_draw_row(Canvas *canvas, Vec2 corner, const OrderRow *row);

/* At the top left of `area`, with as many rows as fit: the leader, and those around the car. */
void order_draw(Canvas *canvas, Box area, const Snapshot *snapshot, const OrderInfo *info);
