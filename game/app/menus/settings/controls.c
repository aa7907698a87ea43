#include "common/text.h"
#include "game/app/controls/driving.h"
#include "game/app/menus/settings/tabs.h"
#include "game/view/ui/look.h"

/* Every button of a pad can be bound, so waiting is its only way to cancel. */
#define CAPTURE_S 10.0
#define BINDING_ROW 34.0f

static const char *const SLOT_TITLES[SLOT_COUNT] = {"Key", "Second key", "Pad"};

static void show_binding(Form *form, ControlsTab *tab, Box box, Action action, BindingSlot slot) {
    Ui *ui = form->ui;
    BindingName name = binding_name(form->settings->bindings.of[action][slot]);
    AUTO_FREE char *label = text_format("%s: %s", action_title(action), SLOT_TITLES[slot]);
    UiTouch touch = ui_touch(ui, box, label, name.text);
    ScreenColor ink = faded(ui_plate(ui, box, touch, SLATE), name.text[0] ? 1 : 0.45f);
    ui_label(ui, box_inset(box, 9, 0), (TextStyle){FACE_TEXT, 16, ink, ALIGN_CENTER}, "%s",
             name.text[0] ? name.text : "none");
    form_explain(
        form, "Select it, then press the new control. If another action has that, the two swap.");
    if (touch.focused)
        ui_hint(ui, "Enter", "A", "Change");
    if (ui_pressed(ui, touch))
        *tab = (ControlsTab){
            .capturing = true, .action = action, .capture = capture_begin(&form->app->pads, slot)};
}

static void show_bindings(Form *form, ControlsTab *tab) {
    Ui *ui = form->ui;
    float title_width = form->area.width * 0.33f;
    Box head = cut_top(&form->area, 22);
    cut_left(&head, title_width);
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        ui_label(ui, box_column(head, slot, SLOT_COUNT), text_in(UI_NOTE, AMBER, ALIGN_CENTER),
                 "%s", SLOT_TITLES[slot]);
    for (int action = 0; action < ACTION_COUNT; action++) {
        Box row = cut_top(&form->area, BINDING_ROW);
        ui_label(ui, box_inset(cut_left(&row, title_width), UI_GAP, 0), UI_BODY, "%s",
                 action_title(action));
        for (int slot = 0; slot < SLOT_COUNT; slot++)
            show_binding(form, tab, box_column(row, slot, SLOT_COUNT), action, slot);
    }
}

void show_controls_tab(Form *form, ControlsTab *tab) {
    Bindings *bindings = &form->settings->bindings;
    show_bindings(form, tab);
    cut_top(&form->area, 0);
    const UiSlider dead_zone = {0, MAX_DEAD_ZONE, 0.02f};
    form_slider(form, "Stick dead zone", &bindings->stick_dead_zone, dead_zone,
                "Raise it if the car wanders with the stick at rest.");
    form_slider(form, "Trigger dead zone", &bindings->trigger_dead_zone, dead_zone,
                "Raise it if the car creeps or drags with the triggers at rest.");
    form_slider(form, "Stick response", &bindings->stick_response,
                (UiSlider){MIN_RESPONSE, MAX_RESPONSE, 0.1f, .plain_number = true},
                "1 steers evenly. Higher is finer near the middle.");
    form_slider(form, "Rumble", &bindings->rumble, (UiSlider){0, 1, 0.1f},
                "How hard the pad shakes on kerbs and in crashes.");
    if (ui_last_is_focused(form->ui) && form->ui->cue == CUE_MOVE)
        pads_rumble(&form->app->pads, bindings->rumble, bindings->rumble);
    tab->asking_to_reset |= ui_button(form->ui, cut_row(&form->area), "Reset the controls");
    form_explain(form, "Puts everything on this tab back as it came.");
}

