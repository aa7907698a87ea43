/* A race that several people share: who drives what, and how it ended. The JSON of both goes to
 * every player and into the race's log. */
#pragma once

#include "common/json.h"
#include "game/sim/race/race.h"

enum { ENTRANT_NAME_BYTES = 100 };

typedef struct {
    RaceSetup setup;
    char names[MAX_CARS][ENTRANT_NAME_BYTES];
    bool people[MAX_CARS]; /* the others are AI from the start */
} Lineup;

/* Ours where there is one of that name, so that no player's file changes a shared race. */
const void *lineup_find(const Assets *assets, const AssetKind *kind, const char *name);

json_t *lineup_to_json(const Lineup *lineup);
/* Fails if these assets would give another race than the JSON's writer had. */
bool lineup_from_json(const json_t *json, const Assets *assets, Lineup *lineup, Error *err);

/* The cars in their order, the ticks run and the state's hash. */
json_t *lineup_results(const Lineup *lineup, const Race *race);
