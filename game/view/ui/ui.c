#include "game/view/ui/ui.h"

#include <stdlib.h>
#include <string.h>

#include "common/text.h"
#include "game/view/ui/focus.h"
#include "game/view/ui/look.h"

#define GLOW_S 0.09f

static void drop_input(Ui *ui) {
    free(ui->input.text);
    ui->input = (UiInput){0};
}

static void drop_queue(Ui *ui) {
    while (ui->queue.count > 0)
        free(ui->queue.items[--ui->queue.count].text);
}

void ui_free(Ui *ui) {
    drop_input(ui);
    drop_queue(ui);
    free(ui->editing.keyed.text);
    free(ui->copied);
    free(ui->queue.items);
    free(ui->widgets.items);
}

void ui_feed(Ui *ui, UiInput input) {
    UiInput *last = ui->queue.count ? &ui->queue.items[ui->queue.count - 1] : NULL;
    if (last && last->action == UI_WHEEL && input.action == UI_WHEEL)
        last->wheel += input.wheel;
    else if (last && last->action == UI_POINT &&
             (input.action == UI_POINT || input.action == UI_CLICK))
        *last = input;
    else
        *GROWING_PUSH(ui->queue) = input;
}

bool ui_has_choice_queued(const Ui *ui) {
    for (size_t i = 0; i < ui->queue.count; i++) {
        UiAction action = ui->queue.items[i].action;
        if (action == UI_ACCEPT || action == UI_CLICK || action == UI_BACK || action == UI_LEAVE)
            return true;
    }
    return false;
}

static void next_input(Ui *ui) {
    drop_input(ui);
    ui->input = ui->queue.items[0];
    memmove(ui->queue.items, ui->queue.items + 1, --ui->queue.count * sizeof(UiInput));
    UiAction action = ui->input.action;
    ui->dragging &= action == UI_POINT;
    if (action == UI_POINT || action == UI_CLICK)
        ui->pointer = ui->input.pointer;
}

void ui_begin(Ui *ui, float seconds) {
    ui->seconds = seconds;
    ui->time_s += seconds;
    ui->focus_age_s += seconds;
    ui->idle = ui->settled && ui->queue.count == 0 && !ui->editing.keyed.action;
    if (ui->settled && ui->queue.count > 0)
        next_input(ui);
    ui->settled = true;
    ui->cue = CUE_NONE;
    ui->widgets.count = 0;
    ui->dialog = 0;
    ui->hint_count = 0;
    ui->back = (UiHint){0};
    ui->shows_hints = ui->has_field = ui->page_turned = false;
}

static bool within_reach(const Ui *ui) {
    return ui->in_dialog || !(ui->dialog || ui->last_dialog);
}

bool ui_take(Ui *ui, UiAction action) {
    if (ui->input.action != action || !within_reach(ui))
        return false;
    ui->input.action = UI_NOTHING;
    return true;
}

void ui_take_more_text(Ui *ui) {
    drop_input(ui);
    if (ui->queue.count > 0 &&
        (ui->queue.items[0].action >= UI_TYPE || ui->queue.items[0].action == UI_SPACE))
        next_input(ui);
}

void ui_acted(Ui *ui, UiCue cue) {
    ui->cue = cue;
    ui->settled = false;
}

static void give_focus(Ui *ui, const UiWidget *widget) {
    if (ui->focus.id != widget->id)
        ui->focus_age_s = 0;
    ui->focus = (UiFocus){widget->id, widget->box};
}

static const UiWidget *find(const Ui *ui, UiId id) {
    for (size_t i = 0; i < ui->widgets.count; i++)
        if (ui->widgets.items[i].id == id)
            return &ui->widgets.items[i];
    return NULL;
}

/* FNV-1a. */
static UiId hash_text(UiId seed, const char *text) {
    UiId hash = seed ^ 0xcbf29ce484222325;
    for (; *text; text++)
        hash = (hash ^ (uint8_t)*text) * 0x100000001b3;
    return hash;
}

static bool is_pointed_at(const Ui *ui, Box box) {
    /* A nudge of the mouse must not end the typing in a field, or a drag. */
    bool may_hover = !ui->dragging && ui->editing.field != ui->focus.id;
    Range visible = ui->canvas->visible_y;
    return (ui->input.action == UI_CLICK || (ui->input.action == UI_POINT && may_hover)) &&
           box_holds(box, ui->pointer) && ui->pointer.y >= visible.min &&
           ui->pointer.y < visible.max;
}

