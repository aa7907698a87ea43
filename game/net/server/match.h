/* One game under way, with no socket and no clock of its own: packets of inputs go in, the mode is
 * stepped, and frames come out. */
#pragma once

#include "game/net/mode.h"
#include "game/net/wire/packets.h"

typedef struct Match Match;
typedef struct Attendee Attendee;

/* Takes a game that the mode has prepared. */
Match *match_new(const GameMode *mode, void *game);
void match_free(Match **handle);

typedef struct {
    void (*send)(void *context, const Packet *packet);
    void *context;
} PacketSink;

/* The seat, which may be NO_SEAT, must have nobody in it. */
Attendee *match_admit(Match *match, int seat, PacketSink sink);
void match_dismiss(Match *match, Attendee **handle);
/* Fails on a packet that no honest client sends. */
bool match_receive(Match *match, Attendee *attendee, const uint8_t *bytes, size_t size, Error *err);

/* Until then it sends frames, and stands still. */
void match_start(Match *match);
bool match_is_running(const Match *match);
/* One tick's worth of real time has passed. */
void match_tick(Match *match);

/* Whether that seat's player has been heard from within the last second. */
bool match_seat_is_driven(const Match *match, int seat);
/* For how many ticks it was not, from the start to its finish. */
int match_ticks_undriven(const Match *match, int seat);
