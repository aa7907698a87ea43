/* What the traffic's own files share. */
#pragma once

#include "game/sim/city/traffic/motorist.h"
#include "game/sim/city/traffic/sightings.h"
#include "game/sim/city/traffic/traffic.h"

/* Nothing comes or goes nearer to a player than this, unless it is hidden. */
#define CAR_SIGHT_M 190.0f

struct Traffic {
    const EntityType *type; /* NULL if the data has none */
    const Table *table;
    Random random;
    Router *router;
    Sightings sightings;
    TrafficCounts counts;
    int most_driving, most_parked;
    Entity last_cars[MAX_PLAYERS];
};

static inline Motorist *traffic_motorists(const Traffic *traffic) {
    return traffic->table->columns[MOTORIST];
}

/* Whether a car could stand there, with that much of the road clear before and behind it. */
bool traffic_has_room(const City *city, Pose pose, float clear_m, Entity except);
/* Draws a place on a lane that traffic uses. False if this try found none that is free. */
bool traffic_draw_place(City *city, Vec3 near, Range distance_m, LanePlace *out);
