/* A car on its springs: steering, suspension, tyres and air, as forces on one rigid body. */
#pragma once

#include "game/engine/defs/material.h"
#include "game/engine/physics/physics.h"
#include "game/sim/car/car.h"
#include "game/sim/car/drivetrain.h"
#include "game/sim/components/components.h"
#include "game/sim/components/damage.h"
#include "game/sim/input.h"

/* An Input, in members that a field table can describe. */
typedef struct {
    int32_t steer, throttle, brake, buttons;
} Controls;

typedef struct {
    float spring_m, spin_rad, steer_rad;
    float slip_mps; /* of the tread over the ground: wheelspin, or negative under braking */
    float skid;     /* 0 gripping to 1 sliding */
    const Material *surface; /* NULL in the air */
    Vec3 point, normal;
} WheelState;

typedef struct {
    Ref car;
    float steer;     /* -1 to 1: the input, ramped */
    float slide_rad; /* from its nose to the way its rear axle is going, positive to the left */
    float drift;     /* 0 to 1: how far the assists stand back for a slide that the driver wants */
    int32_t air_ticks; /* since a wheel last touched the ground */
    Vec3 last_velocity_mps;
    float scrape_ns; /* how hard the body met a wall or the ground in the last step */
    Drivetrain drivetrain;
    Damage damage;
    WheelState wheels[MAX_WHEELS];
    CarPhysics physics;
} Vehicle;

extern const Schema CONTROLS_STATE, VEHICLE_STATE;

static inline const Car *vehicle_car(const Vehicle *vehicle) {
    return vehicle->car.target;
}

static inline Controls controls_from(Input input) {
    return (Controls){input.steer, input.throttle, input.brake, input.buttons};
}

static inline Input input_from(Controls controls) {
    return (Input){(int8_t)controls.steer, (uint8_t)controls.throttle, (uint8_t)controls.brake,
                   (uint8_t)controls.buttons};
}

/* The front wheels' angle at full input: enough for all the grip there is, and little more. */
float vehicle_lock_rad(const Vehicle *vehicle, float speed_mps);

/* For a respawn: straight wheels and first gear. Its damage and nitro stay as they are. */
void vehicle_settle(Vehicle *vehicle);

/* The solid box that turns as readily as the car does. */
Vec3 vehicle_inertia_box_m(const Vehicle *vehicle);

/* A vehicle's rigid body, as the last physics step left it. */
typedef struct {
    const Physics *world;
    PhysicsBody *body;
    BodyMotion motion;
} Chassis;

/* These three run one car with no race around it. `side` says which of the contact's two it is. */
void vehicle_fit(Vehicle *vehicle, const Car *car);
void vehicle_drive(Vehicle *vehicle, const Chassis *chassis, Controls controls, bool held);
void vehicle_take_contact(Vehicle *vehicle, Pose pose, const Contact *contact, int side);

/* The spawn's details are the Car. */
void vehicle_start(World *world, Entity entity, const Spawn *spawn);
void vehicle_restored(World *world, Entity entity);
/* Leaves a kart alone, since that has handling of its own. */
void vehicle_drive_row(const Rows *rows, int row, bool held);
void vehicle_system(const Rows *rows);
/* Deals the last physics step's contacts out to the cars. */
void damage_system(void *game);
