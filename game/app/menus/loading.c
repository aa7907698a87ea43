#include "game/app/menus/screens.h"
#include "game/view/ui/look.h"

void loading_show(App *app) {
    Ui *ui = &app->ui;
    Canvas *canvas = ui->canvas;
    VenueProgress progress = venue_progress(&app->venue);
    canvas_gradient(canvas, (Box){0, 0, canvas->width, canvas->height},
                    (ScreenColor[]){SLATE, SLATE, INK, INK});
    Box area = box_centered(ui_frame(ui), 720, 220);
    ui_label(ui, cut_top(&area, 28), UI_HEADING, "Loading");
    ui_label(ui, cut_top(&area, 70), (TextStyle){FACE_DISPLAY, 64, CREAM}, "%s",
             venue_title(&app->venue));
    ui_kerb(ui, (Box){area.x, area.y + 4, 176, 9}, 8);
    ui_progress(ui, cut_bottom(&area, UI_ROW), progress.share, progress.stage);
    if (ui_back(ui, "Cancel"))
        app_pop(app);
}
