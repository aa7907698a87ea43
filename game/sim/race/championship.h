/* A series of races for points, and one player's way through it. Nothing here touches a file. */
#pragma once

#include "common/json.h"
#include "game/sim/race/race.h"

enum { MAX_ROUNDS = 24, SEASON_VERSION = 1 };

typedef struct {
    Ref track;
    int32_t laps;
} Round;

typedef struct {
    Asset asset;
    char title[NAME_BYTES], about[160];
    LIST(Round) rounds;
    int32_t cars;
    LIST(int32_t) points; /* by place */
    int32_t fastest_lap_points;
} Championship;

/* A kart cup is a championship on kart tracks. */
extern const AssetKind CHAMPIONSHIP_KIND, KART_CUP_KIND;

static inline const AssetKind *championship_kind(Mode mode) {
    return mode == MODE_KART ? &KART_CUP_KIND : &CHAMPIONSHIP_KIND;
}

typedef struct {
    int32_t position[MAX_CARS]; /* by car number, from 1 */
    int32_t points[MAX_CARS];
} RoundResult;

/* A plain value. It holds names and not pointers, so it outlives any set of assets. */
typedef struct {
    char championship[NAME_BYTES];
    Mode mode;
    AiLevel ai;
    int seed, car_count;
    char cars[MAX_CARS][NAME_BYTES]; /* the player's first */
    KartBuildText kart;              /* the player's parts in a cup; rivals keep their own */
    int rounds_done;
    RoundResult results[MAX_ROUNDS];
} Season;

/* The same rivals, in cars of about the player's pace, drive every round. */
Season season_start(const Assets *assets, const Championship *championship, const Car *car,
                    AiLevel ai, int seed);
/* NULL, with an error, if its file has gone. */
const Championship *season_championship(const Season *season, const Assets *assets, Error *err);
bool season_is_over(const Season *season, const Championship *championship);
/* The next round's race. */
bool season_setup(const Season *season, const Assets *assets, RaceSetup *setup, Error *err);
/* Scores the next round. Rivals still running keep their places; a player who has not finished has
 * retired, and is last with no points. */
void season_record(Season *season, const Championship *championship, const Race *race);

typedef struct {
    int number; /* of the car; see driver_name */
    int points;
} SeasonStanding;

/* Fills car_count rows, best first: by points, then most wins, most second places and so on, and
 * then the latest round. */
void season_standings(const Season *season, SeasonStanding rows[MAX_CARS]);

json_t *season_to_json(const Season *season);
/* Refuses a later version by name. */
bool season_from_json(const json_t *json, Season *season, Error *err);
