/* The people, cars and props that play a troupe's roles for one player, and questions about them.
 */
#pragma once

#include "game/sim/city/people/people.h"
#include "game/sim/city/scripts/script.h"
#include "game/sim/city/traffic/town_car.h"

typedef struct {
    City *city;
    const Troupe *troupe;
    int player;
    Keeper keeper; /* of the cars that it makes */
    bool retry;    /* the player has failed at this before */
    Entity members[MAX_ROLES];
    bool lent[MAX_ROLES]; /* by whoever started the script, who gets them back */
} Cast;

/* Before the world is sealed: room for the troupe's props. */
void troupe_reserve(const Troupe *troupe, City *city);

/* Brings on every role that has an `at`. Any that there is no room for stays absent. */
void cast_gather(Cast *cast);
void cast_lend(Cast *cast, const char *name, Entity member);
/* At `pose`, or beside it if a car is in the way. With a car in `seat`, a person starts there. */
bool cast_bring_on(Cast *cast, int role, Pose pose, CarSeat seat);
/* People stroll off, cars are left where they stand, and props go. */
void cast_dismiss(Cast *cast, int role);
void cast_dismiss_all(Cast *cast);

/* {0} for a place, a voice, or a role that is absent. */
Entity cast_member(const Cast *cast, const char *name);
/* As subtitles show it. */
const char *cast_title(const Cast *cast, const char *name);
/* Where a role or a place is. False if the role is absent. */
bool cast_locate(const Cast *cast, const char *spot, Vec3 offset, Pose *out);
/* The same for a place, with no cast. */
bool town_locate(const Town *town, const char *spot, Pose *out);

/* 0 as new, 1 wrecked; 0 too for what is not a car. */
float car_harm(const City *city, Entity car);
float mover_speed_mps(const City *city, Entity mover);

/* True of an empty list. A `chance` draws from the city's generator. */
bool conditions_hold(const Cast *cast, const Conditions *conditions);
