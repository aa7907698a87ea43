/* The engine, the clutch and an automatic gearbox. */
#pragma once

#include "game/sim/car.h"

enum { GEAR_NEUTRAL = -1, GEAR_REVERSE = 0 };

typedef struct {
    int32_t gear;
    int32_t shift_ticks; /* left of a gear change */
    float rpm;
    float throttle, brake; /* as applied, whichever pedal asked for them */
    float load; /* on the engine: the throttle, less in a gear change or at the limiter */
    int32_t limiter_ticks; /* above 0 while the limiter cuts the engine */
    float nitro;           /* left in the bottle, 0 to 1 */
    bool nitro_burning;
    int32_t buttons; /* of the last tick, to tell a press from a hold */
    bool held;
} Drivetrain;

typedef struct {
    float throttle, brake;
    bool held; /* in neutral with the brakes on, free to rev */
} Pedals;

typedef struct {
    float drive_n; /* at the road, over all driven wheels */
    float brake;
} DriveDemand;

extern const Schema DRIVETRAIN_SCHEMA;

DriveDemand drivetrain_step(Drivetrain *drivetrain, const Car *car, const CarPhysics *physics,
                            Pedals pedals, float speed_mps);
