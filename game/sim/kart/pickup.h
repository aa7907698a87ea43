/* Something that a kart drives through: a crate, a set of wheels, a boost pad or a switch. */
#pragma once

#include "game/sim/kart/pack.h"

typedef struct {
    float radius_m, rest_s;
    LIST(Ref) items;
    Ref part;
    Boost boost;
    Ref sets_off;
    bool vanishes;
    Ref effect;
} PickupTuning;

typedef struct {
    int32_t ready_tick;
    int32_t next_look_tick; /* no kart can reach it before then */
} Pickup;

extern const Schema PICKUP_TUNING, PICKUP_STATE;

/* By the weights for that position among `count` racers. NULL if they are all 0. */
const Power *pickup_draw_item(const PickupTuning *tuning, int position, int count, Random *random);

bool pickup_check(const EntityType *type, Error *err);
void pickups_update(const Pack *pack);
/* For a screen that runs ahead of a server: the boosts, wheels and crates that one kart meets. */
void pickups_foresee(const Karter *karter);
/* Hides those that are resting. pickups_update does it too. */
void pickups_show(const Sim *sim);
