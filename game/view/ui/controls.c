#include <stdio.h>

#include "game/view/ui/look.h"

#define BUTTON_TEXT ((TextStyle){FACE_DISPLAY, 21, .prose = true})
#define ARROW_WIDTH 13.0f
#define SIDEWAYS "\u2190 \u2192"

bool ui_button_as(Ui *ui, Box box, UiButton button) {
    UiTouch touch = ui_touch(ui, box, button.label, button.detail);
    ScreenColor plate = button.primary && !button.disabled ? RED : SLATE;
    ScreenColor ink = faded(ui_plate(ui, box, touch, plate), button.disabled ? 0.45f : 1);
    Box inside = box_inset(box, minf(UI_PADDING, box.width / 8), 0);
    if (button.dangerous) {
        Box sign = cut_left(&inside, 20);
        ui_arrow(ui, box_middle(sign), (Vec2){0, -11}, touch.focused ? INK : RED);
        canvas_text(ui->canvas, box_middle(sign).x, box_middle(sign).y + 5,
                    (TextStyle){FACE_TEXT, 12, CREAM, ALIGN_CENTER}, "!");
    }
    if (button.detail) {
        Box right = box_column(inside, 1, 2);
        cut_right(&inside, ui_label(ui, right, text_in(UI_NOTE, faded(ink, 0.8f), ALIGN_RIGHT),
                                    "%s", button.detail));
    }
    TextStyle style = text_in(BUTTON_TEXT, ink, button.detail ? ALIGN_LEFT : ALIGN_CENTER);
    style.size *= clampf(box.height / UI_ROW, 0.85f, 1.3f);
    ui_label(ui, inside, style, "%s", button.label);
    if (touch.focused && !button.disabled)
        ui_hint(ui, "Enter", "A", "Select");
    bool pressed = ui_pressed(ui, touch);
    if (pressed && button.disabled)
        ui->cue = CUE_REFUSE;
    return pressed && !button.disabled;
}

bool ui_button(Ui *ui, Box box, const char *label) {
    return ui_button_as(ui, box, (UiButton){label});
}

/* A plate with a label at the left, and room for a value at the right. */
typedef struct {
    UiTouch touch;
    ScreenColor ink;
    Box value;
} SettingRow;

static SettingRow setting_row(Ui *ui, Box box, const char *label, const char *shown,
                              float value_width) {
    SettingRow row = {ui_touch(ui, box, label, shown)};
    row.ink = ui_plate(ui, box, row.touch, SLATE);
    Box inside = box_inset(box, UI_PADDING, 0);
    TextStyle style = text_in(UI_BODY, row.ink, ALIGN_LEFT);
    float label_width = canvas_text_width(ui->canvas, ui_scaled(ui, style), label);
    float room =
        clampf(inside.width - label_width - UI_GAP - 1, inside.width / 2, inside.width * 0.64f);
    row.value = cut_right(&inside, minf(value_width, room));
    ui_label(ui, inside, style, "%s", label);
    return row;
}

int ui_take_step(Ui *ui, UiTouch touch) {
    if (!touch.focused)
        return 0;
    if (!ui->choices_locked)
        ui_hint(ui, SIDEWAYS, SIDEWAYS, "Change");
    return ui_take(ui, UI_RIGHT) - ui_take(ui, UI_LEFT);
}

bool ui_toggle(Ui *ui, Box box, const char *label, bool *on) {
    const char *shown = *on ? "On" : "Off";
    SettingRow row = setting_row(ui, box, label, shown, 64 + 36 * ui->text_size);
    Box slot = box_centered(cut_right(&row.value, 52), 52, 22);
    canvas_box(ui->canvas, slot, UI_LEAN, *on ? TEAL : INK);
    canvas_box(ui->canvas, (Box){slot.x + (*on ? 28 : 3), slot.y + 3, 21, 16}, UI_LEAN,
               *on ? CREAM : UI_MUTED);
    ui_label(ui, row.value, text_in(UI_BODY, row.ink, ALIGN_RIGHT), "%s", shown);
    if (row.touch.focused)
        ui_hint(ui, "Enter", "A", "Switch");
    bool switched = ui_pressed(ui, row.touch);
    *on ^= switched;
    return switched;
}

/* Returns whether it was pressed anywhere but on an arrow. */
static bool arrow_row(Ui *ui, Box box, const char *label, const char *shown, int *step) {
    SettingRow row = setting_row(ui, box, label, shown, 260 * ui->text_size);
    Box less = cut_left(&row.value, ARROW_WIDTH), more = cut_right(&row.value, ARROW_WIDTH);
    if (!ui->choices_locked) {
        ScreenColor arrow = faded(row.ink, row.touch.focused ? 1 : 0.5f);
        ui_arrow(ui, box_middle(less), (Vec2){-7, 0}, arrow);
        ui_arrow(ui, box_middle(more), (Vec2){7, 0}, arrow);
    }
    ui_label(ui, row.value, text_in(UI_BODY, row.ink, ALIGN_CENTER), "%s", shown);
    *step = ui_take_step(ui, row.touch);
    if (row.touch.clicked)
        *step = box_holds(box_inset(more, -UI_PADDING, 0), ui->pointer) -
                box_holds(box_inset(less, -UI_PADDING, 0), ui->pointer);
    if (*step)
        ui_acted(ui, CUE_MOVE);
    return !*step && ui_pressed(ui, row.touch);
}

