/* A league in which random things happen, both to a database and to a plain list of runs. */
#pragma once

#include "db/db.h"

enum { PLAYERS = 14, TRACKS = 2, CARS = 2, VERSIONS = 2, MAX_RUNS = 1000, PRODUCT = 1 };

typedef struct {
    int64_t id, time_ms, received_ms;
    int player, track, rules, car, tuning;
    bool bot, verified, hidden, deleted;
} LeagueRun;

typedef struct {
    uint64_t seed;
    int64_t now_ms;
    int64_t accounts[PLAYERS];
    bool banned[PLAYERS];
    int rules[TRACKS];                  /* the current ones */
    int tuning[TRACKS][VERSIONS][CARS]; /* what is eligible on each board */
    int64_t reference_ms[TRACKS];
    LeagueRun runs[MAX_RUNS];
    int run_count;
} League;

extern const char *const TRACK_NAMES[TRACKS],
    *const CAR_NAMES[CARS], *const VERSION_NAMES[VERSIONS], *const PLAYER_NAMES[PLAYERS];

/* Both take the League as their context. */
DbChange league_start, league_step;
