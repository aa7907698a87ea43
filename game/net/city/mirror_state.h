/* What the parts of a CityMirror share. Transforms hold only what is shown: each thing's `truth`,
 * plus what is left of past corrections. */
#pragma once

#include "game/net/city/city_mirror.h"
#include "game/net/city/city_records.h"
#include "game/net/client/reckoning.h"
#include "game/net/race/mirror_props.h"

typedef struct {
    Entity entity; /* {0} while it is out of sight */
    CarNews news;
    Reckoning reckoning;
    Pose truth;
    Smoothing smoothing;
    bool settled; /* at rest, with nothing left to show */
} MirroredCar;

/* The Person of the same number in the crowd is what is shown. */
typedef struct {
    PersonNews news;
    int32_t clips[LAYER_COUNT]; /* that have been started */
    int car;                    /* that they are shown in, or in the doorway of */
    Pose truth;
    Smoothing smoothing;
} MirroredPerson;

typedef struct {
    Record word; /* the server's last */
    SelfNews news;
    Moves moves;       /* as the news says, once its car or person has come too */
    Entity simulated;  /* the car that has a body of its own */
    BodyMotion motion; /* of that */
    Walker walker, last_walker;
    uint8_t keys;
    int knock_tick; /* the last, here or on the server */
    int autopilot_ticks, stuck_ticks;
} MirroredSelf;

struct CityMirror {
    CityMirrorDef def;
    City *city;
    const EntityType *car_type;
    MirroredCar cars[SHARED_CARS];
    MirroredPerson people[SHARED_PEOPLE];
    MirroredProps props;
    Displaced displaced;
    MirroredSelf self;
    bool arrived;

    CityStanding standing;
    RosterEntry roster[MAX_SEATS];
    int32_t event_serials[EVENTS_A_SEAT], effect_ticks[EFFECT_SLOTS];
    RecentEffects foreseen; /* played here already, so the server's word on them is no news */
    CitySnapshot snapshot;
    bool snapshot_taken;

    /* From a rewind until it has caught up. */
    int word_tick;
    struct {
        int tick, word_tick;
        Moves moves;
        Vec3 position;
        Vehicle vehicle;
    } before;
};

static inline Entity mirrored_car(const CityMirror *mirror, int number) {
    return number == NO_NUMBER ? (Entity){0} : mirror->cars[number].entity;
}

/* NULL while they are out of sight. */
static inline Person *mirrored_person(const CityMirror *mirror, int number) {
    Person *person = number == NO_NUMBER ? NULL : &mirror->city->crowd->people[number];
    return person && person->entity.generation ? person : NULL;
}

/* Of each pair, the first hides what a frame from the server has changed, and the second moves what
 * is seen on by a tick. */

/* mirror_cars.c */
void mirror_take_car(CityMirror *mirror, int number, const Record *record);
/* Gives bodies to those that the player could touch, where they are thought to be. */
void mirror_stand_in_cars(CityMirror *mirror, Vec3 near);
void mirror_correct_cars(CityMirror *mirror);
void mirror_show_cars(CityMirror *mirror);
/* After the animators have run. */
void mirror_dim_light_bars(const CityMirror *mirror);

/* mirror_people.c */
void mirror_take_person(CityMirror *mirror, int number, const Record *record);
void mirror_correct_people(CityMirror *mirror);
void mirror_show_people(CityMirror *mirror);

/* mirror_self.c: a MirrorType's, for the player's own feet or car. */
void mirror_rewind_self(CityMirror *mirror);
void mirror_predict_self(CityMirror *mirror, const CityControls *controls);
void mirror_self_caught_up(CityMirror *mirror);
CityInput mirror_autopilot(CityMirror *mirror);
