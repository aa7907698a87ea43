#include "game/app/menus/screens.h"
#include "game/view/ui/look.h"

void loading_show(App *app) {
    Ui *ui = &app->ui;
    VenueProgress progress = venue_progress(&app->venue);
    canvas_gradient(ui->canvas, (Box){0, 0, ui->canvas->width, ui->canvas->height},
                    (ScreenColor[]){SLATE, SLATE, INK, INK});
    Box area = ui_frame(ui);
    ui_progress(ui, cut_bottom(&area, UI_ROW), progress.share, progress.stage);
    ui_label(ui, cut_bottom(&area, 80), (TextStyle){FACE_DISPLAY, 56, CREAM}, "%s",
             app->venue.wanted->title);
    if (ui_back(ui, "Cancel"))
        app_pop(app);
}
