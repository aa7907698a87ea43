#include "game/app/race/menus.h"

#include "game/view/ui/look.h"

#define MENU_WIDTH 380.0f

static bool item(Ui *ui, Box *area, const char *label, bool first) {
    if (first)
        ui_focus_next(ui);
    return ui_button(ui, cut_row(area), label);
}

Box pause_menu_heading(Ui *ui, const char *title, const char *where, const char *what) {
    ui_dim(ui, 0.62f);
    Box area = box_centered(ui_frame(ui), MENU_WIDTH, 400);
    ui_label(ui, cut_top(&area, 70), (TextStyle){FACE_DISPLAY, 64, CREAM, ALIGN_CENTER}, "%s",
             title);
    ui_kerb(ui, box_centered(cut_top(&area, 9), 286, 9), 13);
    ui_label(ui, cut_top(&area, 34), text_in(UI_BODY, AMBER, ALIGN_CENTER), "%s  \u00b7  %s", where,
             what);
    cut_top(&area, 4);
    return area;
}

RaceChoice pause_menu_show(Ui *ui, const RaceMenu *menu, const char *reason, bool on_pad) {
    Box area =
        pause_menu_heading(ui, "PAUSED", menu->game->stage.setup.track->title, menu->caption);

    RaceChoice choice = CHOSE_NOTHING;
    if (item(ui, &area, "Resume", menu->fresh && on_pad))
        choice = CHOSE_RESUME;
    if (item(ui, &area, "Restart", menu->fresh && !on_pad))
        choice = CHOSE_RESTART;
    if (item(ui, &area, "Settings", false))
        choice = CHOSE_SETTINGS;
    if (item(ui, &area, menu->leave, false))
        choice = CHOSE_LEAVE;
    ui_hint(ui, "Q", NULL, menu->leave);
    if (reason[0])
        ui_status(ui, &area, UI_PLAIN, reason);
    return ui_back(ui, "Resume") ? CHOSE_RESUME : choice;
}
