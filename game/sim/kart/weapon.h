/* Things that karts throw or drop. They have no rigid body: each finds its own way by rays. */
#pragma once

#include "game/sim/kart/pack.h"

typedef enum { FLIGHT_LIES, FLIGHT_SKIMS, FLIGHT_HOMES, FLIGHT_LOBBED, FLIGHT_RIDES } Flight;

typedef struct {
    int32_t flight;
    float speed_mps, lob_mps, radius_m, blast_m, arm_s, life_s;
    int32_t hits, bounces;
    bool low, fused;
    KartHit hit;
    Ref effect;
} WeaponTuning;

typedef struct {
    int32_t owner, target; /* karts' numbers; the target may be NOBODY */
    int32_t crumb;         /* of the target's trail, which it is heading for */
    Vec3 velocity_mps, up;
    int32_t age_ticks, hits, bounces;
    bool resting, spent;
} Weapon;

extern const Schema WEAPON_TUNING, WEAPON_STATE;

void weapon_launch(const Karter *karter, const Launch *launch);
/* The spawn's variant is the owner's number. */
void weapon_start(World *world, Entity entity, const Spawn *spawn);
void weapons_update(const Pack *pack);
