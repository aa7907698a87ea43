#include "common/text.h"
#include "game/view/ui/look.h"

#define CAP_HEIGHT 26.0f

Box ui_bare_page(Ui *ui, const char *title) {
    ui->shows_hints = true;
    Box area = ui_frame(ui), head = cut_top(&area, 76);
    ui_label(ui, (Box){head.x, head.y, head.width, 57}, (TextStyle){FACE_DISPLAY, 46, CREAM}, "%s",
             title);
    ui_kerb(ui, (Box){head.x, head.y + 62, 132, 7}, 6);
    canvas_box(ui->canvas, (Box){head.x + 140, head.y + 65, head.width - 140, 1.5f}, 0,
               faded(CREAM, 0.18f));
    return area;
}

Box ui_page(Ui *ui, const char *title) {
    ui_dim(ui, 0.76f);
    return ui_bare_page(ui, title);
}

Box ui_clear_page(Ui *ui, const char *title) {
    Canvas *canvas = ui->canvas;
    ScreenColor dark = faded(INK, 0.9f), clear = faded(INK, 0);
    Box band = {-canvas->shift_x - 1, 0, canvas->width + 2, 240};
    canvas_gradient(canvas, band, (ScreenColor[]){dark, dark, clear, clear});
    band.y = canvas->height - band.height;
    canvas_gradient(canvas, band, (ScreenColor[]){clear, clear, dark, dark});
    return ui_bare_page(ui, title);
}

Box ui_panel_inside(Box box) {
    return box_inset(box, 20, 16);
}

Box ui_panel(Ui *ui, Box box) {
    canvas_box(ui->canvas, box, 0, PANEL);
    return ui_panel_inside(box);
}

static UiHint hint_of(const Ui *ui, const char *key, const char *pad_control, const char *does) {
    UiHint hint;
    text_store(hint.key, sizeof hint.key, (ui->on_pad ? pad_control : key) ?: "");
    text_store(hint.does, sizeof hint.does, does);
    return hint;
}

void ui_hint(Ui *ui, const char *key, const char *pad_control, const char *does) {
    UiHint hint = hint_of(ui, key, pad_control, does);
    if (hint.key[0] && ui->hint_count < UI_MAX_HINTS && (ui->in_dialog || !ui->dialog))
        ui->hints[ui->hint_count++] = hint;
}

bool ui_back(Ui *ui, const char *does) {
    if (ui->dialog && !ui->in_dialog)
        return false;
    ui->shows_hints = true;
    ui->back = hint_of(ui, "Esc", "B", does);
    bool back =
        ui_take(ui, UI_BACK) || (box_holds(ui->back_box, ui->pointer) && ui_take(ui, UI_CLICK));
    if (back)
        ui_acted(ui, CUE_BACK);
    return back;
}

static float cap_width(Ui *ui, TextStyle style, const char *name) {
    return maxf(canvas_text_width(ui->canvas, style, name) + 16, CAP_HEIGHT);
}

/* Returns its width. */
static float draw_key_cap(Ui *ui, Vec2 left_middle, const char *name) {
    TextStyle style = {FACE_TEXT, 14 * minf(ui->text_size, 1.2f), INK, ALIGN_CENTER};
    Box cap = {left_middle.x, left_middle.y - CAP_HEIGHT / 2, cap_width(ui, style, name),
               CAP_HEIGHT};
    canvas_box(ui->canvas, cap, UI_LEAN / 2, CREAM);
    canvas_text(ui->canvas, box_middle(cap).x, left_middle.y + style.size * 0.36f, style, "%s",
                name);
    return cap.width;
}

static Box draw_hint(Ui *ui, Box *line, const UiHint *hint) {
    Box whole = *line;
    cut_left(line, draw_key_cap(ui, (Vec2){line->x, box_middle(*line).y}, hint->key));
    cut_left(line, ui_label(ui, *line, text_in(UI_NOTE, CREAM, ALIGN_LEFT), "%s", hint->does) + 18);
    whole.width -= line->width;
    return whole;
}

void ui_draw_hints(Ui *ui) {
    Box frame = ui_frame(ui);
    Box line = {frame.x, ui->canvas->height - UI_HINTS_HEIGHT, frame.width, UI_HINTS_HEIGHT - 8};
    ui->back_box = ui->back.key[0] ? draw_hint(ui, &line, &ui->back) : (Box){0};
    for (int i = 0; ui->shows_hints && i < ui->hint_count && line.width > 160; i++)
        draw_hint(ui, &line, &ui->hints[i]);
}
