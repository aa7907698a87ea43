/* What a race's ledger holds, and in which slots. */
#pragma once

#include "game/net/race/street_props.h"
#include "game/net/wire/carry.h"
#include "game/sim/components/body.h"
#include "game/sim/kart/hazard.h"
#include "game/sim/snapshot.h"

enum {
    EFFECT_SLOTS = 64,
    EFFECT_STALE_TICKS = TICKS_PER_SECOND / 2,
    /* Each of the first three is followed by a slot for every car. */
    SLOT_MOTION = 0,
    SLOT_STATUS = SLOT_MOTION + MAX_CARS,
    SLOT_COCKPIT = SLOT_STATUS + MAX_CARS,
    SLOT_EFFECTS = SLOT_COCKPIT + MAX_CARS,
    SLOT_STREETS = SLOT_EFFECTS + EFFECT_SLOTS,
    SLOT_PROPS = SLOT_STREETS + STREET_SLOTS, /* plus the entity's index */
    MAX_PROPS = MAX_SLOTS - SLOT_PROPS,
};

/* Good until the world's next flush. */
typedef struct {
    Race *race;
    Entity entity;
    Pose *pose;
    Body *body;
    Vehicle *vehicle;
    Racer *racer;
    Controls *controls;
    Kart *kart; /* NULL in a car */
} CarParts;

CarParts car_parts(Race *race, int number);

/* A cockpit's values are this much finer than those that others see. */
#define COCKPIT_FINENESS 16.0f

/* The parts of a car that need no race. */
void carry_body(Carrier *carrier, BodyMotion *motion, float fineness);
void carry_engine(Carrier *carrier, Vehicle *vehicle, int top_gear, float fineness);
void carry_car_workings(Carrier *carrier, Vehicle *vehicle);
void carry_damage(Carrier *carrier, Damage *damage);

/* How it moves and looks, as others see it. `motion` stands in for its own pose and velocities. */
void carry_motion(Carrier *carrier, const CarParts *car, BodyMotion *motion);
/* Its progress and its damage, which change slowly. */
void carry_status(Carrier *carrier, const CarParts *car);
/* All that its driver's screen needs to run it on from here. `knock_tick` is when it last met
 * anything, or was moved by anything but its own controls. */
void carry_cockpit(Carrier *carrier, const CarParts *car, BodyMotion *motion, int32_t *knock_tick);

/* Anything but a car. */
typedef struct {
    const EntityType *type;
    int32_t generation;
    BodyMotion motion;
    Vec3 up;
    int32_t phase;      /* of a hazard */
    int32_t phase_tick; /* when that began, or when a pick-up is ready again */
} PropState;

PropState prop_state_of(const Sim *sim, const Table *table, int row);
void carry_prop(Carrier *carrier, PropState *prop);
/* One past the index of the last entity that the track's props are given. */
int race_laid_props_end(const Race *race);

typedef struct {
    int32_t tick;
    EffectSource source;
} TimedEffect;

void carry_effect(Carrier *carrier, TimedEffect *effect);
/* As it is to be played, late, when whatever set it off has moved on. */
EffectSource timed_effect_at(const TimedEffect *effect, int tick);

/* The last few effects. {0} has none. */
typedef struct {
    TimedEffect items[EFFECT_SLOTS];
    unsigned count; /* ever added */
} RecentEffects;

void recent_effects_add(RecentEffects *recent, const TimedEffect *effect);
/* A server's: adds it unless it only echoes one just before, as a scrape does every tick. */
void recent_effects_note(RecentEffects *recent, const TimedEffect *effect);
/* Puts those added since `*published` in the slots from `first_slot` on. */
void recent_effects_publish(RecentEffects *recent, unsigned *published, Ledger *ledger,
                            int first_slot);
/* A client's: whether its own prediction has already shown what the server now reports. */
bool recent_effects_foresaw(const RecentEffects *foreseen, const TimedEffect *effect);

/* Whether the car's body met a wall, a prop or another car in the last physics step. */
bool vehicle_was_knocked(const Sim *sim, Entity car);
