#include "game/app/race/score_sheet.h"

#include "game/app/race/field_table.h"
#include "game/sim/race/lap_time.h"
#include "game/view/hud/order.h"
#include "game/view/ui/look.h"

enum { SECTORS = 3, MOST_LAPS_LISTED = 8 };

#define LINE_HEIGHT 30.0f

static HudText finish_text(const Racer *racer, const Racer *winner) {
    HudText text = {"racing"};
    if (racer == winner)
        snprintf(text.text, sizeof text.text, "%s", lap_time_text(racer->gate_ms).text);
    else if (racer->finished)
        text = difference_text(racer->gate_ms - winner->gate_ms);
    return text;
}

static void draw_field(Ui *ui, Box area, const RaceMenu *menu) {
    const Snapshot *snapshot = menu->snapshot;
    int numbers[MAX_CARS];
    running_order(snapshot, numbers);
    FieldTable table = {menu->game->stage.assets,
                        {"Best lap", "Time"},
                        snapshot->car_count,
                        menu->game->options->autopilot};
    for (int place = 0; place < snapshot->car_count; place++) {
        const CarStatus *car = &snapshot->cars[numbers[place]];
        FieldRow *row = &table.rows[place];
        *row = (FieldRow){numbers[place], car->car, car->color};
        snprintf(row->cells[0].text, sizeof(HudText), "%s",
                 lap_time_text(car->racer.best_lap_ms).text);
        row->cells[1] = finish_text(&car->racer, &snapshot->cars[numbers[0]].racer);
    }
    field_table_draw(ui, area, &table);
}

static int stretch_ms(const ReplayHeader *run, int from_gate, int to_gate) {
    return run->splits_ms.items[to_gate - 1] -
           (from_gate ? run->splits_ms.items[from_gate - 1] : 0);
}

static void draw_stretch(Ui *ui, Box line, const Game *game, int from_gate, int to_gate) {
    int time_ms = stretch_ms(&game->replay.header, from_gate, to_gate);
    if (game->best.header.time_ms > 0)
        hud_difference(ui->canvas, box_inset(cut_right(&line, 104), 0, 3),
                       time_ms - stretch_ms(&game->best.header, from_gate, to_gate));
    ui_label(ui, line, hud_figures(19, CREAM, ALIGN_RIGHT), "%s", lap_time_text(time_ms).text);
}

/* A single lap is shown in sectors, and a longer run by its last laps. */
static void draw_stretches(Ui *ui, Box *area, const Game *game) {
    int gates = game->stage.setup.track->gates, laps = game->stage.setup.laps;
    int count = laps > 1 ? laps : gates < SECTORS ? gates : SECTORS;
    int first = count > MOST_LAPS_LISTED ? count - MOST_LAPS_LISTED : 0;
    Box panel = cut_top(area, 58 + LINE_HEIGHT * (float)(count - first));
    canvas_box(ui->canvas, panel, 0, HUD_PLATE);
    panel = box_inset(panel, 20, 12);
    ui_label(ui, cut_top(&panel, 24), UI_HEADING, laps > 1 ? "Laps" : "Sectors");
    for (int i = first; i < count; i++) {
        Box line = {panel.x, panel.y + LINE_HEIGHT * (float)(i - first), panel.width, LINE_HEIGHT};
        ui_label(ui, line, UI_BODY, "%d", i + 1);
        draw_stretch(ui, line, game, laps * gates * i / count, laps * gates * (i + 1) / count);
    }
}

static void draw_medals(Ui *ui, Box *area, const Board *board, int time_ms) {
    Box panel = cut_top(area, 58 + LINE_HEIGHT * MEDAL_GOLD);
    canvas_box(ui->canvas, panel, 0, HUD_PLATE);
    panel = box_inset(panel, 20, 12);
    ui_label(ui, cut_top(&panel, 24), UI_HEADING, "Medals");
    for (Medal medal = MEDAL_GOLD; medal > MEDAL_NONE; medal--) {
        Box line = {panel.x, panel.y + LINE_HEIGHT * (float)(MEDAL_GOLD - medal), panel.width,
                    LINE_HEIGHT};
        int over_ms = time_ms - medal_time_ms(board, medal);
        hud_medal(ui->canvas, box_middle(cut_left(&line, 22)), 11, medal);
        ui_label(ui, cut_right(&line, 104),
                 text_in(UI_BODY, over_ms > 0 ? UI_MUTED : TEAL, ALIGN_RIGHT), "%s",
                 over_ms > 0 ? difference_text(over_ms).text : "\u2713 Won");
        ui_label(ui, cut_right(&line, 100), hud_figures(19, CREAM, ALIGN_RIGHT), "%s",
                 lap_time_text(medal_time_ms(board, medal)).text);
        ui_label(ui, line, UI_BODY, "%s", medal_title(medal));
    }
}

void score_sheet_draw(Ui *ui, Box area, const RaceMenu *menu) {
    const Game *game = menu->game;
    if (menu->snapshot->car_count > 1) {
        draw_field(ui, cut_right(&area, minf(area.width, 560)), menu);
        return;
    }
    area = cut_right(&area, minf(area.width, 370));
    if (game->replay.header.time_ms > 0)
        draw_stretches(ui, &area, game);
    if (game->board)
        draw_medals(ui, &area, game->board, menu->snapshot->cars[0].racer.gate_ms);
}
