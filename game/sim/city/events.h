/* What happens in the city, for whichever of its parts cares: the police, missions, the HUD, tests.
 * What is told in one tick is heard in the next, so the order of the systems does not matter. */
#pragma once

#include "game/engine/ecs/world.h"

enum { MAX_EVENTS_A_TICK = 128, EVENT_TEXT_BYTES = 160, NO_PLAYER = -1 };

/* Each has a name in events.c, by which data files and reports know it. */
typedef enum {
    EVENT_NOTICE,     /* `text` is for the player to read */
    EVENT_CRASHED,    /* the player's car met the car `subject`; `amount` is the closing speed */
    EVENT_RAMMED,     /* likewise, but hard, and by the player's doing */
    EVENT_BROKE_PROP, /* `name` is its type */
    EVENT_REACHED_WAYPOINT,
    /* Traffic. */
    EVENT_RAN_RED_LIGHT, /* in the car `subject`, at `amount` m/s */
    EVENT_HOOTED,        /* the car `subject` */
    EVENT_ROAD_RAGE,     /* the driver of the car `subject` is after the player */
    EVENT_TAXI_CAME,     /* the cab `subject` waits for the player */
    EVENT_TAXI_ARRIVED,  /* with the player; `amount` is the fare */

    /* People. */
    EVENT_KNOCKED_OVER, /* the player's car bowled over the person `subject`, at `amount` m/s */
    EVENT_TOOK_CAR,     /* the player pulled the driver out of the car `subject` */
    EVENT_GOT_IN,       /* the player sat down in the car `subject`; `amount` is the seat */
    EVENT_GOT_OUT,      /* likewise */
    EVENT_DRESSED,      /* `name` is the outfit, and `amount` what it cost */

    /* Money and cars. */
    EVENT_MONEY,      /* `amount` came or, if negative, went; `text` says why */
    EVENT_BOUGHT_CAR, /* `name` is the car's, here and in the next two */
    EVENT_SOLD_CAR,
    EVENT_WORKED_ON_CAR,
    EVENT_CARGO_SPILLED, /* from the truck `subject`; `amount` pieces are still aboard */
    EVENT_DELIVERED,     /* `amount` pieces, to the place `name` */
    EVENT_DELIVERY_FAILED,
    EVENT_RACE_STARTED, /* `name` is the street race's, here and in the next three */
    EVENT_RACE_GATE,
    EVENT_RACE_WON,  /* `amount` is the pot */
    EVENT_RACE_LOST, /* or left; `text` says how */

    /* The police and the story. */
    EVENT_SAID,          /* `name` says `text` */
    EVENT_PHONE_RANG,    /* `name` is calling */
    EVENT_SCENE,         /* a script has come to the `tell` of that `name` */
    EVENT_CUT,           /* a script has put the player at `at`, with no path in between */
    EVENT_SCRIPT_FAILED, /* `name` is the script or mission, and `text` says why */
    EVENT_OFFENCE,       /* that was seen; `name` is its key, and `amount` its stars */
    EVENT_WANTED,        /* the stars have risen to `amount` */
    EVENT_ESCAPED,
    EVENT_ARRESTED,
    EVENT_RELEASED,
    EVENT_MISSION_STARTED, /* `name` is the mission, here and in the next three */
    EVENT_MISSION_PASSED,
    EVENT_MISSION_FAILED, /* `text` says why */
    EVENT_MISSION_ABANDONED,
    EVENT_OBJECTIVE, /* the stage `name` has begun */

    EVENT_KIND_COUNT,
} CityEventKind;

extern const char *const EVENT_NAMES[];

typedef struct {
    CityEventKind kind;
    int player; /* whom it concerns, or NO_PLAYER */
    Entity subject;
    Vec3 at;
    float amount;
    char name[NAME_BYTES], text[EVENT_TEXT_BYTES];
} CityEvent;

typedef struct {
    CityEvent items[MAX_EVENTS_A_TICK];
    int count;
} CityEvents;

typedef struct City City;

/* Only from a system that runs alone. */
void city_tell(City *city, const CityEvent *event);
void city_notify(City *city, int player, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* The first of the last tick's events of that kind that concerns the player, or NULL. */
const CityEvent *city_heard(const City *city, CityEventKind kind, int player);
