/* The force between one tyre and the ground, from a slip curve and a friction circle. */
#pragma once

#include <stdbool.h>

/* The tangent of the slip angle at which cornering force peaks. */
#define TYRE_PEAK_SLIP 0.13f

typedef struct {
    float grip_n;     /* the most it can give, in any direction */
    float slide_grip; /* the share of that which is left in a full slide */
    float carried_kg;
    float drive_n; /* asked for; negative in reverse */
    float brake_n;
    float abs;
    bool locked;
} Tyre;

typedef struct {
    float along_n, across_n;
    float skid; /* 0 gripping to 1 sliding */
} TyreForce;

/* The speeds are the ground contact's, along the wheel and across it to the left. */
TyreForce tyre_force(const Tyre *tyre, float along_mps, float across_mps);