static void draw_meter(Ui *ui, Box *area, const char *name, float from, float to) {
    Box line = cut_top(area, 20);
    ui_label(ui, cut_left(&line, line.width * 0.35f), UI_NOTE, "%s", name);
    Box rail = box_centered(line, line.width, 8);
    canvas_box(ui->canvas, rail, 0, INK);
    canvas_box(ui->canvas,
               (Box){rail.x + rail.width * minf(from, to) - 1, rail.y,
                     rail.width * fabsf(to - from) + 2, rail.height},
               0, TEAL);
}

void show_pad_panel(App *app, Box area) {
    Ui *ui = &app->ui;
    const Bindings *bindings = &app->settings.bindings;
    const char *name = pads_name(&app->pads);
    ui_label(ui, cut_top(&area, 26), UI_HEADING, "%s", name ?: "No pad");
    if (!name) {
        ui_paragraph(ui, &area, UI_NOTE, "Plug one in at any time.");
        return;
    }
    float stick = pads_axis(&app->pads, SDL_CONTROLLER_AXIS_LEFTX);
    float steer = axis_shape(fabsf(stick), bindings->stick_dead_zone, bindings->stick_response);
    draw_meter(ui, &area, "Stick", 0.5f, 0.5f + copysignf(steer, stick) / 2);
    for (int right = 0; right < 2; right++) {
        float travel = pads_axis(&app->pads, SDL_CONTROLLER_AXIS_TRIGGERLEFT + right);
        draw_meter(ui, &area, right ? "RT" : "LT", 0,
                   axis_shape(travel, bindings->trigger_dead_zone, 1));
    }
}

static void assign(App *app, const ControlsTab *tab, Binding chosen) {
    Bindings *bindings = &app->settings.bindings;
    Action other = bindings_assign(bindings, tab->action, tab->capture.slot, chosen);
    if (other != ACTION_COUNT && other != tab->action)
        ui_toast(&app->ui, UI_PLAIN, "%s was for %s, which has changed places with %s.",
                 binding_name(chosen).text, action_title(other), action_title(tab->action));
}

bool controls_tab_handle(App *app, ControlsTab *tab, const SDL_Event *event) {
    bool from_mouse = event->type >= SDL_MOUSEMOTION && event->type <= SDL_MOUSEWHEEL;
    if (!tab->capturing || from_mouse)
        return false;
    Binding chosen;
    CaptureState state = capture_handle(&tab->capture, event, &chosen);
    if (state == CAPTURE_DONE)
        assign(app, tab, chosen);
    tab->capturing = state == CAPTURE_WAITING;
    return true;
}

static void show_capture(App *app, ControlsTab *tab) {
    Ui *ui = &app->ui;
    tab->waited_s += app->seconds;
    const char *text = tab->capture.slot != SLOT_PAD ? "Press a key."
                       : pads_name(&app->pads) ? "Press a button, pull a trigger or push a stick."
                                               : "Plug in a pad, and press one of its controls.";
    Box room = ui_dialog_begin(ui, action_title(tab->action), text, 8);
    room.width *= maxf(1 - (float)(tab->waited_s / CAPTURE_S), 0.01f);
    canvas_box(ui->canvas, room, 0, AMBER);
    int answer = ui_dialog_end(ui, NAMES("Cancel", "Leave it unbound"));
    /* Enter and A would be bound, so the buttons' own hints would mislead. */
    ui->hint_count = 0;
    ui_hint(ui, "Delete", NULL, "Leave it unbound");
    if (answer == 1)
        assign(app, tab, (Binding){0});
    tab->capturing = answer == DIALOG_OPEN && tab->waited_s < CAPTURE_S;
}

void show_controls_dialogs(App *app, ControlsTab *tab) {
    if (tab->capturing)
        show_capture(app, tab);
    if (!tab->asking_to_reset)
        return;
    int answer = ui_dialog(&app->ui, "Reset the controls?",
                           "Every key, pad control and dead zone goes back to how it came.",
                           NAMES("Keep mine", "Reset"));
    if (answer == 1)
        app->settings.bindings = bindings_default();
    tab->asking_to_reset = answer == DIALOG_OPEN;
}
