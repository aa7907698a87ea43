#include "game/app/race/field_table.h"

#include "game/view/ui/icons.h"
#include "game/view/ui/look.h"

#define HEAD_HEIGHT 32.0f
#define TALLEST_ROW 42.0f
#define CELL_WIDTH 92.0f
#define CAR_NAMES_FROM_WIDTH 520.0f

static void draw_row(Ui *ui, Box line, const FieldTable *table, int place) {
    const FieldRow *row = &table->rows[place];
    bool own = row->number == 0, wide = line.width > CAR_NAMES_FROM_WIDTH;
    ScreenColor front = own ? INK : CREAM, muted = own ? INK : UI_MUTED;
    canvas_box(ui->canvas, line, 0, own ? AMBER : HUD_PLATE);
    line = box_inset(line, 12, 0);
    ui_label(ui, cut_left(&line, 26), hud_figures(19, front, ALIGN_CENTER), "%d", place + 1);
    ui_label(ui, cut_right(&line, CELL_WIDTH), hud_figures(18, front, ALIGN_RIGHT), "%s",
             row->cells[1].text);
    ui_label(ui, cut_right(&line, CELL_WIDTH - 14), hud_words(15, muted, ALIGN_RIGHT), "%s",
             row->cells[0].text);
    Box icon = box_inset(cut_left(&line, wide ? 62 : 44), 0, 3);
    if (row->car)
        car_icon_draw(ui->canvas, table->assets, row->car, row->paint, icon);
    if (row->car && wide)
        ui_label(ui, cut_right(&line, 104), hud_words(14, muted, ALIGN_LEFT), "%s",
                 row->car->title);
    ui_label(ui, line, hud_words(17, front, ALIGN_LEFT), "%s",
             row->name ?: (own ? player_title(table->autopilot) : driver_name(row->number)));
}

void field_table_draw(Ui *ui, Box area, const FieldTable *table) {
    Box head = {area.x, area.y, area.width, HEAD_HEIGHT - 2};
    canvas_box(ui->canvas, head, 0, HUD_PLATE);
    head = box_inset(head, 12, 0);
    for (int cell = 1; cell >= 0; cell--)
        ui_label(ui, cut_right(&head, CELL_WIDTH), hud_words(14, AMBER, ALIGN_RIGHT), "%s",
                 table->titles[cell]);
    ui_label(ui, head, hud_words(14, AMBER, ALIGN_LEFT), "%s",
             table->heading ?: "Rivals are driven by AI");
    float step = floorf(minf(TALLEST_ROW, (area.height - HEAD_HEIGHT) / (float)table->count));
    for (int place = 0; place < table->count; place++)
        draw_row(ui,
                 (Box){area.x, area.y + HEAD_HEIGHT + step * (float)place, area.width, step - 2},
                 table, place);
}
