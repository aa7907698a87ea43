/* The city's cars as a whole: their pools, their drivers, the taxi and the autopilot. */
#pragma once

#include "game/sim/city/city.h"

typedef struct Traffic Traffic;

/* Before the world is sealed. Every city has one, even with no traffic asked for. */
Traffic *traffic_new(City *city);
void traffic_free(Traffic **handle);
/* Fills the streets about a player who has just joined, in sight or not. */
void traffic_fill(City *city, int player);

/* Runs alone, after the players' inputs are copied in and before the vehicles. It overrides the
 * controls of every car but those with HANDS_PLAYER, and those too under autopilot. */
void traffic_system(void *game);

/* What the autopilot would press in this tick, for a player who is driving in a copy of a city that
 * is never stepped. It moves nothing. */
Input traffic_advise(City *city, int player);

/* Of the lane that the player drives on; 0 off the roads or on foot. */
float traffic_limit_mps(const City *city, int player);
/* The cab that is coming for the player, waits for them or carries them; otherwise {0}. */
Entity taxi_of(const City *city, int player);

typedef struct {
    int driving, parked; /* now */
    /* The rest are since the city began. */
    int cars_driven;  /* that the AI has had the controls of */
    int stuck_cars;   /* that once stayed on one spot for 30 s when they had somewhere to go */
    int fell_through; /* the ground */
    int crashes;      /* between two cars, at more than a walk */
    int trips_completed, trips_failed; /* by autopilot */
    int rescues;
} TrafficCounts;

TrafficCounts traffic_counts(const City *city);
