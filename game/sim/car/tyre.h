/* One wheel on the ground: how fast its tread slips, and the force that the slip gives. Slip along
 * and across share one curve, so a tyre that spins or locks has little left for cornering. */
#pragma once

/* The tangent of the slip angle at which a front tyre's force peaks, on a hard road. */
#define TYRE_PEAK_SLIP 0.13f

/* Traction control or ABS. It holds slip along the wheel to `straight` times the peak slip, and in
 * a corner to `cornering` times the slip across it. {0} holds nothing. */
typedef struct {
    float straight, cornering;
} SlipLimit;

typedef struct {
    float grip_n;     /* the most it can give, in any direction */
    float slide_grip; /* the share of that which is left in a full slide */
    float peak_slip;
    float carried_kg;
    float drive_n; /* asked for; negative in reverse */
    float brake_n;
    SlipLimit driving, braking;
} Tyre;

typedef struct {
    float along_n, across_n;
    float skid; /* 0 gripping to 1 sliding */
} TyreForce;

/* One tick. The speeds are the ground contact's, along the wheel and across it to the left.
 * `slip_mps` is how much faster than that the tread runs, and is kept from tick to tick. */
TyreForce tyre_step(const Tyre *tyre, float along_mps, float across_mps, float *slip_mps);
