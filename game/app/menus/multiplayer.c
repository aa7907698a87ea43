#include "common/unused.h"
#include "game/app/menus/screens.h"

static void show_multiplayer(App *app, UNUSED void *state) {
    Ui *ui = &app->ui;
    Box button = ui_state(ui, ui_page(ui, "Multiplayer"), STATE_EMPTY, "Not in this version",
                          "Kerbside has no live races against other people yet. You can race "
                          "anyone's record as a ghost, or take on a grid of AI rivals.");
    const ScreenType *next = NULL;
    if (ui_button_as(ui, button, (UiButton){"Race AI rivals", .primary = true})) {
        app->settings.last_mode = PLAY_RACE;
        next = &SINGLE_PLAYER_SCREEN;
    }
    button.y += UI_ROW + UI_GAP;
    const ScreenType *records = screen_named("records");
    if (records && ui_button(ui, button, "Race a record's ghost"))
        next = records;
    if (next || ui_back(ui, "Back"))
        app_pop(app);
    if (next)
        app_push(app, next, NULL);
}

const ScreenType MULTIPLAYER_SCREEN = {"multiplayer", .show = show_multiplayer};
