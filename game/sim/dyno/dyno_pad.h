/* One car alone on endless level ground, driven by the same code and inputs as in a race. */
#pragma once

#include "game/sim/components/vehicle.h"

enum { PAD_TILES = 12, PAD_TRIANGLES = 2 * PAD_TILES * PAD_TILES };

typedef struct {
    Vehicle vehicle;
    Chassis chassis;
    Vec3 travel_m; /* from where it started, facing -y */
    int ticks;

    Physics *physics;
    Ground *ground;
    Vec3 vertices[(PAD_TILES + 1) * (PAD_TILES + 1)];
    int32_t corners[3 * PAD_TRIANGLES];
    PhysicsMaterial materials[PAD_TRIANGLES];
} DynoPad;

/* The car starts at rest. A NULL surface is dry asphalt. */
DynoPad *dyno_pad_new(const Car *car, const Material *surface);
void dyno_pad_free(DynoPad **handle);

void dyno_pad_step(DynoPad *pad, Input input);
void dyno_pad_place(DynoPad *pad, const BodyMotion *motion);
/* Sets it rolling straight ahead, in the gear for that speed. */
void dyno_pad_launch(DynoPad *pad, float speed_mps);

/* Along its nose. */
float dyno_pad_speed_mps(const DynoPad *pad);
