#include <stdio.h>
#include <string.h>

#include "common/text.h"
#include "game/view/ui/look.h"

#define DIALOG_WIDTH 700.0f
#define DIALOG_PADDING 32.0f
#define TOAST_WIDTH 520.0f
#define TOAST_FADE_S 0.15f

static ScreenColor tone_color(UiTone tone) {
    return tone == UI_GOOD ? TEAL : tone == UI_BAD ? RED : UI_MUTED;
}

/* A tick, an exclamation mark or an i, so that the tone is not told by colour alone. */
static void draw_sign(Ui *ui, Vec2 at, float radius, UiTone tone) {
    Canvas *canvas = ui->canvas;
    float stroke = radius * 0.26f, way = tone == UI_BAD ? radius : -radius;
    canvas_dot(canvas, at, radius, tone_color(tone));
    if (tone == UI_GOOD) {
        Vec2 foot = {at.x - radius * 0.12f, at.y + radius * 0.36f};
        canvas_line(canvas, (Vec2){at.x - radius * 0.46f, at.y}, foot, stroke, INK);
        canvas_line(canvas, foot, (Vec2){at.x + radius * 0.46f, at.y - radius * 0.34f}, stroke,
                    INK);
    } else {
        canvas_line(canvas, (Vec2){at.x, at.y - way * 0.5f}, (Vec2){at.x, at.y + way * 0.1f},
                    stroke, INK);
        canvas_dot(canvas, (Vec2){at.x, at.y + way * 0.47f}, stroke * 0.6f, INK);
    }
}

void ui_progress(Ui *ui, Box box, float share, const char *stage) {
    share = clampf(share, 0, 1);
    Box bar = cut_bottom(&box, 12);
    ui_label(ui, cut_right(&box, 80), text_in(UI_BODY, AMBER, ALIGN_RIGHT), "%.0f%%",
             floorf(share * 100));
    ui_label(ui, box, UI_BODY, "%s", stage);
    canvas_box(ui->canvas, bar, 2 * UI_LEAN, SLATE);
    bar.width *= share;
    if (bar.width > 1)
        canvas_box(ui->canvas, bar, 2 * UI_LEAN, AMBER);
}

static float status_indent(const Ui *ui) {
    return 22 * ui->text_size + UI_GAP;
}

void ui_status(Ui *ui, Box *area, UiTone tone, const char *text) {
    float radius = 10 * ui->text_size, indent = status_indent(ui);
    draw_sign(ui, (Vec2){area->x + radius, area->y + radius * 1.15f}, radius, tone);
    Box words = {area->x + indent, area->y, area->width - indent, 0};
    cut_top(area, canvas_paragraph(ui->canvas, words, ui_scaled(ui, UI_BODY), text));
}

static void draw_emblem(Ui *ui, Vec2 at, UiState state) {
    if (state == STATE_ERROR || state == STATE_DONE) {
        draw_sign(ui, at, 28, state == STATE_DONE ? UI_GOOD : UI_BAD);
        return;
    }
    for (int i = 0; state == STATE_LOADING && i < 5; i++) {
        float lit = 1 - (float)fmod(ui->time_s * 1.2 + (5 - i) * 0.14, 1);
        canvas_box(ui->canvas, (Box){at.x - 62 + 26 * (float)i, at.y - 14, 20, 28}, 2 * UI_LEAN,
                   faded(i % 2 ? CREAM : RED, 0.2f + 0.8f * lit));
    }
    /* A chequered flag that nobody has taken yet. */
    for (int i = 0; state == STATE_EMPTY && i < 15; i++) {
        int column = i % 5, row = i / 5;
        Box square = {at.x - 34 + 15 * (float)column - 3 * (float)row, at.y - 22 + 15 * (float)row,
                      15, 15};
        canvas_box(ui->canvas, square, UI_LEAN, i % 2 ? SLATE : UI_MUTED);
    }
    for (int i = 0; state == STATE_OFFLINE && i < 4; i++) {
        float height = 12 * (float)(i + 1);
        canvas_box(ui->canvas, (Box){at.x - 32 + 17 * (float)i, at.y + 24 - height, 12, height}, 0,
                   faded(UI_MUTED, i ? 0.3f : 1));
    }
}

Box ui_state(Ui *ui, Box area, UiState state, const char *title, const char *text) {
    TextStyle words = text_in(UI_BODY, UI_MUTED, ALIGN_CENTER);
    float width = minf(area.width - 32, 600 * ui->text_size);
    float height = 64 + 44 + ui_paragraph_height(ui, width, words, text) + UI_ROW + 5 * UI_GAP;
    ui_panel(ui, area);
    Box column = box_centered(area, width, minf(height, area.height - 16));
    draw_emblem(ui, box_middle(cut_top(&column, 64)), state);
    ui_label(ui, cut_top(&column, 44), text_in(UI_TITLE, CREAM, ALIGN_CENTER), "%s", title);
    ui_paragraph(ui, &column, words, text);
    cut_top(&column, UI_GAP);
    return box_centered(cut_row(&column), 300, UI_ROW);
}

