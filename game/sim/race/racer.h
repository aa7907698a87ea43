/* A car's progress: gates in order, laps, times, its place in the field, and respawning. */
#pragma once

#include "game/sim/components/components.h"
#include "game/sim/course/route.h"

typedef struct {
    float respawn_s, stranded_s;
} RacerTuning;

typedef struct {
    int32_t number;               /* its index in the race's cars; 0 is the player's */
    int32_t station;              /* of the main lap; on a branch, the one that it is level with */
    int32_t route, route_station; /* where it really is; the route is 0 except on a branch */
    float distance_m, offset_m;   /* along the main lap, and left of its own road's centre line */
    float since_gate_m;           /* along the road from the last gate passed; negative before it */
    int32_t gates_passed;
    int32_t gate_ms, lap_start_ms, last_lap_ms, best_lap_ms;
    int32_t best_lap; /* which one it was, from 1; 0 until a lap is done */
    /* The player's lap so far at the last gate, less the best earlier lap of this race there. */
    int32_t split_delta_ms;
    bool has_split_delta;
    bool finished;

    int32_t position;                    /* from 1 */
    int32_t gap_ahead_ms, gap_leader_ms; /* since those cars were here; 0 for the leader */
    int32_t laps_behind;                 /* whole laps, to the leader */

    bool wrong_way;
    bool missed_gate; /* nothing counts until it goes back through that gate, or respawns */
    int32_t wrong_way_ticks, stranded_ticks, held_ticks, respawns;
    bool ghostly; /* passes through other cars, until it is clear of them */
} Racer;

extern const Schema RACER_TUNING, RACER_STATE;

/* The station that the car is at, on whichever road that is. */
const Station *racer_station(const Racer *racer, const Course *course);
/* The station of any route that the car is at, or level with. */
int racer_station_on(const Racer *racer, const Course *course, int route);

/* On the grid, or just respawned. */
bool racer_is_held(const Racer *racer, const Race *race);
/* Metres from the start line over all laps, as far as the gates bear it out. */
float racer_progress_m(const Racer *racer, const Race *race);
/* Follows the car along the road from where it was last found. */
void racer_locate(Racer *racer, const Course *course, Vec3 position);
/* Finds the car on the road again, after it was put near that station of the main lap. */
void racer_relocate(Racer *racer, const Race *race, int station, Vec3 position);
void racer_set_ghostly(World *world, Entity entity, bool ghostly);

/* The spawn's variant is the car's number. */
void racer_start(World *world, Entity entity, const Spawn *spawn);
void racer_restored(World *world, Entity entity);
/* vehicle_system for a race, which holds cars on the grid and after a respawn. */
void racing_vehicle_system(const Rows *rows);
void gate_system(const Rows *rows);
