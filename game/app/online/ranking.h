/* One of the server's ranked lists as a table, a page at a time. */
#pragma once

#include "game/app/shell/app.h"

enum { RANKING_MAX_COLUMNS = 6, RANKING_CELL_BYTES = 200 };

typedef char RankingCell[RANKING_CELL_BYTES];

typedef struct {
    const char *path; /* with its filters */
    const char *key;  /* of the rows in the answer */
    /* The first two are the rank and the player. */
    const UiColumn *columns;
    /* Fills in the cells after those. */
    void (*describe)(const json_t *row, RankingCell *cells);
    const char *empty_title, *empty_text;
    /* Shown under the note that there is no connection. Optional. */
    void (*show_offline)(App *app, void *context, Box area);
    void *context;
} RankingDef;

/* {0} has asked for nothing yet. */
typedef struct {
    char *path;
    int page_size;
    int64_t offset;
    bool around_me;
    Task *task;
    json_t *page; /* the last that came, which stays in view while the next one loads */
    bool failed, unreachable;
    Error error;
} Ranking;

/* Returns the row that the player chose, if any. It lasts until the next call. */
const json_t *ranking_show(App *app, Ranking *ranking, const RankingDef *def, Box area);
/* Asks again for the page in view. */
void ranking_refresh(App *app, Ranking *ranking);
void ranking_close(App *app, Ranking *ranking);
