#include "game/app/race/menus.h"

#include "game/app/race/race_hud.h"
#include "game/view/ui/look.h"

#define MENU_WIDTH 380.0f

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

bool pause_menu_way_out(Ui *ui, Box *area, const char *label) {
    bool pressed = ui_button(ui, cut_row(area), label);
    ui_hint(ui, "Q", NULL, label);
    return pressed || ui_take(ui, UI_LEAVE);
}

RaceChoice pause_menu_show(App *app, const RaceMenu *menu, const char *reason) {
    Ui *ui = &app->ui;
    const RaceSetup *setup = &menu->game->stage.setup;
    Box area = pause_menu_heading(ui, "PAUSED", setup->track->title, menu->caption);
    RaceChoice choice = CHOSE_NOTHING;
    if (ui_button(ui, cut_row(&area), "Resume"))
        choice = CHOSE_RESUME;
    if (ui_button(ui, cut_row(&area), "Restart"))
        choice = CHOSE_RESTART;
    if (ui_button(ui, cut_row(&area), "Settings"))
        choice = CHOSE_SETTINGS;
    if (pause_menu_way_out(ui, &area, menu->leave))
        choice = CHOSE_LEAVE;
    if (reason[0])
        ui_status(ui, &area, UI_PLAIN, reason);
    race_keys_draw(app, setup->mode, HUD_KEYS_ALONE);
    return ui_back(ui, "Resume") ? CHOSE_RESUME : choice;
}
