#include "game/app/race/menus.h"

#include "common/text.h"
#include "game/app/race/results_card.h"
#include "game/app/race/score_sheet.h"
#include "game/sim/race/lap_time.h"
#include "game/view/hud/shapes.h"
#include "game/view/ui/look.h"

#define HEADLINE_HEIGHT 122.0f
#define SIGN_ROOM 32.0f /* that ui_status takes beside its words */

static void draw_headline(Ui *ui, Box line, const RaceMenu *menu) {
    const Racer *player = &menu->snapshot->cars[0].racer;
    LapTimeText time = lap_time_text(player->gate_ms);
    Medal medal = medal_for(menu->game->board, player->gate_ms);
    if (medal != MEDAL_NONE)
        hud_medal(ui->canvas, box_middle(cut_right(&line, 60)), 30, medal);
    if (menu->snapshot->car_count > 1)
        results_card_place(ui, line, player->position, time.text);
    else
        ui_label(ui, line, hud_figures(54, CREAM, ALIGN_LEFT), "%s", time.text);
}

static void draw_against_record(Ui *ui, Box line, const RaceMenu *menu) {
    const Game *game = menu->game;
    const Racer *player = &menu->snapshot->cars[0].racer;
    int record_ms = game->best.header.time_ms;
    if (record_ms > 0)
        hud_difference(ui->canvas, cut_right(&line, 128), player->gate_ms - record_ms);
    if (game->options->autopilot)
        ui_label(ui, line, UI_HEADING, "Driven by AI");
    else if (game->counts && (record_ms == 0 || player->gate_ms < record_ms))
        ui_label(ui, line, text_in(UI_HEADING, TEAL, ALIGN_LEFT), "New personal best");
    else if (record_ms > 0)
        ui_label(ui, line, UI_BODY, "Your record: %s", lap_time_text(record_ms).text);
    else
        ui_label(ui, line, UI_BODY, "Best lap: %s", lap_time_text(player->best_lap_ms).text);
}

/* On a plate as high as its words, under the card, so that news never moves the buttons. */
static void draw_notice(Ui *ui, Box *area, UiTone tone, const char *text) {
    float words_width = area->width - 2 * RESULTS_CARD_PADDING - SIGN_ROOM * ui->text_size;
    float height = ui_paragraph_height(ui, words_width, UI_BODY, text) + 22;
    Box plate = cut_top(area, height);
    canvas_box(ui->canvas, plate, 0, RESULTS_CARD_COLOR);
    plate = box_inset(plate, RESULTS_CARD_PADDING, 12);
    ui_status(ui, &plate, tone, text);
}

static void draw_online(Ui *ui, Box *area, const Game *game) {
    static const UiTone TONES[] = {
        [POST_VERIFIED] = UI_GOOD, [POST_REJECTED] = UI_BAD, [POST_FAILED] = UI_BAD};
    PostStatus status = posting_status(game->posting);
    if (status.rank > 0) {
        Box line = cut_top(area, 40);
        canvas_box(ui->canvas, line, 0, TEAL);
        line = box_inset(line, RESULTS_CARD_PADDING, 0);
        ui_label(ui, line, hud_words(16, INK, ALIGN_LEFT), "Online rank");
        ui_label(ui, line, hud_figures(28, INK, ALIGN_RIGHT), "#%d", status.rank);
    }
    if (game->saving_problem.message[0])
        draw_notice(ui, area, UI_BAD, game->saving_problem.message);
    draw_notice(ui, area, TONES[status.state], status.text.message);
}

static RaceChoice offer_choices(Ui *ui, Box area, const RaceMenu *menu) {
    bool recorded = menu->game->encoded.size > 0;
    RaceChoice choice = CHOSE_NOTHING;
    UiButton onward = {menu->is_round ? "Standings" : "Race again", .primary = true};
    if (ui_button_as(ui, cut_row(&area), onward))
        choice = menu->is_round ? CHOSE_LEAVE : CHOSE_RESTART;
    Box pair = cut_row(&area);
    if (ui_button_as(ui, box_column(pair, 0, 2), (UiButton){"Watch replay", .disabled = !recorded}))
        choice = CHOSE_WATCH;
    if (ui_button_as(
            ui, box_column(pair, 1, 2),
            (UiButton){menu->kept ? "Kept" : "Keep replay", .disabled = !recorded || menu->kept}))
        choice = CHOSE_KEEP;
    if (!menu->is_round && ui_button(ui, cut_row(&area), menu->leave))
        choice = CHOSE_LEAVE;
    return choice;
}

RaceChoice results_show(Ui *ui, const RaceMenu *menu) {
    const RaceSetup *setup = &menu->game->stage.setup;
    Box area = ui_frame(ui), side = cut_left(&area, RESULTS_CARD_WIDTH);
    float choices_height = (UI_ROW + UI_GAP) * (menu->is_round ? 2.0f : 3.0f) - UI_GAP;
    AUTO_FREE char *what = text_format("%s  \u00b7  %s", menu->caption, setup->cars[0]->title);
    Box card =
        results_card_begin(ui, &side, setup->track->title, what, HEADLINE_HEIGHT + choices_height);
    Box choices = cut_bottom(&card, choices_height);
    draw_headline(ui, cut_top(&card, 70), menu);
    draw_against_record(ui, cut_top(&card, 30), menu);
    draw_online(ui, &side, menu->game);
    score_sheet_draw(ui, area, menu);
    RaceChoice choice = offer_choices(ui, choices, menu);
    bool leaves = ui_take(ui, UI_LEAVE) || ui_back(ui, menu->is_round ? "Standings" : menu->leave);
    return leaves ? CHOSE_LEAVE : choice;
}
