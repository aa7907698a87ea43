/* A part of the track that a racer can set off against the others: a rockfall, a gate, a geyser. */
#pragma once

#include "game/sim/kart/pack.h"

typedef enum { HAZARD_READY, HAZARD_WARNING, HAZARD_ACTIVE, HAZARD_RESTING } HazardPhase;

typedef struct {
    Vec3 size_m;
    float warning_s, active_s, rest_s;
    KartHit hit;
    Vec3 stowed_at;
    Ref frame, warning_effect, effect;
} HazardTuning;

typedef struct {
    int32_t phase, ticks; /* since the phase began */
    int32_t owner;        /* who set it off, and is spared */
} Hazard;

extern const Schema HAZARD_TUNING, HAZARD_STATE;

/* Sets off the nearest hazard of this type. False if that one is not ready, or there is none. */
bool hazard_set_off(const Karter *by, const EntityType *type, Vec3 near);
/* How far it has come out, from 0 to 1. */
float hazard_extent(const Hazard *hazard, const HazardTuning *tuning);
void hazards_update(const Pack *pack);
