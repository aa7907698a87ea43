/* Results on their way to the server, kept on disk so that they outlast outages and restarts, and
 * what became of the latest ones. Any thread or process may call these. docs/reference/formats.md
 * has the folder's layout. */
#pragma once

#include "game/app/online/account.h"
#include "game/sim/race/setup.h"

typedef enum {
    PARCEL_WAITING, /* to be sent */
    PARCEL_POSTED,  /* and not yet judged */
    PARCEL_VERIFIED,
    PARCEL_REJECTED
} ParcelState;

typedef struct {
    int32_t version, state;
    Id id;
    /* It is only ever sent to this server, as this player. */
    char server[URL_BYTES], player[PLAYER_NAME_BYTES];
    char track[NAME_BYTES], car[NAME_BYTES];
    int32_t time_ms;
    int32_t run, rank; /* 0 if it has none; a run that is not the player's best has no rank */
    char note[512];    /* why it waits, or was rejected */
    char added[32];    /* in UTC, so that it sorts */
} Parcel;

typedef GROWING(Parcel) Parcels;

/* Fills in the rest of a parcel that has its server and player, and stores it with the replay. The
 * same replay again finds the parcel that is there. */
bool outbox_add(Parcel *parcel, const Buffer *replay, Error *err);

/* Newest first. Free its `items`. */
Parcels outbox_list(void);
bool outbox_empty(Error *err);
bool outbox_empty_for(const char *server, const char *player, Error *err);

/* Takes the right to work on a parcel, and reads it afresh. Returns a descriptor whose closing ends
 * that right, or -1 if someone else has it or the parcel is gone. */
int outbox_claim(Parcel *parcel);
/* False if it is gone. */
bool outbox_refresh(Parcel *parcel);
bool outbox_read_replay(const Parcel *parcel, Buffer *replay, Error *err);
/* Does nothing if the outbox has been emptied meanwhile. */
bool outbox_update(const Parcel *parcel, Error *err);

static inline bool parcel_is_settled(const Parcel *parcel) {
    return parcel->state == PARCEL_VERIFIED || parcel->state == PARCEL_REJECTED;
}
