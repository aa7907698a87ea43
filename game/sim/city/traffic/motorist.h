/* The component that makes a vehicle one of the city's cars. */
#pragma once

#include "game/sim/city/traffic/mind.h"
#include "game/sim/city/traffic/town_car.h"

enum { NO_PARKING = -1 };

typedef struct {
    Ref horn;
} MotoristTuning;

typedef struct {
    uint32_t keepers;
    int32_t hands;
    int parking;    /* the town's spot that it was put in, until it is driven; or NO_PARKING */
    int idle_ticks; /* with no errand to run */
    int horn_tick;  /* before which it cannot sound again */
    bool driven, was_stuck, fell; /* each car is counted once */
    Mind mind;
} Motorist;

extern const Schema MOTORIST_TUNING, MOTORIST_STATE;

static inline Motorist *motorist_of(const City *city, Entity car) {
    return world_state(city->sim.world, car, MOTORIST);
}
