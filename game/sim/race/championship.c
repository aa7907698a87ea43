#include "game/sim/race/championship.h"

#include <string.h>

#include "common/fields/json.h"
#include "common/text.h"

enum { MAX_POINTS = 1000 };

#define ROUND_FIELDS_ON(tracks)                                                                    \
    FIELD(Round, track, FIELD_REF, "Where", .required = true, .kind = (tracks)),                   \
        FIELD(Round, laps, FIELD_INT, "How far", 1, MAX_LAPS, .fallback = {3})

static const Field ROUND_FIELDS[] = {ROUND_FIELDS_ON("tracks"), {0}};
static const Field KART_ROUND_FIELDS[] = {ROUND_FIELDS_ON("kart_tracks"), {0}};
static const Schema KART_ROUND_SCHEMA = {"kart round", sizeof(Round), KART_ROUND_FIELDS};
static const Schema ROUND_SCHEMA = {"round", sizeof(Round), ROUND_FIELDS};

static bool check_championship(const void *value, Error *err) {
    const Championship *championship = value;
    for (int place = 1; place < championship->points.count; place++)
        if (championship->points.items[place] > championship->points.items[place - 1])
            return error_set(err, "points[%d] is more than the place before it gets", place);
    return true;
}

#define SERIES_FIELDS(round_schema)                                                                \
    FIELD_AS("name", Championship, title, FIELD_TEXT, "As players see it", .required = true),      \
        FIELD(Championship, about, FIELD_TEXT, "A line under the name"),                           \
        FIELD(Championship, rounds, FIELD_LIST, "The races, in order", 1, MAX_ROUNDS,              \
              .required = true, .item = ITEM_STRUCT(Round, round_schema)),                         \
        FIELD(Championship, cars, FIELD_INT, "The size of the field, the player included", 2,      \
              MAX_CARS, .fallback = {8}),                                                          \
        FIELD(Championship, points, FIELD_LIST,                                                    \
              "For each place from first; later places get none", 1, MAX_CARS, .required = true,   \
              .item = ITEM(int32_t, FIELD_INT, .max = MAX_POINTS)),                                \
        FIELD(Championship, fastest_lap_points, FIELD_INT, "For each round's fastest lap", 0,      \
              MAX_POINTS)

static const Field CHAMPIONSHIP_FIELDS[] = {SERIES_FIELDS(ROUND_SCHEMA), {0}};
static const Schema CHAMPIONSHIP_SCHEMA = {"championship", sizeof(Championship),
                                           CHAMPIONSHIP_FIELDS, "A series of races for points.",
                                           check_championship};

const AssetKind CHAMPIONSHIP_KIND = {"championships", &CHAMPIONSHIP_SCHEMA};

static const Field KART_CUP_FIELDS[] = {SERIES_FIELDS(KART_ROUND_SCHEMA), {0}};
static const Schema KART_CUP_SCHEMA = {"kart cup", sizeof(Championship), KART_CUP_FIELDS,
                                       "A series of kart races for points.", check_championship};

const AssetKind KART_CUP_KIND = {"kart_cups", &KART_CUP_SCHEMA};

Season season_start(const Assets *assets, const Championship *championship, const Car *car,
                    AiLevel ai, int seed) {
    Mode mode = championship->asset.kind == &KART_CUP_KIND ? MODE_KART : MODE_RACE;
    Season season = {.mode = mode, .ai = ai, .seed = seed, .car_count = championship->cars};
    text_store(season.championship, NAME_BYTES, championship->asset.name);
    RaceSetup field = {.mode = mode, .seed = seed, .car_count = championship->cars, .cars = {car}};
    setup_draw_rivals(assets, &field);
    for (int number = 0; number < season.car_count; number++)
        text_store(season.cars[number], NAME_BYTES, field.cars[number]->asset.name);
    return season;
}

const Championship *season_championship(const Season *season, const Assets *assets, Error *err) {
    return assets_require(assets, championship_kind(season->mode), season->championship, err);
}

