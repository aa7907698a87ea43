#include "game/app/multiplayer/shared_results.h"

#include <sys/param.h>

#include "common/text.h"
#include "game/app/menus/words.h"
#include "game/app/multiplayer/chat.h"
#include "game/app/race/field_table.h"
#include "game/app/race/results_card.h"
#include "game/sim/race/lap_time.h"
#include "game/view/hud/order.h"
#include "game/view/ui/look.h"

#define CARD_ROOM 162.0f
#define TABLE_WIDTH 600.0f

static int placings_so_far(const SharedRace *race, const Snapshot *snapshot,
                           Placing placings[MAX_CARS]) {
    int order[MAX_CARS];
    running_order(snapshot, order);
    for (int place = 0; place < snapshot->car_count; place++) {
        const Racer *racer = &snapshot->cars[order[place]].racer;
        placings[place] = (Placing){place + 1, racer->number, racer->finished ? racer->gate_ms : 0,
                                    racer->best_lap_ms, .bot = !race->lineup.people[racer->number]};
    }
    return snapshot->car_count;
}

/* A race ends when its people have finished, so the others are left on some lap. */
static HudText time_text(const Placing *placing, const Placing *winner, bool over, int lap) {
    HudText text = {"racing"};
    if (placing->time_ms && placing != winner)
        return difference_text(placing->time_ms - winner->time_ms);
    if (placing->time_ms)
        text_store(text.text, sizeof text.text, lap_time_text(placing->time_ms).text);
    else if (over)
        snprintf(text.text, sizeof text.text, "on lap %d", lap);
    return text;
}

static void draw_table(const SharedRace *race, const Snapshot *snapshot, Box area,
                       const Placing *placings, int count) {
    App *app = race->visit->app;
    bool over = race->visit->lobby->results_json != NULL;
    char names[MAX_CARS][ENTRANT_NAME_BYTES + 8];
    FieldTable table = {app->data->assets,
                        {"Best lap", "Time"},
                        count,
                        .heading = over ? "Final results" : "So far"};
    for (int place = 0; place < count; place++) {
        const Placing *placing = &placings[place];
        FieldRow *row = &table.rows[place];
        snprintf(names[place], sizeof names[place], "%s%s", race->lineup.names[placing->seat],
                 placing->bot ? " (AI)" : "");
        *row = (FieldRow){placing->seat != race->admission.seat, .name = names[place]};
        int lap = 1;
        for (int i = 0; i < snapshot->car_count; i++) {
            if (snapshot->cars[i].racer.number != placing->seat)
                continue;
            row->car = snapshot->cars[i].car;
            row->paint = snapshot->cars[i].color;
            lap += snapshot->cars[i].racer.gates_passed / race->lineup.setup.track->gates;
        }
        text_store(row->cells[0].text, sizeof(HudText), lap_time_text(placing->best_lap_ms).text);
        row->cells[1] = time_text(placing, placings, over, MIN(lap, race->lineup.setup.laps));
    }
    field_table_draw(&app->ui, area, &table);
}

static void draw_headline(const SharedRace *race, Box card, const Placing *placings, int count) {
    Ui *ui = &race->visit->app->ui;
    const Lobby *lobby = race->visit->lobby;
    const Placing *own = NULL;
    for (int place = 0; place < count; place++)
        own = placings[place].seat == race->admission.seat ? &placings[place] : own;
    Box line = cut_top(&card, 70);
    if (own)
        results_card_place(ui, line, own->position,
                           own->time_ms ? lap_time_text(own->time_ms).text : "Did not finish");
    else
        ui_label(ui, line, hud_figures(32, AMBER, ALIGN_LEFT), "%s won",
                 race->lineup.names[placings->seat]);
    ui_label(ui, cut_top(&card, 24), UI_NOTE, "%s",
             !lobby->results_json               ? "Others are still racing."
             : own && race->visit->ticket_given ? "The server is posting this to your page."
                                                : "The race is over.");
}

bool shared_results_show(SharedRace *race, const Snapshot *snapshot) {
    Visit *visit = race->visit;
    Ui *ui = &visit->app->ui;
    const RaceSetup *setup = &race->lineup.setup;
    Placing so_far[MAX_CARS] = {0};
    const Placing *placings = so_far;
    int count = placings_so_far(race, snapshot, so_far);
    if (visit->lobby->results_json) {
        placings = visit->lobby->results.standings.items;
        count = visit->lobby->results.standings.count;
    }
    Box area = ui_frame(ui), side = cut_left(&area, RESULTS_CARD_WIDTH);
    AUTO_FREE char *what =
        text_format("%s online  \u00b7  %s", race_mode_title(setup->mode), visit->lobby->game.name);
    Box card = results_card_begin(ui, &side, setup->track->title, what, CARD_ROOM);
    bool leaves = ui_button_as(ui, cut_bottom(&card, UI_ROW),
                               (UiButton){"Back to the room", .primary = true});
    draw_headline(race, card, placings, count);
    draw_table(race, snapshot, cut_right(&area, minf(area.width, TABLE_WIDTH)), placings, count);
    chat_show_field(visit, cut_bottom(&side, UI_ROW));
    chat_draw_lines(ui, side, visit->lobby, 0, true);
    return ui_back(ui, "Back to the room") || leaves;
}
