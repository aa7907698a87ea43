/* The scoreboard, the records and the player's own bests, as three tabs. */
#include <inttypes.h>

#include "common/unused.h"
#include "game/app/online/bests_table.h"
#include "game/app/online/records_tab.h"
#include "game/app/online/screens.h"

typedef enum { TAB_SCOREBOARD, TAB_RECORDS, TAB_BESTS } Tab;

typedef struct {
    int32_t tab;
    Ranking scoreboard;
    RecordsTab records;
    SavedRaces races;
    const Assets *listed_in; /* what `races` points into; NULL to list them again */
    UiScroll scroll;
} Standings;

static void describe_player(const json_t *row, RankingCell *cells) {
    snprintf(cells[0], sizeof cells[0], "%" PRId64, json_integer_at(row, "boards"));
    snprintf(cells[1], sizeof cells[1], "%" PRId64, json_integer_at(row, "points"));
}

static void show_scoreboard(App *app, Standings *standings, Box area) {
    static const UiColumn COLUMNS[] = {
        {"Rank", 1.2f}, {"Player", 8}, {"Boards", 2, ALIGN_RIGHT}, {"Points", 2, ALIGN_RIGHT}, {0}};
    ui_label(&app->ui, cut_top(&area, 24), UI_NOTE,
             "Each board's best time earns points: 1,000 for its reference time, more for a faster "
             "one.");
    ranking_show(app, &standings->scoreboard,
                 &(RankingDef){"scoreboard", "scoreboard", COLUMNS, describe_player,
                               "Nobody has scored yet",
                               "Make an account, turn sharing on, and finish a time trial."},
                 area);
}

static void show(App *app, void *state) {
    static const char *const TITLES[] = {"Scoreboard", "Records", "My bests", NULL};
    Standings *standings = state;
    Ui *ui = &app->ui;
    if (standings->listed_in != app->data->assets) {
        records_free(&standings->races);
        standings->races = records_list(app->data->assets);
        standings->listed_in = app->data->assets;
    }
    Box area = ui_page(ui, TITLES[standings->tab]);
    ui_tabs(ui, cut_row(&area), &standings->tab, TITLES);
    if (standings->tab == TAB_SCOREBOARD)
        show_scoreboard(app, standings, area);
    else if (standings->tab == TAB_RECORDS)
        records_tab_show(app, &standings->records, &standings->races, area);
    else
        bests_table_show(app, &standings->races, NULL, &standings->scroll, area);
    records_tab_show_dialog(app, &standings->records);
    if (ui_back(ui, "Back"))
        app_pop(app);
}

static bool open_on_records(App *app UNUSED, void *state, const void *argument UNUSED,
                            Error *err UNUSED) {
    ((Standings *)state)->tab = TAB_RECORDS;
    return true;
}

static void resume(App *app, void *state) {
    Standings *standings = state;
    standings->listed_in = NULL;
    ranking_refresh(app, &standings->scoreboard);
    ranking_refresh(app, &standings->records.ranking);
}

static void close_screen(App *app, void *state) {
    Standings *standings = state;
    ranking_close(app, &standings->scoreboard);
    records_tab_close(app, &standings->records);
    records_free(&standings->races);
}

const ScreenType SCOREBOARD_SCREEN = {"scoreboard", sizeof(Standings), .show = show,
                                      .resume = resume, .close = close_screen};
const ScreenType RECORDS_SCREEN = {"records",    sizeof(Standings), open_on_records,
                                   .show = show, .resume = resume,  .close = close_screen};
