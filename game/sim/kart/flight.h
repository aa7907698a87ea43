/* How each kind of weapon gets about. */
#pragma once

#include "game/sim/kart/weapon.h"

/* One weapon with its components to hand. */
typedef struct {
    Entity entity;
    const WeaponTuning *tuning;
    Weapon *state;
    Pose *pose;
} Flyer;

/* Locks a homing weapon on to the nearest kart ahead whose trail it can pick up. */
void flight_lock_on(const Flyer *flyer, const Pack *pack);
/* Moves it by one tick. Returns false if it has hit a wall for the last time, or is lost. */
bool flight_step(const Flyer *flyer, const Pack *pack);
