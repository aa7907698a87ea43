#include "game/app/race/results_card.h"

#include "game/view/hud/shapes.h"
#include "game/view/ui/look.h"

#define HEADING_HEIGHT 58.0f

/* The scene is not dimmed, so the key hints need something to stand on. */
static void back_the_hints(Canvas *canvas) {
    Box strip = {-2, canvas->height - UI_HINTS_HEIGHT - 4, canvas->width + 4, UI_HINTS_HEIGHT + 6};
    canvas_box(canvas, strip, 0, HUD_PLATE);
}

Box results_card_begin(Ui *ui, Box *side, const char *where, const char *what, float height) {
    back_the_hints(ui->canvas);
    Box card = cut_top(side, HEADING_HEIGHT + height + 2 * RESULTS_CARD_PADDING);
    canvas_box(ui->canvas, card, 0, RESULTS_CARD_COLOR);
    ui_kerb(ui, (Box){card.x, card.y - 8, card.width, 8}, 15);
    card = box_inset(card, RESULTS_CARD_PADDING, RESULTS_CARD_PADDING);
    Box heading = cut_top(&card, HEADING_HEIGHT - UI_GAP);
    ui_label(ui, cut_bottom(&heading, 20), text_in(UI_NOTE, AMBER, ALIGN_LEFT), "%s", what);
    heading.height = 28;
    ui_label(ui, heading, hud_figures(26, CREAM, ALIGN_LEFT), "%s", where);
    return card;
}

void results_card_place(Ui *ui, Box line, int position, const char *time) {
    float width = ui_label(ui, line, hud_figures(60, AMBER, ALIGN_LEFT), "%d%s", position,
                           ordinal_suffix(position));
    cut_left(&line, width + 6);
    ui_label(ui, line, hud_figures(26, CREAM, ALIGN_LEFT), "%s", time);
}
