/* A car's file in cardata/, and the physical figures that follow from it. */
#pragma once

#include "game/engine/data/assets.h"
#include "game/engine/vec.h"

enum { MAX_WHEELS = 8, MAX_GEARS = 16 };

/* The deceleration that the brakes can ask for, for each unit of `brakes`. */
#define BRAKES_MPS2 8.5f

typedef enum { DRIVE_REAR, DRIVE_FRONT, DRIVE_ALL } Drive;

typedef struct {
    float radius_m;
    Vec3 mount, down, axle;
    float rest_m;
    bool front;
    char object[NAME_BYTES];
    float drift_grip;
} CarWheel;

typedef struct {
    Color main, secondary;
} CarColors;

typedef struct {
    Asset asset;
    char title[NAME_BYTES], type[NAME_BYTES];
    float probability, cost;
    CarColors colors;
    Vec2 icon;
    LIST(CarWheel) wheels;
    float mass_kg, hp, torque, drag, roll, grip, max_turn_rad, brakes, abs, downforce;
    float spring, damping, max_rpm, idle_rpm, redline_rpm, max_spin_radps;
    LIST(float) gears;
    Ref entity, model, tyre, sound;
    int32_t drive;
    float drag_area_m2, final_drive;
    Vec3 size_m;
    float front_weight, rear_grip, shift_s, nitro, nitro_s, toughness;
    Vec3 bed_at, bed_m;
} Car;

extern const Schema CAR_SCHEMA;
extern const AssetKind CAR_KIND;

/* In the car's own frame, and at rest where that matters. */
typedef struct {
    Vec3 center_of_mass;
    Vec3 hull_center, hull_size_m;
    float ground_z;
    float wheelbase_m, track_m, wheel_radius_m;
    float load_share[MAX_WHEELS], drive_share[MAX_WHEELS];
    float spring_n_per_m_kg, damper_ns_per_m_kg, sag_m; /* for each kg that a wheel carries */
    float friction;
    float lean_arm_m; /* from where cornering force acts up to the centre of mass */
    float drag_n_per_mps2, downforce_n_per_mps2; /* times speed squared */
    float wheel_power_w, top_speed_mps;
    float nitro_w, nitro_s, nitro_most_mps2;
    float rpm_per_mps;                                   /* in a gear of ratio 1 */
    float upshift_mps[MAX_GEARS];                        /* past this, the next gear pulls harder */
    Vec3 wheel_down[MAX_WHEELS], wheel_left[MAX_WHEELS]; /* unit vectors */
} CarPhysics;

CarPhysics car_physics(const Car *car);

/* The share of peak power that the engine gives at full throttle. */
float car_power_curve(const Car *car, float rpm);

/* How many times its weight the car can corner or brake with at this speed, on a grip of 1. */
float car_grip_g(const Car *car, const CarPhysics *physics, float speed_mps);
