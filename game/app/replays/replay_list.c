#include "game/app/replays/replay_screen.h"

#include <time.h>

#include "common/text.h"
#include "common/unused.h"
#include "game/app/records.h"
#include "game/app/shell/app.h"
#include "game/sim/race/lap_time.h"

typedef struct {
    const Assets *assets; /* that `races` points into */
    SavedRaces races;
    UiScroll scroll;
} ReplayList;

static const UiColumn COLUMNS[] = {
    {"Track", 3},   {"Car", 2.4f}, {"Race", 2.6f}, {"Time", 1.7f, ALIGN_RIGHT}, {"Saved as", 3.4f},
    {"When", 2.8f}, {0},
};

static void close_list(UNUSED App *app, void *state) {
    records_free(&((ReplayList *)state)->races);
}

static char *race_text(const SavedRace *race) {
    const RaceSetup *setup = &race->setup;
    if (!setup->track)
        return text_copy("");
    const char *plural = setup->laps > 1 ? "s" : "";
    return setup->car_count > 1
               ? text_format("%d %s, %d lap%s", setup->car_count,
                             setup->mode == MODE_KART ? "karts" : "cars", setup->laps, plural)
               : text_format("Trial, %d lap%s", setup->laps, plural);
}

static char *standing_text(const SavedRace *race) {
    static const char *const KINDS[] = {
        [SAVED_BEST] = "Personal best", [SAVED_LAST] = "Last race", [SAVED_KEPT] = "Kept"};
    bool outdated_best = race->saved_as == SAVED_BEST && !race->current;
    return text_format("%s%s%s", outdated_best ? "Former best" : KINDS[race->saved_as],
                       race->bot ? ", by AI" : "", race->current ? "" : ", other rules");
}

static bool show_row(Ui *ui, Box *area, const SavedRace *race) {
    const RaceSetup *setup = &race->setup;
    AUTO_FREE char *what = race_text(race);
    AUTO_FREE char *standing = standing_text(race);
    char when[32] = "";
    struct tm local;
    if (localtime_r(&(time_t){race->saved_unix_s}, &local))
        strftime(when, sizeof when, "%Y-%m-%d %H:%M", &local);
    return ui_table_row(ui, area, COLUMNS,
                        NAMES(setup->track ? setup->track->title : race->track_name,
                              setup->track ? setup->cars[0]->title : race->car_name, what,
                              lap_time_text(race->time_ms).text, standing, when),
                        saved_race_is_best(race));
}

static void show_table(App *app, ReplayList *list, Box area) {
    Ui *ui = &app->ui;
    const SavedRace *chosen = NULL;
    ui_table_head(ui, &area, COLUMNS);
    Box rows = ui_scroll_begin(ui, &list->scroll, area);
    for (size_t i = 0; i < list->races.count; i++)
        if (show_row(ui, &rows, &list->races.items[i]))
            chosen = &list->races.items[i];
    ui_scroll_end(ui, &list->scroll, rows);
    ui_hint(ui, "Enter", "A", "Watch");
    if (chosen)
        app_push(app, &REPLAY_SCREEN, &(ReplayRequest){chosen->path});
}

static void show(App *app, void *state) {
    ReplayList *list = state;
    if (list->assets != app->data->assets) {
        records_free(&list->races);
        list->races = records_list(list->assets = app->data->assets);
    }
    Box area = ui_page(&app->ui, "Replays");
    if (list->races.count > 0)
        show_table(app, list, area);
    else
        ui_state(&app->ui, area, STATE_EMPTY, "No replays yet",
                 "Your last race and each personal best are saved here as you finish them.");
    if (ui_back(&app->ui, "Back"))
        app_pop(app);
}

const ScreenType REPLAY_LIST_SCREEN = {"replays", sizeof(ReplayList), .show = show,
                                       .close = close_list};
