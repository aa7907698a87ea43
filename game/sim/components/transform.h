/* Where an entity is, and movement that needs no physics. */
#pragma once

#include "game/sim/components/components.h"

typedef struct {
    Pose pose;
    Pose previous; /* one tick earlier, for gates and for the view to blend from */
} Transform;

typedef struct {
    Vec3 velocity_mps;
    float turn_degps, damping_per_s;
} MotionTuning;

typedef struct {
    Vec3 thrown_mps; /* what is left of the velocity it was spawned with */
} Motion;

extern const Schema POSE_SCHEMA, TRANSFORM_STATE, MOTION_TUNING, MOTION_STATE;

void transform_start(World *world, Entity entity, const Spawn *spawn);
void transform_restored(World *world, Entity entity);
void history_system(const Rows *rows);

void motion_start(World *world, Entity entity, const Spawn *spawn);
void motion_system(const Rows *rows);
