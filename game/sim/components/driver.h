/* The AI driver. It sees what a player could, and drives through the same controls. */
#pragma once

#include "game/sim/components/components.h"

typedef struct {
    float grip_share, look_ahead_s;
    Range rival_pace;
} DriverTuning;

typedef struct {
    float pace;    /* multiplies the speeds that it aims for */
    float shift_m; /* left of the racing line, to get past other cars */
    float best_progress_m;
    int32_t stuck_ticks;
    const float *speeds_mps; /* one for each station */
} Driver;

extern const Schema DRIVER_TUNING, DRIVER_STATE;

void driver_start(World *world, Entity entity, const Spawn *spawn);
void driver_restored(World *world, Entity entity);
void driver_system(const Rows *rows);
