/* The ranked races, and finding the one that fits what a player asks for. */
#pragma once

#include "game/sim/race/setup.h"

typedef struct {
    Asset asset;
    Ref track;
    int32_t mode, laps, seed, ai, reference_ms;
    LIST(Ref) rivals, cars;
} Board;

extern const AssetKind BOARD_KIND, KART_BOARD_KIND;

typedef struct {
    char text[2 * NAME_BYTES];
} BoardName;

/* Such as "bay/trial/1". */
BoardName board_name(const Board *board);
RaceSetup board_setup(const Board *board, const Car *player);
bool board_admits(const Board *board, const Car *car);
/* The board that this race counts for, or NULL if it is unranked. */
const Board *board_of(const Assets *assets, const RaceSetup *setup);

/* A race as someone asks for it. What is left zero comes from a board that fits the rest. */
typedef struct {
    const Track *track;
    const Car *car;
    Mode mode;
    int laps, car_count;
    int seed; /* negative if not given */
    int ai;   /* an AiLevel; negative if not given */
    KartBuild kart;
} RaceWish;

RaceWish board_wish(const Board *board, const Car *player);
RaceSetup setup_from_wish(const Assets *assets, const RaceWish *wish);
