#include "game/app/race/menus.h"

#include "game/app/race/score_sheet.h"
#include "game/sim/race/lap_time.h"
#include "game/view/hud/shapes.h"
#include "game/view/ui/look.h"

#define CARD_WIDTH 390.0f
#define CARD_PADDING 20.0f
#define CARD_COLOR faded(INK, 0.92f)
#define HEADLINE_HEIGHT 180.0f
#define SIGN_ROOM 32.0f /* that ui_status takes beside its words */

static void draw_headline(Ui *ui, Box *card, const RaceMenu *menu) {
    const Game *game = menu->game;
    const Racer *player = &menu->snapshot->cars[0].racer;
    ui_label(ui, cut_top(card, 28), hud_figures(26, CREAM, ALIGN_LEFT), "%s",
             game->stage.setup.track->title);
    card->y -= 6;
    ui_label(ui, cut_top(card, 20), text_in(UI_NOTE, AMBER, ALIGN_LEFT), "%s  \u00b7  %s",
             menu->caption, game->stage.setup.cars[0]->title);
    Box line = cut_top(card, 70);
    Medal medal = medal_for(game->board, player->gate_ms);
    if (medal != MEDAL_NONE)
        hud_medal(ui->canvas, box_middle(cut_right(&line, 60)), 30, medal);
    if (menu->snapshot->car_count > 1) {
        cut_left(&line, 6 + ui_label(ui, line, hud_figures(60, AMBER, ALIGN_LEFT), "%d%s",
                                     player->position, ordinal_suffix(player->position)));
        ui_label(ui, line, hud_figures(26, CREAM, ALIGN_LEFT), "%s",
                 lap_time_text(player->gate_ms).text);
    } else {
        ui_label(ui, line, hud_figures(54, CREAM, ALIGN_LEFT), "%s",
                 lap_time_text(player->gate_ms).text);
    }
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
    float words_width = area->width - 2 * CARD_PADDING - SIGN_ROOM * ui->text_size;
    float height = ui_paragraph_height(ui, words_width, UI_BODY, text) + 22;
    Box plate = cut_top(area, height);
    canvas_box(ui->canvas, plate, 0, CARD_COLOR);
    plate = box_inset(plate, CARD_PADDING, 12);
    ui_status(ui, &plate, tone, text);
}

static void draw_online(Ui *ui, Box *area, const Game *game) {
    static const UiTone TONES[] = {
        [POST_VERIFIED] = UI_GOOD, [POST_REJECTED] = UI_BAD, [POST_FAILED] = UI_BAD};
    PostStatus status = posting_status(game->posting);
    if (status.rank > 0) {
        Box line = cut_top(area, 40);
        canvas_box(ui->canvas, line, 0, TEAL);
        line = box_inset(line, CARD_PADDING, 0);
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
    if (menu->fresh)
        ui_focus_next(ui);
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
    Canvas *canvas = ui->canvas;
    Box area = ui_frame(ui), side = cut_left(&area, CARD_WIDTH);
    float choices_height = (UI_ROW + UI_GAP) * (menu->is_round ? 2.0f : 3.0f) - UI_GAP;
    Box card = cut_top(&side, HEADLINE_HEIGHT + choices_height + 2 * CARD_PADDING);
    canvas_box(canvas, card, 0, CARD_COLOR);
    ui_kerb(ui, (Box){card.x, card.y - 8, card.width, 8}, 15);
    card = box_inset(card, CARD_PADDING, CARD_PADDING);
    Box choices = cut_bottom(&card, choices_height);
    draw_headline(ui, &card, menu);
    draw_against_record(ui, cut_top(&card, 30), menu);
    draw_online(ui, &side, menu->game);
    score_sheet_draw(ui, area, menu);
    /* Under the key hints, since the scene is not dimmed. */
    canvas_box(
        canvas,
        (Box){-2, canvas->height - UI_HINTS_HEIGHT - 4, canvas->width + 4, UI_HINTS_HEIGHT + 6}, 0,
        HUD_PLATE);
    RaceChoice choice = offer_choices(ui, choices, menu);
    return ui_back(ui, menu->is_round ? "Standings" : menu->leave) ? CHOSE_LEAVE : choice;
}
