/* How a kart is seen to hold itself. It follows from the kart's state alone, so a replay that seeks
 * shows the same as one that plays through, and a race that nobody sees pays nothing for it. */
#pragma once

#include "game/sim/components/vehicle.h"
#include "game/sim/kart/kart.h"

typedef struct {
    Quat rotation; /* about its middle, on top of its body's own */
    float lift_m;
    float squash, stretch; /* the weights of the morphs of those names; a negative squash is tall */
    float pallor;          /* 0 to 1, while attacks pass through it */
    MoveCue cues[MOVE_COUNT];
    struct {
        float steer_rad, spin_rad, drop_m;
    } wheels[KART_WHEELS];
} KartPosture;

typedef struct {
    const Kart *kart;
    const Vehicle *vehicle;
    Vec3 velocity_mps; /* in the kart's own frame */
    int tick;
    bool won;
} KartMoment;

KartPosture kart_posture(const KartMoment *moment);
