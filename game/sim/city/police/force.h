/* What the police's own files share. */
#pragma once

#include "game/sim/city/police/law.h"
#include "game/sim/city/police/police.h"
#include "game/sim/city/scripts/run.h"
#include "game/sim/city/traffic/errand.h"

/* Twice the chasers, since those who are leaving keep their places for a while. */
enum { MAX_UNITS = 2 * MAX_CHASERS, LOOK_TICKS = TICKS_PER_SECOND / 10 };

typedef enum {
    DUTY_NONE,
    DUTY_CHASE,
    DUTY_SEARCH,  /* where the player was last seen, and then about the streets */
    DUTY_ON_FOOT, /* the officer runs after the player */
    DUTY_RETURN,  /* to the car */
    DUTY_ARREST,  /* the script has them */
    DUTY_LEAVE,
} Duty;

/* A car and its officer. */
typedef struct {
    Duty duty;
    int since_tick;
    Entity car, officer;
    Entity quarry; /* that the car was last sent after */
    ChaseSlot slot;
} Unit;

/* One player's case. */
typedef struct {
    float stars;
    bool lenient;
    int offended_tick, counts_from_tick[OFFENCE_COUNT];
    int speeding_ticks;

    bool seen;
    int known_until_tick; /* the chasers are led to the player until then */
    int radio_until_tick; /* and no escape begins until then */
    Vec3 last_seen, last_known;
    float escape, cornered;
    Unit units[MAX_UNITS];

    bool arrested;
    Run arrest;
} Case;

struct Police {
    const Law *law;
    Case cases[MAX_PLAYERS];
};

static inline int ticks_of(float seconds) {
    return (int)(seconds * TICKS_PER_SECOND);
}

/* How the player is pursued now. */
const Pursuit *case_pursuit(const City *city, int player);
/* Sets the stars, and tells of it if their whole number changes. */
void case_set_stars(City *city, int player, float stars);

/* offences.c */
/* Whether any police within that distance have a clear line to the player. */
bool police_see(const City *city, int player, float sight_m);
void offences_watch(City *city, int player);

/* units.c: all but the last are for every LOOK_TICKS. */
void patrols_keep_up(City *city, int player);
void units_command(City *city, int player);
/* The unit that has the player cornered, or whose officer has caught up with them; else NULL. */
Unit *unit_upon(City *city, int player);
bool unit_has_siren_on(const Unit *unit);
void unit_assign(City *city, int player, Unit *unit, Duty duty);
/* At once, wherever they are. */
void unit_disband(City *city, Unit *unit);
