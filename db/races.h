/* Online races. A game server that the operator trusts reports them, and each result is tied to an
 * account by a ticket that its player handed to that server. They count on no board. */
#pragma once

#include <jansson.h>

#include "common/hash.h"
#include "db/db.h"

enum { RACE_MAX_RESULTS = 64 };

typedef struct {
    const char *ticket, *car;
    int64_t place;
    int64_t time_ms, best_lap_ms; /* 0 for none */
    bool bot;
} RaceResult;

typedef struct {
    int64_t product, server_token, now_ms;
    const char *name, *track, *mode;
    int64_t laps, entrants;
    Sha256 hash; /* of all that the server sent */
    RaceResult results[RACE_MAX_RESULTS];
    int result_count;
} RaceReport;

typedef struct {
    enum { RACE_NEW, RACE_REPEATED, RACE_NAME_TAKEN, RACE_SERVER_REVOKED } kind;
    int64_t race; /* for the first two */
} RaceReceipt;

/* Uses up the tickets. A result whose ticket is no good is left out, and the rest are kept. */
RaceReceipt db_race_record(DbConnection *connection, const RaceReport *report);

/* What became of each result, in the report's order: [{recorded, player} or {recorded, reason}]. */
json_t *db_race_outcomes(DbConnection *connection, int64_t race);

/* {race, track, title, mode, laps, entrants, server, received_ms, results: [{player, place, car,
 * car_title, time_ms, best_lap_ms, bot}]}, without banned players; or NULL. */
json_t *db_race(DbConnection *connection, int64_t product, int64_t race);

/* Newest first, each with the keys of the race and of the account's result. -1 is no limit. */
json_t *db_races_of(DbConnection *connection, int64_t account, int64_t limit, int64_t offset);
