/* What a scenario's report says of the street races that were run in it. */
#pragma once

#include "common/json.h"
#include "game/sim/city/career/career_status.h"

typedef struct {
    float first_to_go_m;
    float to_go_m; /* when the entrant last got anywhere */
    int since_ms, longest_ms;
} Headway;

typedef struct {
    json_t *races; /* an array, with an item for each race that has ended */
    StreetRacePhase phase;
    int gathering_ticks;
    Headway headways[MAX_BIDDERS];
} RaceNotes;

/* After each tick. */
void race_notes_take(RaceNotes *notes, const City *city);
void race_notes_print(const json_t *races);
