/* Home's line about the server, and its button for an update. */
#include <inttypes.h>

#include "common/text.h"
#include "game/app/online/screens.h"
#include "game/view/ui/look.h"

static char *link_text(const Online *online, const Settings *settings) {
    if (online->link == LINK_ONLINE && online->account.token[0])
        return text_format("Online as %s", online->account.name);
    if (online->link == LINK_UNKNOWN)
        return text_copy(settings->check_updates ? "Looking for the server\u2026"
                                                 : "Not connected");
    return text_copy(online->link == LINK_ONLINE ? "Online" : "Offline. Everything still plays");
}

static void show_link(App *app, Box line) {
    Ui *ui = &app->ui;
    AUTO_FREE char *text = link_text(&app->online, &app->settings);
    float width =
        minf(canvas_text_width(ui->canvas, ui_scaled(ui, UI_NOTE), text) + 54, line.width);
    Box plate = cut_right(&line, width);
    canvas_box(ui->canvas, plate, UI_LEAN, faded(INK, 0.75f));
    canvas_dot(ui->canvas, (Vec2){plate.x + 20, box_middle(plate).y}, 5,
               app->online.link == LINK_ONLINE ? TEAL : UI_MUTED);
    cut_left(&plate, 26);
    cut_right(&plate, 4);
    ui_label(ui, plate, text_in(UI_NOTE, CREAM, ALIGN_LEFT), "%s", text);
}

void online_corner_show(App *app, Box *area) {
    const Updates *updates = &app->online.updates;
    online_look_around(&app->online, &app->settings);
    show_link(app, cut_top(area, 30));
    bool has_news = updates_have_news(updates);
    bool updating = updates->task && updates->verb == UPDATES_APPLY;
    AUTO_FREE char *version = text_format(
        "version %" PRId64, has_news ? updates->offer.version : updates->installed_version);
    UiButton button = {updating                 ? "Updating\u2026"
                       : has_news               ? "Update available"
                       : updates->needs_restart ? "Restart to finish"
                                                : "Updates",
                       updates->folder ? version : NULL, has_news || updates->needs_restart};
    if (ui_button_as(&app->ui, cut_row(area), button))
        app_push(app, &UPDATES_SCREEN, NULL);
}
