/* A street race's start: its route and rivals, and the choice of racing for money or for the board.
 */
#include "common/text.h"
#include "game/app/city/shops/shop.h"
#include "game/sim/city/career/career.h"
#include "game/view/ui/icons.h"

typedef struct {
    Shop shop;
    TrackEntry route;
    const Board *board; /* NULL if the track is not ranked */
    const Car *car;     /* for the ranked attempt */
    int best_ms;
} RaceStart;

static const Board *trial_board(const Assets *assets, const Track *track) {
    AssetList boards = assets_of_kind(assets, &BOARD_KIND);
    const Board *found = NULL;
    for (int i = 0; i < boards.count; i++) {
        const Board *board = (const Board *)boards.items[i];
        if (board->track.target == track && (!found || board->mode == MODE_TRIAL))
            found = board;
    }
    return found;
}

/* The model that the player came in, unless the board does not take it. */
static const Car *car_for_board(const App *app, const Shop *shop, const Board *board) {
    const City *city = counter_city(&shop->counter);
    const Vehicle *vehicle =
        world_state(city->sim.world, city->players[CAREER_PLAYER].car, VEHICLE);
    if (vehicle && board_admits(board, vehicle_car(vehicle)))
        return vehicle_car(vehicle);
    const Car *usual = career_rules(app->data->assets)->car.target;
    return board->cars.count && !board_admits(board, usual) ? board->cars.items[0].target : usual;
}

static bool open_start(App *app, void *state, const void *counter, Error *err) {
    RaceStart *start = state;
    if (!shop_open(app, state, counter, err))
        return false;
    const StreetRace *race = shop_career(&start->shop)->start;
    if (!race)
        return error_set(err, "stop at the race's start");
    const Track *track = race->track.target;
    start->route = (TrackEntry){track, course_in_town(track, app->venue.town)};
    start->board = trial_board(app->data->assets, track);
    if (!start->board)
        return true;
    start->car = car_for_board(app, &start->shop, start->board);
    AUTO(records_free) SavedRaces records = records_list(app->data->assets);
    const SavedRace *best = records_best_on(&records, start->board, NULL);
    start->best_ms = best ? best->time_ms : 0;
    return true;
}

static void close_start(App *app, void *state) {
    course_free(&((RaceStart *)state)->route.outline);
    shop_close(app, state);
}

static void draw_route(App *app, const RaceStart *start, const StreetRace *race, Box box) {
    Ui *ui = &app->ui;
    box = ui_panel(ui, box);
    for (int i = race->rivals.count; i--;) {
        const Rival *rival = &race->rivals.items[i];
        const Car *car = rival->car.target;
        Box line = cut_bottom(&box, 32);
        Color paint = street_race_rival_color(counter_city(&start->shop.counter), race, i);
        car_icon_draw(ui->canvas, app->data->assets, car, paint, cut_left(&line, 76));
        ui_pair(ui, line, UI_BODY, rival->name, UI_MUTED, car->title);
    }
    ui_label(ui, cut_bottom(&box, 26), UI_HEADING, "Rivals");
    AUTO_FREE char *facts = track_facts(app, &start->route);
    ui_label(ui, cut_top(&box, 26), UI_BODY, "%d lap%s of %s", race->laps,
             race->laps > 1 ? "s" : "", facts);
    draw_track_map(ui, box_inset(box, 16, 12), start->route.outline, CREAM);
}

/* Gives whether it was chosen. */
static bool offer_race(App *app, const Shop *shop, Box *side) {
    Ui *ui = &app->ui;
    const CareerStatus *career = shop_career(shop);
    const StreetRace *race = career->start;
    bool barred = career->start_bar.text[0];
    AUTO_FREE char *detail = text_format("stakes from %s", money_text(race->stake).text);
    bool chosen = ui_button_as(ui, cut_row(side),
                               (UiButton){"Race for money", detail, !barred, .disabled = barred});
    int wins = career_wins(counter_city(&shop->counter), race->asset.name);
    AUTO_FREE char *record =
        wins ? text_format("You have won here %d time%s.", wins, wins > 1 ? "s" : "")
             : text_format("A first win here also pays %s.", money_text(race->prize).text);
    AUTO_FREE char *text =
        text_format("The rivals drive here, everyone bids, and the winner takes the pot. %s",
                    wins || race->prize ? record : "");
    if (barred)
        ui_status(ui, side, UI_BAD, career->start_bar.text);
    ui_paragraph(ui, side, UI_NOTE, text);
    cut_top(side, 2 * UI_GAP);
    return chosen;
}

static bool offer_ranked(App *app, const RaceStart *start, Box *side) {
    Ui *ui = &app->ui;
    if (!start->board)
        return false;
    bool chosen = ui_button_as(ui, cut_row(side), (UiButton){"Ranked attempt", start->car->title});
    ui_paragraph(ui, side, UI_NOTE,
                 "Against the clock, on closed roads and in a standard car. It costs nothing, and "
                 "has records like any circuit.");
    draw_time(ui, cut_top(side, 28), medal_for(start->board, start->best_ms), "Your best",
              start->best_ms, AMBER);
    return chosen;
}

static void show_start(App *app, void *state) {
    RaceStart *start = state;
    const Shop *shop = &start->shop;
    const StreetRace *race = shop_career(shop)->start;
    Box area = ui_page(&app->ui, race->title), side = cut_left(&area, area.width * 0.45f);
    cut_left(&area, UI_GAP);
    shop_draw_money(app, shop);
    draw_route(app, start, race, area);
    bool for_money = offer_race(app, shop, &side), ranked = offer_ranked(app, start, &side);
    if (for_money)
        shop_ask(shop, REQUEST_ENTER_RACE, race->asset.name, 0);
    if (for_money || ranked || ui_back(&app->ui, "Leave"))
        app_pop(app);
    if (ranked) {
        RaceWish wish = board_wish(start->board, start->car);
        counter_leave_for_race(&shop->counter, &wish);
    }
}

const ScreenType RACE_START_SCREEN = {"race_start", sizeof(RaceStart), open_start,
                                      .show = show_start, .close = close_start};
