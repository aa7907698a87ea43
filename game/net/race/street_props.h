/* A town's lamps, bins and the like. Both ends stream them for themselves, so the server says only
 * which have left their places. Those that still exist are then sent as any other prop is. */
#pragma once

#include "game/net/wire/ledger.h"
#include "game/sim/town/prop_stream.h"

enum { STREET_SLOTS = 64, WORDS_A_STREET_SLOT = 32 };

/* A bit for each of the town's props. {0} has all in their places. */
typedef struct {
    uint32_t words[STREET_SLOTS * WORDS_A_STREET_SLOT];
} Displaced;

/* `standing` gets a true at the index of each entity that is in its place. */
void street_props_publish(PropStream *stream, const World *world, bool standing[MAX_SLOTS],
                          Ledger *ledger, int first_slot);

void street_props_take(Displaced *displaced, int index, const Record *record);
/* Takes away what is displaced, puts back what no longer is, and keeps the rest from being pushed.
 * What a car would knock over is solid only `for_walking`, when the physics is not stepped. */
void street_props_mirror(const Displaced *displaced, PropStream *stream, World *world,
                         bool for_walking);
