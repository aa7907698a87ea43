/* A board's records, with filters, and the way to race or watch any of them. */
#pragma once

#include "game/app/online/ranking.h"
#include "game/app/records.h"

/* {0} shows the first board. */
typedef struct {
    char board[NAME_BYTES], car[NAME_BYTES]; /* no car means all */
    int32_t period;
    Ranking ranking;
    UiScroll scroll;

    json_t *chosen; /* the record whose dialog is open */
    Task *ghost;
    bool only_watch;
} RecordsTab;

/* `races` are the player's own, for when there is no connection. */
void records_tab_show(App *app, RecordsTab *tab, const SavedRaces *races, Box area);
/* After the page's other widgets. */
void records_tab_show_dialog(App *app, RecordsTab *tab);
void records_tab_close(App *app, RecordsTab *tab);
