/* Street races: rivals drive to the start, everyone bids, and the winner takes the pot. */
#pragma once

#include "game/sim/city/career/rules.h"
#include "game/sim/city/traffic/errand.h"

/* A race goes through these in order. At the start, REQUEST_ENTER_RACE calls the rivals. While
 * bidding, the player answers with REQUEST_BID or REQUEST_LEAVE_RACE. EVENT_RACE_WON or
 * EVENT_RACE_LOST ends it. */
typedef enum {
    STREET_RACE_NONE,
    STREET_RACE_GATHERING,
    STREET_RACE_BIDDING,
    STREET_RACE_COUNTDOWN,
    STREET_RACE_RUNNING,
    STREET_RACE_OVER, /* the result is shown until REQUEST_LEAVE_RACE, or for a while */
} StreetRacePhase;

/* Opens that race whatever the hour and progress, and lends a player who is short the stake. It
 * lasts until this is called with NULL, and is not saved. */
void street_race_invite(City *city, const StreetRace *race);
/* Where the player's car must stop to enter. */
Pose street_race_start(const City *city, const StreetRace *race);
StreetRacePhase street_race_phase(const City *city);
/* The paint of the car that the race's rival of that index comes in. */
Color street_race_rival_color(const City *city, const StreetRace *race, int rival);

/* The next request of a player who wants to run that race for the least stake: REQUEST_NONE
 * unless they stand at its start, or it is their turn to bid. NULL is whichever race starts there.
 */
CityRequest street_race_next_request(const City *city, const StreetRace *race);
/* From the countdown on: what a driver does who races for the player. */
Errand street_race_errand(const City *city);

/* Why a race cannot be entered, for the player to read. Empty if it can. */
typedef struct {
    char text[HINT_BYTES];
} RaceBar;

/* By the hour and the player's progress alone. */
RaceBar street_race_closed(const City *city, const StreetRace *race);