bool season_is_over(const Season *season, const Championship *championship) {
    return season->rounds_done >= championship->rounds.count;
}

bool season_setup(const Season *season, const Assets *assets, RaceSetup *setup, Error *err) {
    const Championship *championship = season_championship(season, assets, err);
    if (!championship)
        return false;
    if (season_is_over(season, championship))
        return error_set(err, "every round of \"%s\" has been raced", championship->title);
    const Round *round = &championship->rounds.items[season->rounds_done];
    *setup = (RaceSetup){.track = round->track.target,
                         .mode = season->mode,
                         .laps = round->laps,
                         .seed = (season->seed + season->rounds_done) % MAX_SEED,
                         .car_count = season->car_count,
                         .ai = season->ai};
    for (int number = 0; number < season->car_count; number++)
        if (!(setup->cars[number] =
                  setup_find_car(assets, setup->mode, season->cars[number], number)))
            return error_set(err, "the season needs the car \"%s\", which is no longer there",
                             season->cars[number]);
    return kart_build_parse(assets, season->kart.text, false, &setup->karts[0], err);
}

void season_record(Season *season, const Championship *championship, const Race *race) {
    if (season_is_over(season, championship))
        return;
    RoundResult *result = &season->results[season->rounds_done++];
    *result = (RoundResult){0};
    const Racer *player = race_racer(race, 0), *fastest = NULL;
    for (int number = 0; number < season->car_count; number++) {
        const Racer *racer = race_racer(race, number);
        if (racer == player && !player->finished) {
            result->position[number] = season->car_count;
            continue;
        }
        int position = racer->position - (!player->finished && racer->position > player->position);
        result->position[number] = position;
        if (position <= championship->points.count)
            result->points[number] = championship->points.items[position - 1];
        if (racer->best_lap_ms && (!fastest || racer->best_lap_ms < fastest->best_lap_ms))
            fastest = racer;
    }
    if (fastest)
        result->points[fastest->number] += championship->fastest_lap_points;
}

static int finishes_in(const Season *season, int number, int position) {
    int count = 0;
    for (int round = 0; round < season->rounds_done; round++)
        count += season->results[round].position[number] == position;
    return count;
}

static bool ranks_above(const Season *season, const SeasonStanding *a, const SeasonStanding *b) {
    if (a->points != b->points)
        return a->points > b->points;
    for (int position = 1; position <= season->car_count; position++) {
        int more =
            finishes_in(season, a->number, position) - finishes_in(season, b->number, position);
        if (more)
            return more > 0;
    }
    if (season->rounds_done == 0)
        return false;
    const int32_t *latest = season->results[season->rounds_done - 1].position;
    return latest[a->number] < latest[b->number];
}

void season_standings(const Season *season, SeasonStanding rows[MAX_CARS]) {
    for (int number = 0; number < season->car_count; number++) {
        SeasonStanding row = {number};
        for (int round = 0; round < season->rounds_done; round++)
            row.points += season->results[round].points[number];
        int place = number;
        for (; place > 0 && ranks_above(season, &row, &rows[place - 1]); place--)
            rows[place] = rows[place - 1];
        rows[place] = row;
    }
}

/* A season as it is stored, with lists that are only as long as they need be. */
typedef struct {
    LIST(int32_t) positions, points;
} StoredRound;

typedef char StoredName[NAME_BYTES];

typedef struct {
    int32_t version, ai, seed;
    bool karts;
    KartBuildText kart;
    char championship[NAME_BYTES];
    LIST(StoredName) cars;
    LIST(StoredRound) rounds;
} StoredSeason;

