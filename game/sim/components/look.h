/* What the view shows of an entity: its model, how that moves, and the effect that it gives off. */
#pragma once

#include "game/sim/components/components.h"

typedef struct {
    Ref model;
    LIST(Color) colors;
    Color secondary;
    float scale;
} LookTuning;

typedef struct {
    Ref model;
    Color main, secondary;
    Vec3 offset, scale; /* from the model's frame to the entity's */
    float joints_rad[MAX_JOINTS], morphs[MAX_MORPHS];
    Showing showing;
} Look;

typedef struct {
    char joint[NAME_BYTES], morph[NAME_BYTES];
    float spin_degps, period_s, phase;
    Vec2 swing;
    Range blink;
} AnimatorTrack;

typedef struct {
    LIST(AnimatorTrack) tracks;
} AnimatorTuning;

typedef struct {
    int32_t ticks;
} Animator;

typedef enum {
    SIGNAL_ALWAYS,
    SIGNAL_THROTTLE,
    SIGNAL_ENGINE,
    SIGNAL_SPEED,
    SIGNAL_NITRO,
    SIGNAL_DAMAGE
} Signal;

typedef struct {
    Ref effect;
    int32_t signal;
} EmitterTuning;

extern const Schema LOOK_TUNING, LOOK_STATE, ANIMATOR_TUNING, ANIMATOR_STATE, ANIMATOR_TRACK_SCHEMA,
    EMITTER_TUNING;

/* From the model's frame to the entity's. */
static inline Vec3 look_place(const Look *look, Vec3 in_model) {
    return vec3_add(look->offset, vec3_mul(in_model, look->scale));
}

/* Where the morphs take a point, in the model's frame. */
Vec3 look_bend(const Look *look, Vec3 point);

/* Variety for looks alone, so it must not draw on the race's generator. */
uint32_t entity_whim(Entity entity);

bool look_check(const EntityType *type, Error *err);
void look_start(World *world, Entity entity, const Spawn *spawn);
void look_restored(World *world, Entity entity);

void animator_start(World *world, Entity entity, const Spawn *spawn);
/* Adds this share of the track's movement to the look. From a half, its blink counts too. */
void animator_add_track(const AnimatorTrack *track, double seconds, float weight, Look *look);
void animator_system(const Rows *rows);
