/* Things that happen to props: triggers fire, breakables break, and short lives end. */
#pragma once

#include "game/sim/components/components.h"

typedef struct {
    Ref entity;
    int32_t count;
    Vec3 at;
    float scatter_m, angle_deg;
    Range speed_mps;
} Offspring;

/* What a trigger or a breakable sets off. */
typedef struct {
    Ref effect;
    LIST(Offspring) spawn;
} Outcome;

typedef struct {
    Outcome outcome;
    float rest_s;
} TriggerTuning;

typedef struct {
    int32_t ready_tick;
} Trigger;

typedef struct {
    Outcome outcome;
    float impulse_ns, fuse_s;
} BreakableTuning;

typedef struct {
    bool broken;
    int32_t fuse_ticks;
} Breakable;

typedef struct {
    float seconds;
} LifetimeTuning;

typedef struct {
    int32_t age_ticks;
} Lifetime;

extern const Schema TRIGGER_TUNING, TRIGGER_STATE, BREAKABLE_TUNING, BREAKABLE_STATE;
extern const Schema LIFETIME_TUNING, LIFETIME_STATE;

bool props_check(const EntityType *type, Error *err);

/* Lights a breakable's fuse if the blow is hard enough. Other entities ignore it. */
void breakable_strike(World *world, Entity entity, float impulse_ns);

/* Hands the last step's contacts to triggers and breakables. */
void contact_system(void *game);
void breakable_system(void *game);
void lifetime_system(const Rows *rows);