void ui_toast(Ui *ui, UiTone tone, const char *format, ...) {
    UiToast toast = {.tone = tone};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(toast.text.message, sizeof toast.text.message, format, arguments);
    va_end(arguments);
    for (int i = 0; i < ui->toast_count; i++)
        if (text_equal(ui->toasts[i].text.message, toast.text.message)) {
            ui->toasts[i].age_s = minf(ui->toasts[i].age_s, TOAST_FADE_S);
            return;
        }
    if (ui->toast_count == UI_MAX_TOASTS)
        memmove(ui->toasts, ui->toasts + 1, (size_t)--ui->toast_count * sizeof toast);
    ui->toasts[ui->toast_count++] = toast;
}

void ui_draw_toasts(Ui *ui) {
    float y = 20 + ui->toasts_lowered;
    ui->toasts_lowered = 0;
    int kept = 0;
    for (int i = 0; i < ui->toast_count; i++) {
        UiToast toast = ui->toasts[i];
        const char *text = toast.text.message;
        toast.age_s += ui->seconds;
        float left_s = 2.5f + 0.05f * (float)strlen(text) - toast.age_s;
        if (left_s <= 0)
            continue;
        ui->toasts[kept++] = toast;
        ui->canvas->opacity = ui->still ? 1 : minf(minf(toast.age_s, left_s) / TOAST_FADE_S, 1);
        float words_width = minf(canvas_text_width(ui->canvas, ui_scaled(ui, UI_BODY), text) + 2,
                                 TOAST_WIDTH * ui->text_size);
        float width = words_width + status_indent(ui) + 36;
        Box box = {ui->canvas->width - 24 - width, y, width,
                   ui_paragraph_height(ui, words_width, UI_BODY, text) + 24};
        canvas_box(ui->canvas, box_inset(box, -2, -2), 0, tone_color(toast.tone));
        canvas_box(ui->canvas, box, 0, INK);
        Box inside = box_inset(box, 18, 12);
        ui_status(ui, &inside, toast.tone, text);
        y += box.height + 12;
    }
    ui->toast_count = kept;
    ui->canvas->opacity = 1;
}

static Box open_dialog(Ui *ui, const char *title, const char *text, float height) {
    ui_enter_dialog(ui, title);
    ui->shows_hints = true;
    ui_dim(ui, 0.62f);
    Box frame = ui_frame(ui);
    float width = minf(DIALOG_WIDTH * ui->text_size, frame.width);
    float words = *text ? ui_paragraph_height(ui, width - 2 * DIALOG_PADDING, UI_BODY, text) : 0;
    float whole = 2 * DIALOG_PADDING + UI_ROW + UI_GAP + (*text ? words + 3 * UI_GAP : 0) + height;
    Box box = box_centered(frame, width, minf(whole, frame.height));
    canvas_box(ui->canvas, box_inset(box, -1.5f, -1.5f), 0, SLATE);
    canvas_box(ui->canvas, box, 0, INK);
    ui_kerb(ui, (Box){box.x, box.y - 4, box.width, 8}, 23);
    Box area = box_inset(box, DIALOG_PADDING, DIALOG_PADDING);
    Box room = cut_bottom(&area, height);
    ui_label(ui, cut_row(&area), UI_TITLE, "%s", title);
    ui->canvas->visible_y.max = room.y;
    ui_paragraph(ui, &area, UI_BODY, text);
    canvas_show_all(ui->canvas);
    return room;
}

Box ui_dialog_begin(Ui *ui, const char *title, const char *text, float height) {
    Box room = open_dialog(ui, title, text, height + (height > 0 ? UI_GAP : 0) + UI_ROW);
    ui->dialog_buttons = cut_bottom(&room, UI_ROW);
    return room;
}

int ui_dialog_end(Ui *ui, UiNames buttons) {
    int count = 0, chosen = DIALOG_OPEN;
    while (buttons && buttons[count])
        count++;
    for (int i = 0; i < count; i++)
        if (ui_button(ui, box_column(ui->dialog_buttons, count > 1 ? i : 1, count > 1 ? count : 2),
                      buttons[i]))
            chosen = i;
    if (count > 0 && ui_back(ui, buttons[0]))
        chosen = 0;
    ui_leave_dialog(ui);
    return chosen;
}

int ui_dialog(Ui *ui, const char *title, const char *text, UiNames buttons) {
    ui_dialog_begin(ui, title, text, 0);
    return ui_dialog_end(ui, buttons);
}
