/* What a shared city's ledger holds, and in which slots. Cars, people and props are known by
 * numbers of the server's choosing. A number is used again, so each also has a `birth`. */
#pragma once

#include "game/net/race/records.h"
#include "game/sim/city/people/crowd.h"
#include "game/sim/city/status.h"

enum {
    EVENTS_A_SEAT = 8,
    SHARED_CARS = 640,
    SHARED_PEOPLE = 464,
    SHARED_PROPS = 256,
    NO_NUMBER = -1,

    /* Each of the first five is followed by the slots of every seat. */
    CITY_SLOT_SELF = 0,
    CITY_SLOT_STANDING = CITY_SLOT_SELF + MAX_SEATS,
    CITY_SLOT_TALK = CITY_SLOT_STANDING + MAX_SEATS,
    CITY_SLOT_ROSTER = CITY_SLOT_TALK + MAX_SEATS,
    CITY_SLOT_EVENTS = CITY_SLOT_ROSTER + MAX_SEATS,
    CITY_SLOT_EFFECTS = CITY_SLOT_EVENTS + MAX_SEATS * EVENTS_A_SEAT,
    CITY_SLOT_STREETS = CITY_SLOT_EFFECTS + EFFECT_SLOTS,
    CITY_SLOT_CARS = CITY_SLOT_STREETS + STREET_SLOTS,
    CITY_SLOT_PEOPLE = CITY_SLOT_CARS + SHARED_CARS,
    CITY_SLOT_PROPS = CITY_SLOT_PEOPLE + SHARED_PEOPLE,
    CITY_SLOT_END = CITY_SLOT_PROPS + SHARED_PROPS,
};

/* As it was before `tick`. It is told again only when going on from it would mislead. */
typedef struct {
    int32_t tick;
    BodyMotion body;
    float rpm, throttle, steer_rad, skid;
    int32_t gear;
    bool airborne;
} CarMotion;

typedef struct {
    CarMotion motion;
    bool braking, nitro_burning, siren, light_bar_off;
    float doors_rad[2];
    Damage damage;
    int32_t birth, livery;
    int32_t driver_whim; /* of one who is nobody in particular; otherwise 0 */
    const Car *car;
} CarNews;

void carry_car_news(Carrier *carrier, CarNews *news);

/* Likewise. */
typedef struct {
    int32_t tick;
    Vec3 position, velocity_mps;
    float heading_rad;
    bool airborne;
    float drop_m; /* to the floor */
} PersonMotion;

Pose person_motion_at(const PersonMotion *motion, int tick);

typedef struct {
    PersonMotion motion;
    int32_t stance, clips[LAYER_COUNT];
    /* As in a Person. */
    int32_t car, seat;
    float side, inside;
    Vec3 outside;

    int32_t birth, whim;
    bool is_player;
    const Persona *persona;
    const Outfit *outfit;
} PersonNews;

void carry_person_news(Carrier *carrier, PersonNews *news);

/* What a player's own controls move at once. */
typedef enum { MOVES_NOTHING, MOVES_FEET, MOVES_CAR } Moves;

/* It is followed in its record by the walker or the cockpit, as `moves` says. */
typedef struct {
    int32_t moves, person, car;
    bool driving;
    int32_t keys;       /* that were down in the last tick */
    int32_t knock_tick; /* when their car last met anything */
} SelfNews;

void carry_self_news(Carrier *carrier, SelfNews *news);
void carry_walker(Carrier *carrier, Walker *walker);
void carry_town_cockpit(Carrier *carrier, Vehicle *vehicle, BodyMotion *motion);

/* What else a player's HUD is told. */
typedef struct {
    int32_t day_offset_ticks; /* from the city's tick to its time of day */
    bool autopilot;
    PoliceStatus police;
    Goal goal, waypoint;
} CityStanding;

void carry_standing(Carrier *carrier, CityStanding *standing);
/* Its timers go as ticks of the city's, which stand still; `tick` is the present one. */
void carry_talk(Carrier *carrier, Talk *talk, int tick);

typedef struct {
    int32_t serial; /* from 1 */
    CityEvent event;
} NumberedEvent;

void carry_event(Carrier *carrier, NumberedEvent *numbered);

/* What everyone knows of a player, however far off. */
typedef struct {
    Vec3 position;
    int32_t person;
    bool away;
    char name[NET_NAME_BYTES]; /* empty for a free seat */
} RosterEntry;

void carry_roster_entry(Carrier *carrier, RosterEntry *entry);
