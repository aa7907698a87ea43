/* The keyboard on the screen, for typing with a pad. */
#include "common/text.h"
#include "game/view/ui/editing.h"
#include "game/view/ui/look.h"

enum { KEY_ROWS = 4, KEYS_IN_ROW = 12 };

static const char *const KEYS[2][KEY_ROWS] = {
    {"1234567890-_", "qwertyuiop[]", "asdfghjkl;:/", "zxcvbnm,.@=+"},
    {"!\"#$%^&*()~`", "QWERTYUIOP{}", "ASDFGHJKL'|\\", "ZXCVBNM<>?\u00e9\u00f1"},
};

static void press(Ui *ui, UiAction action, const char *text) {
    ui->editing.keyed = (UiInput){action, .text = text ? text_copy(text) : NULL};
}

static void draw_letters(Ui *ui, Box *area) {
    for (int row = 0; row < KEY_ROWS; row++) {
        const char *keys = KEYS[ui->editing.shifted][row];
        Box line = cut_row(area);
        for (int column = 0; *keys; column++, keys += letter_end(keys, 0)) {
            AUTO_FREE char *key = text_format("%.*s", (int)letter_end(keys, 0), keys);
            if (ui_button(ui, box_column(line, column, KEYS_IN_ROW), key))
                press(ui, UI_TYPE, key);
        }
    }
}

static void draw_typed(Ui *ui, Box box) {
    ui_panel(ui, box);
    box = box_inset(box, UI_PADDING, 0);
    const char *tail = ui->editing.shown;
    while (canvas_text_width(ui->canvas, ui_scaled(ui, UI_BODY), tail) > box.width - UI_PADDING)
        tail += letter_end(tail, 0);
    ui_label(ui, box, UI_BODY, "%s|", tail);
}

void ui_draw_keyboard(Ui *ui) {
    UiEditing *editing = &ui->editing;
    /* A key that no field took is stale. */
    memory_release(&editing->keyed.text);
    editing->keyed.action = UI_NOTHING;
    editing->keyboard_shown &= ui->has_field;
    if (!editing->keyboard_shown)
        return;
    Box area = ui_dialog_begin(ui, editing->label, "", (KEY_ROWS + 1) * (UI_ROW + UI_GAP) - UI_GAP);
    draw_typed(ui, cut_row(&area));
    draw_letters(ui, &area);
    Box line = ui->dialog_buttons;
    editing->shifted ^= ui_button(ui, box_column(line, 0, 4), "Shift") || ui_take(ui, UI_NEXT_TAB);
    if (ui_button(ui, box_column(line, 1, 4), "Space"))
        press(ui, UI_TYPE, " ");
    if (ui_button(ui, box_column(line, 2, 4), "Erase") || ui_take(ui, UI_PREVIOUS_TAB))
        press(ui, UI_ERASE_BEHIND, NULL);
    if (ui_button_as(ui, box_column(line, 3, 4), (UiButton){"Done", .primary = true}))
        press(ui, UI_ACCEPT, NULL);
    ui_hint(ui, NULL, "LB", "Erase");
    ui_hint(ui, NULL, "RB", "Shift");
    editing->keyboard_shown = !ui_back(ui, "Close") && editing->keyed.action != UI_ACCEPT;
    ui_dialog_end(ui, NULL);
}
