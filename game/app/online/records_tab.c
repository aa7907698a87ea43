#include "game/app/online/records_tab.h"

#include <inttypes.h>

#include "common/text.h"
#include "game/app/menus/choices.h"
#include "game/app/menus/words.h"
#include "game/app/online/bests_table.h"
#include "game/app/online/screens.h"
#include "game/app/race/race_screen.h"
#include "game/app/replays/replay_screen.h"
#include "game/sim/race/lap_time.h"

static const char *const PERIODS[] = {"all", "month", "week", "day"};

static int board_count(const App *app) {
    return assets_of_kind(app->data->assets, &BOARD_KIND).count +
           assets_of_kind(app->data->assets, &KART_BOARD_KIND).count;
}

/* The cars' boards, then the karts', and round again. */
static const Board *board_at(const App *app, int index) {
    AssetList boards = assets_of_kind(app->data->assets, &BOARD_KIND);
    AssetList kart_boards = assets_of_kind(app->data->assets, &KART_BOARD_KIND);
    int count = boards.count + kart_boards.count;
    index = (index % count + count) % count;
    return (const Board *)(index < boards.count ? boards.items[index]
                                                : kart_boards.items[index - boards.count]);
}

/* At first, the race that Single Player is at. NULL if the game has no boards. */
static const Board *board_shown(const App *app, const RecordsTab *tab) {
    for (int i = 0; i < board_count(app); i++)
        if (text_equal(board_at(app, i)->asset.name, tab->board))
            return board_at(app, i);
    return chosen_board(app, chosen_track(app)) ?: board_count(app) ? board_at(app, 0) : NULL;
}

/* The next board in that direction on another track, in the same mode, or else the reverse. Karts
 * and cars share no track, so a change between them takes whichever comes first. */
static const Board *step_board(const App *app, const Board *board, int step, bool other_track) {
    int from = 0;
    while (board_at(app, from) != board)
        from++;
    for (int i = 1; step && i < board_count(app); i++) {
        const Board *next = board_at(app, from + step * i);
        bool same_track = next->track.target == board->track.target;
        if (other_track ? !same_track && next->mode == board->mode
                        : same_track || next->asset.kind != board->asset.kind)
            return next;
    }
    return board;
}

/* "All cars" lies between the last and the first. */
static void step_car(const App *app, RecordsTab *tab, const Board *board, int step) {
    const AssetKind *kind = mode_kinds(board->mode).car;
    AssetList cars = assets_of_kind(app->data->assets, kind);
    const Car *car = assets_find_shipped(app->data->assets, kind, tab->car);
    int index = car ? car->asset.index - cars.items[0]->index : cars.count;
    do {
        index = (index + step + cars.count + 1) % (cars.count + 1);
        car = index < cars.count ? (const Car *)cars.items[index] : NULL;
    } while (step && car && !(car->asset.shipped && board_admits(board, car)));
    text_store(tab->car, sizeof tab->car, car && board_admits(board, car) ? car->asset.name : "");
}

static const Board *show_filters(App *app, RecordsTab *tab, Box *area) {
    Ui *ui = &app->ui;
    const Board *board = board_shown(app, tab);
    Box upper = cut_row(area), lower = cut_row(area);
    const Track *track = board->track.target;
    board = step_board(app, board, ui_stepper(ui, box_column(upper, 0, 2), "Track", track->title),
                       true);
    ModeTitle mode = board_mode_title(board);
    board =
        step_board(app, board, ui_stepper(ui, box_column(lower, 0, 2), "Mode", mode.text), false);
    bool karts = board->mode == MODE_KART;
    const char *all = karts ? "Everyone" : "All cars";
    const char *car = tab->car[0] ? car_title(app->data->assets, tab->car) : all;
    step_car(app, tab, board, ui_stepper(ui, box_column(upper, 1, 2), car_label(karts), car));
    ui_choice(ui, box_column(lower, 1, 2), "Period", &tab->period,
              NAMES("All time", "This month", "This week", "Today"));
    text_store(tab->board, sizeof tab->board, board->asset.name);
    return board;
}

static int time_of(const json_t *record) {
    int64_t time_ms = json_integer_at(record, "time_ms");
    return time_ms > 0 && time_ms <= INT32_MAX ? (int)time_ms : 0;
}

static void describe(const json_t *record, RankingCell *cells) {
    text_store(cells[0], sizeof cells[0],
               json_text_at(record, "car_title", json_text_at(record, "car", "")));
    text_store(cells[1], sizeof cells[1], lap_time_text(time_of(record)).text);
    text_store(cells[2], sizeof cells[2], "Race \u2192");
}

typedef struct {
    RecordsTab *tab;
    const SavedRaces *races;
    const Board *board;
} OwnBests;

