#include "game/view/ui/look.h"

#define MARGIN 48.0f
#define WIDEST_FRAME 1160.0f

ScreenColor ui_plate(Ui *ui, Box box, UiTouch touch, ScreenColor color) {
    /* Tall plates lean less, so that all edges stand out by the same few units. */
    float lean = UI_LEAN * minf(1, UI_ROW * 1.3f / box.height);
    canvas_box(ui->canvas, box, lean, faded(color, 0.92f));
    if (!touch.focused)
        return CREAM;
    canvas_box(ui->canvas, box, lean, faded(AMBER, 0.5f + touch.glow / 2));
    canvas_box(ui->canvas, (Box){box.x - 3, box.y, 10 * touch.glow, box.height}, lean, RED);
    return INK;
}

void ui_arrow(Ui *ui, Vec2 middle, Vec2 towards, ScreenColor color) {
    Vec2 base = {middle.x - towards.x * 0.6f, middle.y - towards.y * 0.6f};
    canvas_polygon(ui->canvas,
                   (Vec2[]){{middle.x + towards.x * 0.8f, middle.y + towards.y * 0.8f},
                            {base.x - towards.y, base.y + towards.x},
                            {base.x + towards.y, base.y - towards.x}},
                   3, color);
}

void ui_kerb(Ui *ui, Box box, int blocks) {
    float width = box.width / (float)blocks;
    for (int i = 0; i < blocks; i++)
        canvas_box(ui->canvas, (Box){box.x + width * (float)i, box.y, width, box.height},
                   2 * UI_LEAN, i % 2 ? CREAM : RED);
}

void ui_dim(Ui *ui, float opacity) {
    /* It stays put while the page on it slides in. */
    Canvas *canvas = ui->canvas;
    float page_opacity = canvas->opacity;
    ScreenColor top = faded(INK, opacity), bottom = faded(INK, opacity + 0.14f);
    canvas->opacity = 1;
    canvas_gradient(canvas, (Box){-canvas->shift_x - 1, 0, canvas->width + 2, canvas->height},
                    (ScreenColor[]){top, top, bottom, bottom});
    canvas->opacity = page_opacity;
}

Box ui_frame(const Ui *ui) {
    const Canvas *canvas = ui->canvas;
    float width = minf(canvas->width - 2 * MARGIN, WIDEST_FRAME);
    return (Box){(canvas->width - width) / 2, 24, width,
                 canvas->height - 24 - UI_HINTS_HEIGHT - UI_GAP};
}
