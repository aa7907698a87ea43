#include "game/sim/race/board.h"

#include <stdio.h>
#include <string.h>

enum { DEFAULT_RACE_CARS = 8, DEFAULT_RACE_LAPS = 3 };

static bool check_board(const void *value, Error *err) {
    const Board *board = value;
    if (board->mode == MODE_KART)
        return error_set(err, "a board for karts belongs in kart_boards");
    return (board->mode == MODE_RACE) == (board->rivals.count > 0) ||
           error_set(err, "a race needs rivals, and a trial has none");
}

#define BOARD_FIELDS(tracks, drivers)                                                              \
    FIELD(Board, track, FIELD_REF, "Where", .required = true, .kind = (tracks)),                   \
        FIELD(Board, laps, FIELD_INT, "How far", 1, MAX_LAPS, .fallback = {1}),                    \
        FIELD(Board, seed, FIELD_INT, "For everything random in the race", 0, MAX_SEED),           \
        FIELD(Board, rivals, FIELD_LIST, "Their cars, from the front of the grid", 0,              \
              MAX_CARS - 1, .item = ITEM(Ref, FIELD_REF, .required = true, .kind = (drivers))),    \
        FIELD(Board, ai, FIELD_ENUM, "How well the rivals drive", .fallback = {AI_USUAL},          \
              .names = AI_LEVEL_NAMES),                                                            \
        FIELD(Board, cars, FIELD_LIST, "Those that the player may use; with none, all of ours", 0, \
              256, .item = ITEM(Ref, FIELD_REF, .required = true, .kind = (drivers))),             \
        FIELD(Board, reference_ms, FIELD_INT, "The time that is worth 1,000 points", 1000,         \
              3600000, .required = true)

static const Field CAR_BOARD_FIELDS[] = {
    FIELD(Board, mode, FIELD_ENUM, "Alone, or against rivals", .names = MODE_NAMES),
    BOARD_FIELDS("tracks", "cardata"),
    {0},
};
static const Schema BOARD_SCHEMA = {
    "board", sizeof(Board), CAR_BOARD_FIELDS,
    "A ranked race. Every other race is unranked. Only the game's own data has boards.",
    check_board};

const AssetKind BOARD_KIND = {"boards", &BOARD_SCHEMA, .shipped_only = true};

static bool check_kart_board(const void *value, Error *err) {
    return ((const Board *)value)->mode == MODE_KART || error_set(err, "mode must be \"kart\"");
}

static const Field KART_BOARD_FIELDS[] = {
    FIELD(Board, mode, FIELD_ENUM, "Always kart", .fallback = {MODE_KART}, .names = MODE_NAMES),
    BOARD_FIELDS("kart_tracks", "characters"),
    {0},
};
static const Schema KART_BOARD_SCHEMA = {
    "kart board", sizeof(Board), KART_BOARD_FIELDS,
    "A ranked kart race. Rivals drive their own karts, and the player any of our parts.",
    check_kart_board};

const AssetKind KART_BOARD_KIND = {"kart_boards", &KART_BOARD_SCHEMA, .shipped_only = true};

BoardName board_name(const Board *board) {
    BoardName name;
    snprintf(name.text, sizeof name.text, "%s/%s/%d", board->track.name, MODE_NAMES[board->mode],
             board->laps);
    return name;
}

RaceSetup board_setup(const Board *board, const Car *player) {
    RaceSetup setup = {board->track.target,     board->mode, board->laps, board->seed,
                       1 + board->rivals.count, {player},    board->ai};
    for (int i = 0; i < board->rivals.count; i++)
        setup.cars[1 + i] = board->rivals.items[i].target;
    return setup;
}

bool board_admits(const Board *board, const Car *car) {
    for (int i = 0; i < board->cars.count; i++)
        if (board->cars.items[i].target == car)
            return true;
    return board->cars.count == 0 && car->asset.shipped;
}

static bool same_race(const RaceSetup *a, const RaceSetup *b) {
    bool same = a->track == b->track && a->mode == b->mode && a->laps == b->laps &&
                a->seed == b->seed && a->car_count == b->car_count &&
                (a->car_count == 1 || a->ai == b->ai);
    for (int i = 0; same && i < a->car_count; i++)
        same = a->cars[i] == b->cars[i] &&
               (i == 0 || memcmp(&a->karts[i], &b->karts[i], sizeof(KartBuild)) == 0);
    return same;
}

const Board *board_of(const Assets *assets, const RaceSetup *setup) {
    AssetList boards = assets_of_kind(assets, mode_kinds(setup->mode).board);
    for (int i = 0; i < boards.count && kart_build_is_shipped(&setup->karts[0]); i++) {
        const Board *board = (const Board *)boards.items[i];
        RaceSetup ranked = board_setup(board, setup->cars[0]);
        if (board_admits(board, setup->cars[0]) && same_race(setup, &ranked))
            return board;
    }
    return NULL;
}

RaceWish board_wish(const Board *board, const Car *player) {
    return (RaceWish){board->track.target,     player,      board->mode, board->laps,
                      1 + board->rivals.count, board->seed, board->ai};
}

static bool grants(const Board *board, const RaceWish *wish) {
    return board->track.target == wish->track && board->mode == (int32_t)wish->mode &&
           (wish->laps == 0 || wish->laps == board->laps) &&
           (wish->car_count == 0 || wish->car_count == 1 + board->rivals.count) &&
           (wish->seed < 0 || wish->seed == board->seed) &&
           (board->mode == MODE_TRIAL ||
            ((wish->ai < 0 || wish->ai == board->ai) && board_admits(board, wish->car)));
}

static RaceSetup field_for(const Assets *assets, const RaceWish *wish) {
    AssetList boards = assets_of_kind(assets, mode_kinds(wish->mode).board);
    for (int i = 0; i < boards.count; i++)
        if (grants((const Board *)boards.items[i], wish))
            return board_setup((const Board *)boards.items[i], wish->car);
    bool racing = wish->mode != MODE_TRIAL;
    RaceSetup setup = {
        .track = wish->track,
        .mode = wish->mode,
        .laps = wish->laps ?: (racing ? DEFAULT_RACE_LAPS : 1),
        .seed = wish->seed < 0 ? 0 : wish->seed,
        .car_count = wish->car_count ?: (racing ? DEFAULT_RACE_CARS : 1),
        .cars = {wish->car},
        .ai = wish->ai < 0 ? AI_USUAL : (AiLevel)wish->ai,
    };
    setup_draw_rivals(assets, &setup);
    return setup;
}

RaceSetup setup_from_wish(const Assets *assets, const RaceWish *wish) {
    RaceSetup setup = field_for(assets, wish);
    if (wish->mode == MODE_KART)
        setup.karts[0] = wish->kart;
    return setup;
}
