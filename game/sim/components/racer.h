/* A car's progress: gates in order, laps, times, its place in the field, and respawning. */
#pragma once

#include "game/sim/components/components.h"

typedef struct {
    float respawn_s, stranded_s;
} RacerTuning;

typedef struct {
    int32_t number; /* its index in the race's cars; 0 is the player's */
    int32_t station;
    float distance_m, offset_m; /* along the lap, and left of the centre line */
    int32_t gates_passed;
    int32_t gate_ms, lap_start_ms, last_lap_ms, best_lap_ms;
    bool finished;
    int32_t position;
    int32_t stranded_ticks, held_ticks, respawns;
    bool ghostly; /* passes through other cars, until it is clear of them */
} Racer;

extern const Schema RACER_TUNING, RACER_STATE;

/* On the grid, or just respawned. */
bool racer_is_held(const Racer *racer, const Race *race);

/* The spawn's variant is the car's number. */
void racer_start(World *world, Entity entity, const Spawn *spawn);
void racer_restored(World *world, Entity entity);
void gate_system(const Rows *rows);
void respawn_system(void *game);
void standings_system(void *game);
