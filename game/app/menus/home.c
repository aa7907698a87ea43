#include "common/unused.h"
#include "game/app/menus/screens.h"
#include "game/app/race/race_screen.h"
#include "game/view/ui/look.h"

static bool open_home(App *app, UNUSED void *state, UNUSED const void *argument, Error *err) {
    const Track *track =
        assets_require(app->data->assets, &TRACK_KIND, app->options->race.track_name, err);
    app_preview_track(app, track);
    return track != NULL;
}

static void show_home(App *app, UNUSED void *state) {
    Ui *ui = &app->ui;
    Box area = ui_page(ui, "Kerbside");
    area.width = 360;
    if (ui_button(ui, cut_row(&area), "Drive"))
        app_push(app, &RACE_SCREEN, NULL);
    if (ui_button(ui, cut_row(&area), "Quit"))
        app_quit(app);
}

const ScreenType HOME_SCREEN = {"home", .open = open_home, .show = show_home};
