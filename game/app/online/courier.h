/* Carries the outbox's parcels to their servers, and brings back the verdicts. Both calls block. */
#pragma once

#include "game/app/online/outbox.h"

/* Whether the player, as their files stand now, lets results go to the server that `given` or the
 * settings name. If not, `why` says so. */
bool courier_find_consent(const char *given, Server *server, Account *account, Error *why);

typedef enum {
    TRIP_MADE,    /* the server answered */
    TRIP_FAILED,  /* the parcel's note says why */
    TRIP_NOT_OURS /* someone else is carrying it, or it is gone */
} Trip;

/* Sends a parcel that waits, or asks after one that has been posted. */
Trip courier_carry(Parcel *parcel, const atomic_bool *cancelled);

typedef struct {
    int failed, awaiting_verdict;
} Round;

/* Carries every parcel that is not settled, oldest first. */
Round courier_make_round(const atomic_bool *cancelled);
