#include "game/app/online/bests_table.h"

#include <stdlib.h>

#include "game/app/menus/words.h"
#include "game/app/race/race_screen.h"
#include "game/sim/race/lap_time.h"
#include "game/sim/race/medals.h"
#include "game/view/hud/shapes.h"

static const UiColumn COLUMNS[] = {
    {"Track", 4}, {"Mode", 3}, {"Car", 3}, {"Your best", 2, ALIGN_RIGHT}, {"Medal", 2, ALIGN_RIGHT},
    {0}};

ModeTitle board_mode_title(const Board *board) {
    ModeTitle title = {"Time trial"};
    if (board->mode != MODE_TRIAL || board->laps > 1)
        snprintf(title.text, sizeof title.text, "%s, %d %s", race_mode_title(board->mode),
                 board->laps, board->laps == 1 ? "lap" : "laps");
    return title;
}

static bool is_listed(const SavedRaces *races, const SavedRace *race, const Board *board) {
    if (!saved_race_is_best(race) || !race->board)
        return false;
    return board ? race->board == board : race == records_best_on(races, race->board, NULL);
}

static int by_board_and_time(const void *left, const void *right) {
    const SavedRace *a = left, *b = right;
    return a->board->asset.index - b->board->asset.index ?: a->time_ms - b->time_ms;
}

static void show_best(App *app, const SavedRace *best, Box *area) {
    ModeTitle mode = board_mode_title(best->board);
    LapTimeText time = lap_time_text(best->time_ms);
    RaceWish wish = board_wish(best->board, best->setup.cars[0]);
    wish.kart = best->setup.karts[0];
    if (ui_table_row(&app->ui, area, COLUMNS,
                     NAMES(best->setup.track->title, mode.text, best->setup.cars[0]->title,
                           time.text, medal_title(medal_for(best->board, best->time_ms))),
                     false))
        app_push(app, &RACE_SCREEN, &(RaceRequest){wish});
}

void bests_table_show(App *app, const SavedRaces *races, const Board *board, UiScroll *scroll,
                      Box area) {
    Ui *ui = &app->ui;
    SavedRaces listed = {0};
    for (size_t i = 0; i < races->count; i++)
        if (is_listed(races, &races->items[i], board))
            *GROWING_PUSH(listed) = races->items[i];
    AUTO_FREE SavedRace *bests = listed.items;
    if (!bests) {
        ui_state(ui, area, STATE_EMPTY, "No time of your own yet",
                 "Finish a time trial or a ranked race, and your best is kept here.");
        return;
    }
    qsort(bests, listed.count, sizeof *bests, by_board_and_time);
    ui_table_head(ui, &area, COLUMNS);
    Box rest = ui_scroll_begin(ui, scroll, area);
    for (size_t i = 0; i < listed.count; i++)
        show_best(app, &bests[i], &rest);
    ui_scroll_end(ui, scroll, rest);
}
