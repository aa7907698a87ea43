#include <stdio.h>

#include "game/view/ui/look.h"

#define CAPITAL_HEIGHT 0.727f /* of Inter, as a share of its size */
#define ELLIPSIS "\u2026"

TextStyle ui_scaled(const Ui *ui, TextStyle style) {
    style.size *= ui->text_size;
    return style;
}

float ui_label(Ui *ui, Box box, TextStyle style, const char *format, ...) {
    char line[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);

    float smallest = style.size * 0.75f;
    style.size = minf(style.size * ui->text_size, maxf(style.size, box.height * 0.8f));
    float width = canvas_text_width(ui->canvas, style, line);
    /* In a few large steps, since every size takes room among the glyphs. */
    while (width > box.width && style.size > smallest) {
        style.size = maxf(style.size * 0.88f, smallest);
        width = canvas_text_width(ui->canvas, style, line);
    }
    bool cut = width > box.width;
    if (cut) {
        float room = box.width - canvas_text_width(ui->canvas, style, ELLIPSIS);
        line[canvas_text_fitting(ui->canvas, style, line, room)] = '\0';
    }
    return canvas_text(ui->canvas, box.x + box.width * (float)style.align / 2,
                       box_middle(box).y + style.size * CAPITAL_HEIGHT / 2, style, "%s%s", line,
                       cut ? ELLIPSIS : "");
}

void ui_pair(Ui *ui, Box box, TextStyle style, const char *name, ScreenColor color,
             const char *figure) {
    float name_width = canvas_text_width(ui->canvas, style, name);
    float figure_width = canvas_text_width(ui->canvas, style, figure);
    Box right =
        cut_right(&box, (box.width - UI_GAP) * figure_width / (name_width + figure_width + 1));
    ui_label(ui, box, style, "%s", name);
    ui_label(ui, right, text_in(style, color, ALIGN_RIGHT), "%s", figure);
}

void ui_paragraph(Ui *ui, Box *area, TextStyle style, const char *text) {
    cut_top(area, canvas_paragraph(ui->canvas, *area, ui_scaled(ui, style), text));
}

float ui_paragraph_height(Ui *ui, float width, TextStyle style, const char *text) {
    style.color.a = 0;
    return canvas_paragraph(ui->canvas, (Box){.width = width}, ui_scaled(ui, style), text);
}