static void show_own_bests(App *app, void *context, Box area) {
    const OwnBests *own = context;
    bests_table_show(app, own->races, own->board, &own->tab->scroll, area);
}

void records_tab_show(App *app, RecordsTab *tab, const SavedRaces *races, Box area) {
    static const UiColumn COLUMNS[] = {{"Rank", 1.2f},
                                       {"Player", 5},
                                       {"Car", 3},
                                       {"Time", 2, ALIGN_RIGHT},
                                       {"Ghost", 2, ALIGN_RIGHT},
                                       {0}};
    if (!board_shown(app, tab)) {
        ui_state(&app->ui, area, STATE_EMPTY, "No boards", "This game's data ranks no races.");
        return;
    }
    const Board *board = show_filters(app, tab, &area);
    AUTO(buffer_free) Buffer path = {0};
    buffer_printf(&path, "records?laps=%d", board->laps);
    api_add_parameter(&path, "track", board->track.name);
    api_add_parameter(&path, "mode", MODE_NAMES[board->mode]);
    api_add_parameter(&path, "period", PERIODS[tab->period]);
    if (tab->car[0])
        api_add_parameter(&path, "car", tab->car);
    RankingDef def = {
        path.data,
        "records",
        COLUMNS,
        describe,
        "No record yet",
        "Nobody has a verified time that fits these filters. Yours could be the first.",
        show_own_bests,
        &(OwnBests){tab, races, board}};
    const json_t *chosen = ranking_show(app, &tab->ranking, &def, area);
    if (chosen && !tab->chosen)
        tab->chosen = json_deep_copy(chosen);
}

static void close_dialog(App *app, RecordsTab *tab) {
    task_discard(&app->online.bin, &tab->ghost);
    json_decref(STEAL(tab->chosen));
}

/* In the record's own car and parts, so that the two laps can be compared. */
static bool meet_ghost(App *app, const RecordsTab *tab, const Fetched *fetched, Error *err) {
    const Assets *assets = app->data->assets;
    GhostOwner owner = {json_text_at(tab->chosen, "player", ""),
                        json_text_at(tab->chosen, "car", ""), time_of(tab->chosen),
                        json_is_true(json_object_get(tab->chosen, "bot"))};
    AUTO(ghost_lap_free) GhostLap lap = {0};
    if (!fetched->succeeded)
        return error_set(err, "%s", fetched->answer.error.message);
    if (!ghost_lap_from_json(fetched->answer.json, &owner, &lap, err))
        return false;
    const Board *board = board_shown(app, tab);
    const Car *car = assets_find_shipped(assets, mode_kinds(board->mode).car, owner.car);
    if (!car)
        return error_set(err, "this version of the game has no car called %s", owner.car);
    RaceSetup setup = board_setup(board, car);
    RaceWish wish = board_wish(board, car);
    ghost_lap_car(&lap, assets, &setup, &wish.kart);
    if (tab->only_watch)
        app_push(app, &REPLAY_SCREEN, &(ReplayRequest){.ghost = &lap, .setup = setup});
    else
        app_push(app, &RACE_SCREEN, &(RaceRequest){wish, &lap});
    return true;
}

void records_tab_show_dialog(App *app, RecordsTab *tab) {
    Ui *ui = &app->ui;
    if (!tab->chosen)
        return;
    AUTO_FREE char *text =
        text_format("%s by %s%s", lap_time_text(time_of(tab->chosen)).text,
                    json_text_at(tab->chosen, "player", ""),
                    json_is_true(json_object_get(tab->chosen, "bot")) ? ", driven by AI" : "");
    text_make_printable(text);
    Box room = ui_dialog_begin(ui, "Physics-verified record", text, UI_ROW);
    const char *detail = tab->ghost ? "fetching\u2026" : NULL;
    bool race = ui_button_as(ui, box_column(room, 0, 2),
                             (UiButton){"Race this ghost", tab->only_watch ? NULL : detail, true});
    bool watch = ui_button_as(ui, box_column(room, 1, 2),
                              (UiButton){"Watch it", tab->only_watch ? detail : NULL});
    if (race || watch) {
        AUTO_FREE char *path =
            text_format("runs/%" PRId64 "/ghost", json_integer_at(tab->chosen, "run"));
        online_fetch(&app->online, &tab->ghost, path);
        tab->only_watch = watch;
    }
    bool left = ui_dialog_end(ui, NAMES("Back")) != DIALOG_OPEN;
    const Fetched *fetched = left ? NULL : online_fetched(&app->online, tab->ghost);
    Error err;
    if (fetched && !meet_ghost(app, tab, fetched, &err))
        ui_toast(ui, UI_BAD, "No ghost: %s", err.message);
    if (left || fetched)
        close_dialog(app, tab);
}

void records_tab_close(App *app, RecordsTab *tab) {
    close_dialog(app, tab);
    ranking_close(app, &tab->ranking);
}
