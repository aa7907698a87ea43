/* The AI driver. It sees what a player could, and drives through the same controls. */
#pragma once

#include "game/sim/ai/racecraft.h"
#include "game/sim/ai/recovery.h"

typedef struct {
    float grip_share, look_ahead_s;
    Range rival_pace;
} DriverTuning;

typedef struct {
    int32_t level;
    float pace;    /* its own share of its level's speeds */
    float crowded; /* 0 to 1: how far it plans for its side of the road, and not for the line */
    Racecraft craft;
    Recovery recovery;
    const PlanStep *plan;
    CarLimits limits;
} Driver;

extern const Schema DRIVER_TUNING, DRIVER_STATE;

void driver_start(World *world, Entity entity, const Spawn *spawn);
void driver_restored(World *world, Entity entity);
void driver_system(const Rows *rows);