static const Field STORED_ROUND_FIELDS[] = {
    FIELD(StoredRound, positions, FIELD_LIST, .min = 2, .max = MAX_CARS, .required = true,
          .item = ITEM(int32_t, FIELD_INT, .min = 1, .max = MAX_CARS)),
    FIELD(StoredRound, points, FIELD_LIST, .min = 2, .max = MAX_CARS, .required = true,
          .item = ITEM(int32_t, FIELD_INT, .max = 2 * MAX_POINTS)),
    {0},
};
static const Schema STORED_ROUND_SCHEMA = {"round", sizeof(StoredRound), STORED_ROUND_FIELDS};

static bool check_stored(const void *value, Error *err) {
    const StoredSeason *stored = value;
    for (int i = 0; i < stored->rounds.count; i++)
        if (stored->rounds.items[i].positions.count != stored->cars.count ||
            stored->rounds.items[i].points.count != stored->cars.count)
            return error_set(err, "rounds[%d] does not have a result for each car", i);
    return true;
}

static const Field STORED_FIELDS[] = {
    FIELD(StoredSeason, version, FIELD_INT, .min = 1, .max = SEASON_VERSION, .required = true),
    FIELD(StoredSeason, championship, FIELD_TEXT, .required = true),
    FIELD(StoredSeason, ai, FIELD_ENUM, .required = true, .names = AI_LEVEL_NAMES),
    FIELD(StoredSeason, karts, FIELD_BOOL),
    FIELD(StoredSeason, kart, FIELD_TEXT),
    FIELD(StoredSeason, seed, FIELD_INT, .max = MAX_SEED),
    FIELD(StoredSeason, cars, FIELD_LIST, .min = 2, .max = MAX_CARS, .required = true,
          .item = ITEM(StoredName, FIELD_TEXT, .required = true)),
    FIELD(StoredSeason, rounds, FIELD_LIST, .max = MAX_ROUNDS,
          .item = ITEM_STRUCT(StoredRound, STORED_ROUND_SCHEMA)),
    {0},
};
static const Schema STORED_SCHEMA = {"season", sizeof(StoredSeason), STORED_FIELDS,
                                     .check = check_stored};

json_t *season_to_json(const Season *season) {
    Season copy = *season;
    StoredRound rounds[MAX_ROUNDS];
    for (int i = 0; i < copy.rounds_done; i++)
        rounds[i] = (StoredRound){{copy.results[i].position, copy.car_count},
                                  {copy.results[i].points, copy.car_count}};
    StoredSeason stored = {SEASON_VERSION,
                           (int32_t)copy.ai,
                           copy.seed,
                           copy.mode == MODE_KART,
                           copy.kart,
                           .cars = {copy.cars, copy.car_count},
                           .rounds = {rounds, copy.rounds_done}};
    text_store(stored.championship, NAME_BYTES, copy.championship);
    return fields_to_json(&STORED_SCHEMA, &stored, false);
}

bool season_from_json(const json_t *json, Season *season, Error *err) {
    json_int_t version = json_integer_value(json_object_get(json, "version"));
    if (version > SEASON_VERSION)
        return error_set(err, "the season has version %lld, and this program reads up to %d",
                         (long long)version, SEASON_VERSION);
    AUTO(arena_free) Arena arena = {0};
    StoredSeason stored;
    if (!fields_from_json(&STORED_SCHEMA, json, &stored,
                          &(JsonLoader){&arena, .allow_unknown_keys = true}, err))
        return false;
    *season = (Season){.mode = stored.karts ? MODE_KART : MODE_RACE,
                       .kart = stored.kart,
                       .ai = stored.ai,
                       .seed = stored.seed,
                       .car_count = stored.cars.count,
                       .rounds_done = stored.rounds.count};
    text_store(season->championship, NAME_BYTES, stored.championship);
    memcpy(season->cars, stored.cars.items, stored.cars.count * sizeof(StoredName));
    size_t size = stored.cars.count * sizeof(int32_t);
    for (int i = 0; i < stored.rounds.count; i++) {
        memcpy(season->results[i].position, stored.rounds.items[i].positions.items, size);
        memcpy(season->results[i].points, stored.rounds.items[i].points.items, size);
    }
    return true;
}
