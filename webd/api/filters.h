/* From a request's path and query to the thing that it asks about. The JSON routes and the pages
 * share these. Each function that gives false, or an id of 0, has refused the request. */
#pragma once

#include "db/accounts.h"
#include "db/runs.h"
#include "db/standings.h"
#include "webd/http/request.h"

extern const Parameter TRACK, MODE, LAPS, RULES, CAR, CAR_HASH, PERIOD, DATE, AROUND, FRIENDS,
    FRIEND, LIMIT, OFFSET;

#define BOARD_PARAMETERS &MODE, &LAPS, &RULES
#define LADDER_PARAMETERS &CAR, &CAR_HASH, &PERIOD, &DATE
#define WINDOW_PARAMETERS &AROUND, &FRIENDS, &FRIEND, &LIMIT, &OFFSET

extern const char *const PERIOD_NAMES[PERIOD_COUNT];

int64_t filter_board(Request *request, const char *track);
bool filter_ladder(Request *request, int64_t board, LadderDef *out);
/* Sets all of the query but its ladder. A name in `around` that nobody has is no error. */
bool filter_window(Request *request, StandingsQuery *out);

/* A banned player is not found. */
Account filter_player(Request *request, const char *name);
/* The path's ":id". */
RunFacts filter_run(Request *request);
