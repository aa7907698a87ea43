/* How a menu that is open over the player's own city deals with it: a shop, a depot, a race's bids.
 * The city stands still meanwhile, and may be read freely. */
#pragma once

#include "game/app/shell/screen.h"
#include "game/sim/city/status.h"
#include "game/sim/race/board.h"

typedef struct Visit Visit;

/* The argument of such a screen, which copies it. */
typedef struct {
    Visit *visit;
    const Place *place; /* NULL if it was opened anywhere else */
} Counter;

const City *counter_city(const Counter *counter);
const CityStatus *counter_status(const Counter *counter);
/* Steps the city by a tick with this request. Its notices become toasts. */
void counter_ask(const Counter *counter, CityRequest request);
/* Sets this game's save aside, and begins a new one. */
void counter_start_over(const Counter *counter);
/* Saves, runs that race in a fresh world, and then comes back to the city. Pop the menu first. */
void counter_leave_for_race(const Counter *counter, const RaceWish *wish);

/* What the use key does where the player is (offers.c). */
typedef struct {
    char text[EVENT_TEXT_BYTES]; /* empty for nothing */
    const ScreenType *screen;    /* opened with a Counter; if NULL, the request is made */
    const Place *place;
    CityRequest request;
    bool at_once; /* with no key */
} Offer;

Offer offer_here(const Town *town, const CityStatus *status);
/* For the pause menu: how to give up the job in hand. NULL if there is none. */
const char *offer_way_out(const CareerStatus *career, CityRequest *request);
