#include "game/view/ui/overlay.h"

#define ROW_HEIGHT 16.0f

typedef struct {
    Canvas *canvas;
    float left, right, y;
} Column;

static void heading(Column *column, const char *left, const char *right) {
    column->y += ROW_HEIGHT + 6;
    canvas_text(column->canvas, column->left, column->y, (TextStyle){FACE_TEXT, 12, AMBER}, "%s",
                left);
    canvas_text(column->canvas, column->right, column->y,
                (TextStyle){FACE_TEXT, 12, AMBER, ALIGN_RIGHT}, "%s", right);
}

static void row(Column *column, const char *name, float bar, float figure) {
    column->y += ROW_HEIGHT;
    canvas_text(column->canvas, column->left, column->y, (TextStyle){FACE_TEXT, 12, CREAM}, "%s",
                name);
    if (bar > 0.01f)
        canvas_box(column->canvas, (Box){column->left + 90, column->y - 8, 100 * minf(bar, 1), 8},
                   0, TEAL);
    canvas_text(column->canvas, column->right, column->y,
                (TextStyle){FACE_TEXT, 12, CREAM, ALIGN_RIGHT}, "%.1f", figure);
}

void overlay_draw(Canvas *canvas, const OverlayInfo *info) {
    int systems = 0;
    float total_us = 1e-3f;
    for (; info->systems[systems].name; systems++)
        total_us += info->system_us[systems];
    Box panel = {24, 108, 264, (float)(systems + WORK_COUNT + 4) * ROW_HEIGHT + 58};
    canvas_box(canvas, panel, 0, faded(INK, 0.92f));
    Column column = {canvas, panel.x + 12, panel.x + panel.width - 12, panel.y};
    heading(&column, "SYSTEMS", "\u00b5s a tick");
    for (int i = 0; i < systems; i++)
        row(&column, info->systems[i].name, info->system_us[i] / total_us, info->system_us[i]);
    heading(&column, "BUDGET, AND SHARE KEPT", "ms");
    for (int work = 0; work < WORK_COUNT; work++)
        row(&column, WORK_NAMES[work], info->budget->share[work], info->budget->cost_ms[work]);
    row(&column, "frame", 0, info->budget->frame_ms);
    row(&column, "target", 0, info->budget->target_ms);
    TextStyle note = {FACE_TEXT, 12, faded(CREAM, 0.7f)};
    canvas_text(canvas, column.left, column.y + 22, note, "%d entities, %d particles, %d lights",
                info->entities, info->particles, info->lights);
    canvas_text(canvas, column.left, column.y + 38, note, "%d triangles, %d calls, %d threads",
                info->triangles, info->calls, info->threads);
}

static float draw_message(Canvas *canvas, float y, const char *text, ScreenColor edge) {
    Box box = {canvas->width / 2 - 330, y + 9, 660, 0};
    float height = canvas_paragraph(canvas, box, (TextStyle){FACE_TEXT, 16}, text) + 18;
    canvas_box(canvas, (Box){box.x - 22, y, box.width + 38, height}, 0, faded(INK, 0.95f));
    canvas_box(canvas, (Box){box.x - 22, y, 8, height}, 0, edge);
    canvas_paragraph(canvas, box, (TextStyle){FACE_TEXT, 16, CREAM}, text);
    return y + height + 6;
}

void messages_draw(Canvas *canvas, const char *const *problems, const char *notice) {
    float y = 150;
    for (; *problems; problems++)
        y = draw_message(canvas, y, *problems, RED);
    if (notice)
        draw_message(canvas, y, notice, TEAL);
}
