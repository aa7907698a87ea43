/* The two screens at which a street race's drivers sit in a row: the bidding and the result. */
#include "common/text.h"
#include "game/app/city/shops/shop.h"
#include "game/sim/race/lap_time.h"
#include "game/view/hud/city_hud.h"
#include "game/view/ui/icons.h"

#define THINKING_S 0.9f
#define SEAT_HEIGHT 54.0f
#define TABLE_WIDTH 720.0f

typedef struct {
    Shop shop;
    float waited_s;  /* for the next rival to speak */
    int raise_steps; /* beyond the first */
} RaceTable;

static void draw_seat(App *app, Box *area, const EntrantStatus *entrant, const char *lead,
                      const char *word, bool lit) {
    Ui *ui = &app->ui;
    Box line = cut_top(area, SEAT_HEIGHT);
    ScreenColor ink = entrant->position && !entrant->out ? CREAM : UI_MUTED;
    canvas_box(ui->canvas, line, UI_LEAN, lit ? faded(TEAL, 0.5f) : PANEL);
    line = box_inset(line, UI_PADDING, 8);
    if (lead)
        ui_label(ui, cut_left(&line, 52), text_in(UI_HEADING, AMBER, ALIGN_LEFT), "%s", lead);
    Box icon = cut_left(&line, 96);
    if (entrant->car)
        car_icon_draw(ui->canvas, app->data->assets, entrant->car, entrant->color, icon);
    ui_pair(ui, line, (TextStyle){FACE_DISPLAY, 22, ink, .prose = true}, entrant->name, ink, word);
}

static Box table_page(App *app, const Shop *shop) {
    Box area = ui_page(&app->ui, shop_career(shop)->race.race->title);
    shop_draw_money(app, shop);
    return box_centered(area, TABLE_WIDTH, area.height);
}

/* For the caller to free. */
static char *bid_words(const Bidding *bidding, int seat) {
    const Bidder *bidder = &bidding->bidders[seat];
    MoneyText bid = money_text(bidder->bid);
    if (seat == bidding->turn)
        return text_copy(seat ? "thinks\u2026" : "your turn");
    switch (bidder->said) {
    case SAID_MATCH:
        return text_format("in for %s", bid.text);
    case SAID_RAISE:
        return text_format("raised to %s", bid.text);
    case SAID_ALL_IN:
        return text_format("will go no higher than %s", bid.text);
    case SAID_FOLD:
        return text_copy("dropped out");
    default:
        return text_copy("");
    }
}

/* Gives the stake that the player bids, or 0. */
static int offer_bids(Ui *ui, RaceTable *table, const Bidding *bidding, Box *area) {
    bool theirs = bidding->turn == 0;
    int room = bidding_most(bidding) - bidding->stake;
    int most_steps = room > 0 ? (room - 1) / bidding->step : 0;
    int stake = 0;
    if (ui_button_as(
            ui, cut_row(area),
            (UiButton){"Match", money_text(bidding->stake).text, theirs, .disabled = !theirs}))
        stake = bidding->stake;
    table->raise_steps = (int)clampf((float)table->raise_steps, 0, (float)most_steps);
    int raised = table->raise_steps == most_steps
                     ? bidding_most(bidding)
                     : bidding->stake + (table->raise_steps + 1) * bidding->step;

    if (ui_button_as(ui, cut_row(area),
                     (UiButton){"Raise", room > 0 ? money_text(raised).text : "no more",
                                .disabled = !theirs || room <= 0}))
        stake = raised;
    table->raise_steps +=
        ui_stepper(ui, cut_row(area), "By how much", money_text(raised - bidding->stake).text);
    return stake;
}

static void show_bidding(App *app, void *state) {
    RaceTable *table = state;
    Shop *shop = &table->shop;
    Ui *ui = &app->ui;
    RaceStatus race = shop_career(shop)->race;
    const Bidding *bidding = &race.bidding;
    Box area = table_page(app, shop);
    ui_pair(ui, cut_top(&area, 44), UI_TITLE,
            bidding->turn == BIDDING_CLOSED ? "The race is on" : "The winner takes", AMBER,
            money_text(bidding_pot(bidding)).text);
    for (int i = 1; i <= bidding->count; i++) {
        int seat = i % bidding->count;
        AUTO_FREE char *words = bid_words(bidding, seat);
        draw_seat(app, &area, &race.entrants[seat], NULL, words, seat == bidding->turn);
    }
    cut_top(&area, UI_GAP);
    int stake = offer_bids(ui, table, bidding, &area);
    bool leave = ui_button_as(ui, cut_row(&area), (UiButton){"Walk away", "it costs nothing"});
    table->waited_s = bidding->turn == 0 ? 0 : table->waited_s + ui->seconds;
    if (leave || ui_back(ui, "Walk away")) {
        shop_ask(shop, REQUEST_LEAVE_RACE, NULL, 0);
    } else if (stake || table->waited_s > THINKING_S) {
        shop_ask(shop, stake ? REQUEST_BID : REQUEST_NONE, NULL, stake);
        table->waited_s = 0;
    }
    if (shop_career(shop)->race.phase != STREET_RACE_BIDDING)
        app_pop(app);
}

const ScreenType BIDDING_SCREEN = {"bidding", sizeof(RaceTable), shop_open, .show = show_bidding};

static void list_order(App *app, const RaceStatus *race, Box *area) {
    for (int position = 1; position <= race->bidding.count; position++)
        for (int i = 0; i < race->bidding.count; i++) {
            const EntrantStatus *entrant = &race->entrants[i];
            if (entrant->position != position)
                continue;
            AUTO_FREE char *place = text_format("%d%s", position, ordinal_suffix(position));
            AUTO_FREE char *words =
                entrant->time_ms ? text_copy(lap_time_text(entrant->time_ms).text)
                : entrant->out
                    ? text_copy("out")
                    : text_format("%s to go", distance_text(entrant->to_go_m,
                                                            app->settings.units == UNITS_IMPERIAL)
                                                  .text);
            draw_seat(app, area, entrant, place, words, i == 0);
        }
}

static void show_result(App *app, void *state) {
    const Shop *shop = state;
    Ui *ui = &app->ui;
    const RaceStatus *race = &shop_career(shop)->race;
    Box area = table_page(app, shop);
    ui_pair(ui, cut_top(&area, 44), UI_TITLE, race->ending, race->won ? TEAL : RED,
            money_text(race->won ? race->winnings : -race->paid_in).text);
    list_order(app, race, &area);
    int prize =
        race->winnings - (bidding_pot(&race->bidding) - race->bidding.stake + race->paid_in);
    if (race->won && prize > 0)
        ui_label(ui, cut_top(&area, 26), UI_BODY, "That includes %s for your first win here.",
                 money_text(prize).text);
    cut_top(&area, UI_GAP);
    bool done = ui_button_as(ui, cut_row(&area), (UiButton){"Drive on", .primary = true});
    if (done || ui_back(ui, "Drive on")) {
        shop_ask(shop, REQUEST_LEAVE_RACE, NULL, 0);
        app_pop(app);
    }
}

const ScreenType RACE_RESULT_SCREEN = {"race_result", sizeof(Shop), shop_open, .show = show_result};
