/* All that the view is told of a race or a city. It points at assets, and never into the world, so
 * it can be drawn on one thread while the world goes on in another. */
#pragma once

#include "common/memory.h"
#include "game/engine/defs/sound.h"
#include "game/sim/components/damage.h"
#include "game/sim/components/look.h"
#include "game/sim/kart/kart.h"
#include "game/sim/race/race.h"

typedef struct {
    const Model *model;
    Pose previous, pose;
    Vec3 offset, scale;
    Color main, secondary;
    float joints_rad[MAX_JOINTS], morphs[MAX_MORPHS];
    Showing showing;
    float brake_light;
    Vec3 ground, ground_normal; /* under it, for its shadow; the normal is zero if there is none */
    uint32_t clear_glass;       /* JOINT_BITs that are removed, and drawn see-through instead */
} Drawable;

Drawable drawable_of(const Look *look, Pose previous, Pose pose);
/* Under the entity, if the model has a shadow. */
void drawable_find_ground(Drawable *drawable, const Sim *sim, Entity entity);

/* An effect that plays once, or that runs for as long as snapshots keep naming its key. */
typedef struct {
    uint64_t key;
    const Effect *effect;
    const Sound *sound; /* of an impact; in a running effect it stands in for an engine's */
    Pose pose;
    Vec3 velocity_mps;
    float strength, pitch;
    bool running;
    float load; /* of an engine */
} EffectSource;

typedef struct {
    Vec3 from, to;
    uint32_t group;
} OutlineEdge;

typedef struct {
    const Car *car;
    Pose previous, pose;
    Vec3 velocity_mps;
    Vec3 ground_offset; /* from its origin to the road, in its own frame */
    Vec3 size_m;
    Color color;
    Racer racer;
    int gear;
    float rpm;
    float nitro; /* left in the bottle, 0 to 1 */
    bool nitro_burning, airborne;
    float skid;     /* of the tyre that slides most, 0 to 1 */
    float jolt_mps; /* the hardest knock since the last snapshot, as a change of speed */
    Damage damage;
    const KartTuning *kart_tuning; /* NULL in a car */
    Kart kart;                     /* all zeros in a car */
} CarStatus;

/* With a wheel on the kerb or beyond it, or for a kart on ground that slows its tyres. */
static inline bool car_is_off_road(const CarStatus *car, const Course *course) {
    if (car->kart_tuning)
        return !car->airborne && car->kart.traction.speed < 0.8f;
    return course && !car->airborne &&
           fabsf(car->racer.offset_m) + car->size_m.x * 0.4f >
               racer_station(&car->racer, course)->half_width_m;
}

typedef struct {
    int tick, time_ms;
    CarStatus cars[MAX_CARS];
    int car_count, entity_count;
    GROWING(Drawable) drawables;
    GROWING(EffectSource) running, started;
    GROWING(OutlineEdge) outline;
    /* In a town. */
    float hour;
    GROWING(int32_t) live_chunks; /* whose props are among the drawables */
} Snapshot;

void snapshot_free(Snapshot *snapshot);

/* One entity can be the source of several running effects, each with a `use` of its own. */
static inline uint64_t effect_key(Entity entity, int use) {
    return (uint64_t)entity.generation << 32 | (uint64_t)entity.index << 8 | (unsigned)use;
}

/* Leaves out a source that has no effect or no strength. */
void snapshot_keep_running(Snapshot *snapshot, EffectSource source);

/* A frame's snapshot is begun, told of each tick so that it misses no event, and then taken. */
void snapshot_begin(Snapshot *snapshot);
void snapshot_note_tick(Snapshot *snapshot, const Race *race);
void snapshot_take(Snapshot *snapshot, const Race *race, bool with_outline);

/* The cars that get a CarStatus and mark the road, at most MAX_CARS. */
typedef struct {
    const Entity *items;
    int count;
} Featured;

/* The parts of the last two that need no race. */
void snapshot_note_events(Snapshot *snapshot, const Sim *sim, Featured cars);
void snapshot_take_world(Snapshot *snapshot, const Sim *sim, Featured cars);
void snapshot_note_live_chunks(Snapshot *snapshot, const struct PropStream *props);
