/* Plays a scenario's steps as player 0. It only looks at the city: all that it does is a CityInput.
 */
#pragma once

#include "game/sim/city/scenario/getaway.h"
#include "game/sim/city/scenario/scenario.h"
#include "game/sim/city/traffic/errand.h"

typedef struct {
    Chauffeur *chauffeur;
    Errand errand; /* that the chauffeur has; ERRAND_NONE when it must be given afresh */
    Entity car;    /* that it has picked, to get into or to ram */
    const Place *refuge;
    Weaver weaver;   /* has the wheel in place of the chauffeur once its ticks have begun */
    Streets streets; /* of its getaway */
    Vec3 spot;       /* near which its car has stayed */
    int spot_ticks;  /* for this long, while it had somewhere to go */
    int ticks;       /* in this step */
} Bot;

void bot_open(Bot *bot, const Town *town);
void bot_close(Bot *bot);
/* For a new step, or a new city. */
void bot_start_afresh(Bot *bot);

/* Once between every two ticks. Sets `finished` when a step that has an end of its own is at it. */
CityInput bot_play(Bot *bot, const City *city, const Step *step, bool *finished);
