#include "game/view/ui/strip.h"

#include "game/view/ui/look.h"

static int clamp_int(int value, int low, int high) {
    return value < low ? low : value > high ? high : value;
}

bool ui_strip(Ui *ui, Box box, UiStrip *strip, int *first_shown) {
    UiTouch touch = ui_touch(ui, box, strip->label, strip->value);
    int shown =
        clamp_int((int)((box.width + UI_GAP) / (strip->narrowest + UI_GAP)), 1, strip->count);
    /* One to spare on each side, so that a click can always reach the next. */
    int spare = shown > 2, before = strip->chosen;
    *first_shown = clamp_int(*first_shown, before + spare - shown + 1, before - spare);
    *first_shown = clamp_int(*first_shown, 0, strip->count - shown);
    bool on_a_card = false;
    for (int i = 0, index = *first_shown; i < shown; i++, index++) {
        Box card = box_column(box, i, shown);
        bool chosen = index == before;
        ScreenColor ink = ui_plate(ui, card, chosen ? touch : (UiTouch){0}, chosen ? CREAM : SLATE);
        strip->draw(strip->context, index, box_inset(card, 14, 8), chosen ? INK : ink);
        if (touch.clicked && box_holds(card, ui->pointer)) {
            strip->chosen = index;
            on_a_card = true;
        }
    }
    float middle = box_middle(box).y;
    if (*first_shown > 0)
        ui_arrow(ui, (Vec2){box.x - 20, middle}, (Vec2){-10, 0}, CREAM);
    if (*first_shown + shown < strip->count)
        ui_arrow(ui, (Vec2){box.x + box.width + 20, middle}, (Vec2){10, 0}, CREAM);

    int step = ui_take_step(ui, touch);
    if (ui_take(ui, UI_WHEEL))
        step = ui->input.wheel < 0 ? 1 : -1;
    strip->chosen = (strip->chosen + step + strip->count) % strip->count;
    if (touch.focused)
        ui_hint(ui, "Enter", "A", "Choose");
    if (strip->chosen != before)
        ui_acted(ui, CUE_MOVE);
    touch.clicked = on_a_card;
    return strip->chosen == before && ui_pressed(ui, touch);
}
