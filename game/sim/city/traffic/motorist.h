/* The component that makes a vehicle one of the city's cars. */
#pragma once

#include "game/sim/city/traffic/mind.h"
#include "game/sim/city/traffic/town_car.h"

typedef struct {
    Ref horn;
} MotoristTuning;

typedef struct {
    uint32_t keepers;
    int32_t hands;
    int serial;  /* in order of birth; unlike an entity's index, the same whether or not it is seen
                  */
    bool parked; /* the traffic left it at the kerb, and nobody has driven it since */
    bool dozing; /* it costs no physics until something touches it */
    int doze_tick;    /* before which it stays awake */
    bool boarding;    /* someone is at its door */
    float still_s;    /* for which it has stood */
    float idle_s;     /* with no errand to run */
    float helpless_s; /* on its roof or under water */
    int horn_tick;    /* before which it cannot sound again */
    int calm_tick;    /* before which another knock is part of the same crash */
    /* Kept apart from the mind's, so that no change of errand hides a car that is stuck. */
    Standstill standstill;
    bool driven, was_stuck, fell; /* each car is counted once */
    Mind mind;
} Motorist;

extern const Schema MOTORIST_TUNING, MOTORIST_STATE;

static inline Motorist *motorist_of(const City *city, Entity car) {
    return world_state(city->sim.world, car, MOTORIST);
}
