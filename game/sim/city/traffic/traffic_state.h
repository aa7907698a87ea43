/* What the traffic's own files share. */
#pragma once

#include "game/sim/city/traffic/motorist.h"
#include "game/sim/city/traffic/sightings.h"
#include "game/sim/city/traffic/traffic.h"

enum { PARKED_ABOUT_A_PLAYER = 24 };

/* Nothing comes or goes nearer to a player than this, unless it is hidden. */
#define CAR_SIGHT_M 190.0f
#define STUCK_AFTER_S 30.0f

typedef enum {
    TAXI_NONE,
    TAXI_CALLED,
    TAXI_COMING,
    TAXI_WAITING,
    TAXI_RIDING,
    TAXI_ARRIVED,
} TaxiStage;

typedef struct {
    TaxiStage stage;
    int since_tick;
    Entity cab;
    Goal goal;       /* where the cab is bound */
    float metered_m; /* before its present errand */
} Taxi;

typedef enum { PILOT_OFF, PILOT_ROAMING, PILOT_TO_GOAL } PilotTask;

typedef struct {
    PilotTask task;
    Entity car;
    bool hurried;
    int given_tick;
} Autopilot;

/* The traffic's dealings with one player. */
typedef struct {
    Entity last_car;
    int lane; /* that they drive on, or NO_LANE */
    bool respawn_held;
    Autopilot autopilot;
    Taxi taxi;
    int parking_chunk;   /* how far the sweep of the chunks around them has come */
    float parking_share; /* of the spots around them that have a car */
} Customer;

struct Traffic {
    const EntityType *type; /* NULL if the data has none */
    const Table *table;
    Random random;
    Router *router;
    Sightings sightings;
    TrafficCounts counts;
    int most_driving, most_parked, births;
    Entity *parked; /* the car that was last put in each of the town's spots */
    Customer customers[MAX_PLAYERS];
};

static inline Motorist *traffic_motorists(const Traffic *traffic) {
    return traffic->table->columns[MOTORIST];
}

/* Whether a car could stand there, with that much of the road clear before and behind it. */
bool traffic_has_room(const City *city, Pose pose, float clear_m, Entity except);
/* Draws a place on a lane that traffic uses. False if this try found none that is free. */
bool traffic_draw_place(City *city, Vec3 near, Range distance_m, LanePlace *out);
/* Stands the car on the first free stretch of road from there on. */
void town_car_place_on_road(City *city, Entity car, LanePlace place);

/* Each of these is called once a tick. */
void population_step(City *city);
void customer_step(City *city, int player);
void autopilot_step(City *city, int player);
void taxi_step(City *city, int player);

/* watch.c. Once a thought: counts what has gone wrong with a car, and does what can be done. */
void watch_car(City *city, Entity car, bool ai_drives);
void watch_crashes(City *city);
