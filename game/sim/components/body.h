/* An entity's rigid body. A vehicle's takes its shape and mass from the car's file. */
#pragma once

#include "game/engine/physics/physics.h"
#include "game/sim/components/vehicle.h"

typedef struct {
    int32_t shape;
    Vec3 size_m, center;
    float mass_kg, friction, bounce, damping;
    Ref material;
    int32_t group;
    uint32_t collides_with;
} BodyTuning;

typedef struct {
    Vec3 velocity_mps, spin_radps;
    PhysicsBody *handle;
    Vec3 center; /* of mass, in the entity's frame */
    float mass_kg;
} Body;

extern const Schema BODY_TUNING, BODY_STATE;

void body_start(World *world, Entity entity, const Spawn *spawn);
void body_stop(World *world, Entity entity);
void body_restored(World *world, Entity entity);

/* The body that the car would have in a race, for a world with no entities. */
PhysicsBody *body_add_lone_car(Physics *physics, const Vehicle *vehicle, Pose pose);

/* Puts the entity somewhere else, with no path in between. */
void body_place(World *world, Entity entity, const BodyMotion *motion);

/* Copies what the physics step did into transforms and bodies. */
void body_system(const Rows *rows);