int ui_stepper(Ui *ui, Box box, const char *label, const char *shown) {
    int step;
    return arrow_row(ui, box, label, shown, &step) ? 1 : step;
}

bool ui_browser(Ui *ui, Box box, const char *label, const char *shown, int *step) {
    bool pressed = arrow_row(ui, box, label, shown, step);
    if (ui_last_is_focused(ui))
        ui_hint(ui, "Enter", "A", "See all");
    return pressed;
}

static int count_names(UiNames names) {
    int count = 0;
    while (names[count])
        count++;
    return count;
}

static bool step_round(int32_t *index, int step, UiNames names) {
    int count = count_names(names), before = *index;
    *index = count ? (*index + step + count) % count : 0;
    return *index != before;
}

bool ui_choice(Ui *ui, Box box, const char *label, int32_t *index, UiNames names) {
    return step_round(index, ui_stepper(ui, box, label, names[*index]), names);
}

bool ui_slider(Ui *ui, Box box, const char *label, float *value, UiSlider slider) {
    char shown[24];
    if (slider.plain_number)
        snprintf(shown, sizeof shown, "%.1f", *value);
    else
        snprintf(shown, sizeof shown, "%.0f%%", *value * 100);
    SettingRow row = setting_row(ui, box, label, shown, 260 * ui->text_size);
    ui_label(ui, cut_right(&row.value, 58 * ui->text_size), text_in(UI_BODY, row.ink, ALIGN_RIGHT),
             "%s", shown);
    Box rail = box_centered(row.value, row.value.width - 10, 8);
    float share = clampf((*value - slider.min) / (slider.max - slider.min), 0, 1);
    canvas_box(ui->canvas, rail, UI_LEAN, faded(INK, row.touch.focused ? 0.3f : 1));
    if (share > 0)
        canvas_box(ui->canvas, (Box){rail.x, rail.y, rail.width * share, rail.height}, UI_LEAN,
                   row.touch.focused ? INK : TEAL);
    canvas_box(ui->canvas, (Box){rail.x + rail.width * share - 5, rail.y - 7, 10, 22}, UI_LEAN,
               row.ink);

    int step = ui_take_step(ui, row.touch);
    ui->dragging |= row.touch.clicked && box_holds(box_inset(row.value, -12, 0), ui->pointer);
    bool dragged = row.touch.focused && ui->dragging;
    if (!step && !dragged)
        return false;
    float before = *value;
    float wanted = dragged ? lerpf(slider.min, slider.max, (ui->pointer.x - rail.x) / rail.width)
                           : before + (float)step * slider.step;
    *value = clampf(roundf(wanted / slider.step) * slider.step, slider.min, slider.max);
    if (*value != before || step)
        ui->cue = *value != before ? CUE_MOVE : CUE_REFUSE;
    return *value != before;
}

bool ui_tabs(Ui *ui, Box box, int32_t *index, UiNames names) {
    UiTouch touch = ui_touch(ui, box, "Tabs", names[*index]);
    int count = count_names(names), step = ui_take_step(ui, touch);
    step += ui_take(ui, UI_NEXT_TAB) - ui_take(ui, UI_PREVIOUS_TAB);
    TextStyle style = {FACE_DISPLAY, 19, CREAM, ALIGN_CENTER};
    /* Each is as wide as its name needs, and they share what is left. */
    float names_width = 0;
    for (int i = 0; i < count; i++)
        names_width += canvas_text_width(ui->canvas, style, names[i]);
    float spare = (box.width - UI_GAP * (float)(count - 1) - names_width) / (float)count;
    for (int i = 0; i < count; i++) {
        Box tab = cut_left(&box, canvas_text_width(ui->canvas, style, names[i]) + spare);
        bool chosen = i == *index;
        ScreenColor ink = ui_plate(ui, tab, chosen ? touch : (UiTouch){0}, chosen ? CREAM : PANEL);
        ui_label(ui, box_inset(tab, 10, 0), text_in(style, chosen ? INK : ink, ALIGN_CENTER), "%s",
                 names[i]);
        if (touch.clicked && box_holds(tab, ui->pointer))
            step = i - *index;
    }
    if (!touch.focused)
        ui_hint(ui, "PgUp PgDn", "LB RB", "Tabs");
    if (step)
        ui_acted(ui, CUE_MOVE);
    return step_round(index, step, names);
}
