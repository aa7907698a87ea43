/* What the HUD and the shops' screens are told of the career. It points only at assets and at the
 * town. */
#pragma once

#include "game/sim/city/career/bidding.h"
#include "game/sim/city/career/car_record.h"
#include "game/sim/city/career/delivery.h"
#include "game/sim/city/career/street_race.h"

/* The garage has a bay for each. */
enum { MAX_OWNED_CARS = 6, NO_CAR = -1, MAX_STREET_RACES = 48 };

typedef struct {
    const Car *car; /* NULL for an empty bay */
    CarRecord record;
} OwnedCarStatus;

typedef struct {
    const char *name;
    const Car *car;
    Color color;
    int position; /* from 1; 0 for one who is not racing */
    int time_ms;  /* once they have finished */
    bool arrived, out;
    bool fetched; /* was put on the grid, and did not drive there */
    float to_go_m;
} EntrantStatus;

typedef struct {
    StreetRacePhase phase;
    const StreetRace *race;
    EntrantStatus entrants[MAX_BIDDERS]; /* the player first, as in the bidding */
    Bidding bidding;
    int lap, gate, gate_count; /* the first two from 1 */
    int time_ms;               /* negative in the countdown */
    int seconds_to_return;     /* to the car, while the player is out of it; otherwise 0 */
    bool won, slowing;         /* that is for a moment after the end */
    int paid_in, winnings;     /* the player's own part of their stake, and all that a win paid */
    const char *ending;
    float darkness; /* of the picture, from 0 to 1, while rivals are put on the grid */
} RaceStatus;

/* Of a city that has a career. */
RaceStatus street_race_status(const City *city);

typedef struct {
    int amount;
    char reason[NAME_BYTES];
} MoneyChange;

typedef struct {
    bool on; /* this city has a career */
    int money;
    MoneyChange change; /* the last */
    float change_age_s;
    OwnedCarStatus cars[MAX_OWNED_CARS];
    int car_at_hand; /* the one that a workshop would work on, or NO_CAR */

    /* Where the player has stopped; either can be NULL. */
    const Place *place;
    const StreetRace *start;
    RaceBar start_bar; /* why they cannot enter that race */
    DeliveryOrder offers[DEPOT_OFFERS];
    int offer_count;
    const Car *offered_truck;
    bool own_truck; /* that is the player's, at this depot */

    DeliveryOrder delivery; /* its cargo is NULL if none is running */
    int aboard, delivery_pay;
    RaceStatus race;
    RaceBar pin_notes[MAX_STREET_RACES];
} CareerStatus;
