/* The engine, the clutch, the gearbox and the nitro bottle. */
#pragma once

#include "game/sim/car/gearing.h"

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

/* What the driver asks for, and how the car stands. */
typedef struct {
    float throttle, brake;
    int32_t buttons;
    bool held;       /* in neutral with the brakes on, free to rev */
    float speed_mps; /* along its nose */
    float spin_mps;  /* how much faster than that the driven wheels turn, once they lose grip */
    float power_share;
    float daring; /* 0 to 1: slides and jumps fill the bottle faster */
} DriveRequest;

typedef struct {
    float drive_n;        /* at the road, over all driven wheels */
    float engine_brake_n; /* likewise */
    float thrust_n;       /* of the nitro, which pushes the body and so needs no grip */
    float brake;
} DriveDemand;

extern const Schema DRIVETRAIN_SCHEMA;

DriveDemand drivetrain_step(Drivetrain *drivetrain, const Car *car, const CarPhysics *physics,
                            const DriveRequest *request);