UiTouch ui_touch(Ui *ui, Box box, const char *label, const char *value) {
    if (!within_reach(ui))
        return (UiTouch){0};
    UiId id = hash_text(ui->dialog, label);
    while (find(ui, id))
        id++;
    Range visible = ui->canvas->visible_y;
    UiWidget *widget = GROWING_PUSH(ui->widgets);
    *widget = (UiWidget){id, box, ui->scroll,
                         .hidden = box.y + box.height <= visible.min || box.y >= visible.max};
    text_store(widget->label, sizeof widget->label, label);
    text_store(widget->value, sizeof widget->value, value ?: "");

    bool pointed_at = is_pointed_at(ui, box);
    if (pointed_at && ui->focus.id != id)
        ui->cue = CUE_MOVE;
    ui->follow_focus |= ui->focus_next;
    if (pointed_at || ui->focus_next || !ui->focus.id || ui->focus.id == id)
        give_focus(ui, widget);
    ui->focus_next = false;
    bool focused = ui->focus.id == id;
    float glow = ui->still ? 1 : minf((ui->focus_age_s + ui->seconds) / GLOW_S, 1);
    return (UiTouch){id, focused, pointed_at && ui_take(ui, UI_CLICK), focused ? glow : 0};
}

bool ui_pressed(Ui *ui, UiTouch touch) {
    bool pressed =
        touch.clicked || (touch.focused && (ui_take(ui, UI_ACCEPT) || ui_take(ui, UI_SPACE)));
    if (pressed)
        ui_acted(ui, CUE_ACCEPT);
    return pressed;
}

void ui_focus_next(Ui *ui) {
    ui->focus_next = true;
}

bool ui_last_is_focused(const Ui *ui) {
    return ui->widgets.count > 0 && ui->widgets.items[ui->widgets.count - 1].id == ui->focus.id;
}

void ui_enter_dialog(Ui *ui, const char *title) {
    ui->dialog = hash_text(0, title);
    ui->in_dialog = true;
    ui->widgets.count = 0;
    ui->hint_count = 0;
    ui->back = (UiHint){0};
    if (!ui->last_dialog)
        ui->focus_under_dialog = ui->focus;
    if (ui->dialog != ui->last_dialog) {
        ui->focus = (UiFocus){0};
        drop_input(ui);
    }
}

void ui_leave_dialog(Ui *ui) {
    ui->in_dialog = false;
}

static void move_focus(Ui *ui) {
    FocusMap map = {ui->widgets.items, (int)ui->widgets.count};
    const UiWidget *present = find(ui, ui->focus.id);
    if (!present) {
        present = focus_nearest(map, ui->focus.box);
        ui->follow_focus = true;
    }
    const UiWidget *next = focus_step(map, present, ui->input.action);
    give_focus(ui, next);
    if (next != present) {
        ui->cue = CUE_MOVE;
        ui->follow_focus = true;
    }
}

void ui_end(Ui *ui) {
    ui_draw_keyboard(ui);
    if (ui->page_turned) {
        /* This frame's widgets are the old page's, and must not choose the new one's focus. */
        ui->focus = ui->focus_on_new_page;
    } else if (ui->last_dialog && !ui->dialog) {
        ui->focus = ui->focus_under_dialog;
        ui->idle = false;
    } else if (ui->widgets.count > 0) {
        move_focus(ui);
    } else if (!ui->shows_hints) {
        /* Nothing is listening, as in a race, so a later menu must not get these. */
        drop_queue(ui);
    }
    ui->last_dialog = ui->page_turned ? 0 : ui->dialog;
    drop_input(ui);
    ui_draw_hints(ui);
    ui->canvas->opacity = 1;
    ui->canvas->shift_x = 0;
    ui_draw_toasts(ui);
}

void ui_turn_page(Ui *ui, UiFocus focus) {
    free(ui->editing.keyed.text);
    ui->editing = (UiEditing){0};
    ui->focus = ui->focus_on_new_page = focus;
    ui->page_turned = ui->widgets.count > 0;
    ui->last_dialog = 0;
    ui->settled = ui->idle = ui->dragging = ui->focus_next = false;
}
