/* Puts a race in a ledger, and says who wants what of it. */
#pragma once

#include "game/net/mode.h"
#include "game/net/race/records.h"

typedef struct {
    Vec3 position;
    int seen_tick;
    bool laid; /* with the track, so that every client has it unless it is told otherwise */
} PropSighting;

/* {race} is ready for publisher_begin. */
typedef struct {
    Race *race;
    int32_t knock_ticks[MAX_CARS];
    Snapshot events; /* of one tick */
    RecentEffects effects;
    unsigned effects_published;
    GROWING(PropSighting) props;
    bool standing[MAX_SLOTS]; /* by entity: a town's prop in its place, which is not sent */
} Publisher;

void publisher_begin(Publisher *publisher, Ledger *ledger);
void publisher_free(Publisher *publisher);
void publisher_note_tick(Publisher *publisher);
void publisher_publish(Publisher *publisher, Ledger *ledger);
float publisher_interest(const Publisher *publisher, Viewer viewer, int slot);
