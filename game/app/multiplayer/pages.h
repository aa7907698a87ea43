/* The Multiplayer screen's three pages. Which one shows follows from the visit. */
#pragma once

#include "game/app/menus/choices.h"
#include "game/app/multiplayer/visit.h"
#include "game/net/mode.h"

/* servers_page.c */

typedef struct {
    char address[ADDRESS_BYTES], port[8];
    int32_t for_others;
} ServersPage;

void servers_page_show(ServersPage *page, Visit *visit);

/* games_page.c */

typedef struct {
    enum { ASKING_NOTHING, ASKING_NEW_GAME, ASKING_PASSWORD, ASKING_TO_STOP } asking;
    GameRequest request;
    UiScroll scroll;
} GamesPage;

void games_page_show(GamesPage *page, Visit *visit);

/* room_page.c */

typedef struct {
    GameSettings edited; /* shown in place of the server's, until that has caught up */
    double edited_s;
    Choice told;
    bool chose, readied, shown_before;
    Choices choices;
    const GameMode *filled_for;
} RoomPage;

void room_page_show(RoomPage *page, Visit *visit);
void room_page_clear(RoomPage *page);

/* game_choices.c */

const char *mode_title(const char *name);
/* Whether it is a place that people drop into, and not a race. */
bool mode_is_open(const char *name);
/* Its name where this copy of the game lacks it. */
const char *place_title(const Assets *assets, const GameSettings *settings);
/* Each takes one row, and returns whether it changed the settings. */
bool choose_mode(Visit *visit, Box row, GameSettings *settings);
bool choose_place(Visit *visit, Box row, GameSettings *settings);
