/* What each player hears: one subtitled line at a time, in person or on the phone. */
#pragma once

#include "game/sim/city/events.h"

typedef enum { PHONE_AWAY, PHONE_RINGING, PHONE_AT_EAR } PhoneState;

/* All that the HUD needs, too. */
typedef struct {
    char speaker[NAME_BYTES], text[EVENT_TEXT_BYTES]; /* "" in silence */
    int ticks_left;
    int lines; /* how many have been begun */
    Entity mouth;
    bool overheard; /* it gives way to whatever is said to the player */
    PhoneState phone;
    char caller[NAME_BYTES];
    int phone_ticks; /* of ringing, or of silence since; a silent call ends by itself */
} Talk;

bool talk_is_silent(const City *city, int player);
/* Replaces the present line. `mouth` is the person who is seen to speak, if there is one. */
void talk_say(City *city, int player, const char *speaker, Entity mouth, const char *text);
/* The phone rings, unless that caller is on it already, and is then answered. */
void talk_ring(City *city, int player, const char *caller);
/* Ends the line and the call. */
void talk_hush(City *city, int player);

/* Once a tick, before any script. KEY_SKIP ends a line. */
void talk_update(City *city, int player);
