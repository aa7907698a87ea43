/* The engine, the clutch and an automatic gearbox. */
#pragma once

#include "game/sim/car.h"

enum { GEAR_REVERSE = 0 };

typedef struct {
    int32_t gear;
    int32_t shift_ticks; /* left of a gear change */
    float rpm;
    float throttle, brake; /* as applied, whichever pedal asked for them */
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
