#include <string.h>

#include "common/text.h"
#include "game/view/ui/look.h"

#define ROW_GAP 2.0f
#define SCROLL_STEP 80.0f
#define BAR_ROOM 12.0f
#define ENDLESS 1e6f
#define UP_AND_DOWN "\u2191 \u2193"

static Box cell_of(Box line, const UiColumn *columns, int index) {
    float total = 0, before = 0;
    for (int i = 0; columns[i].title; i++) {
        total += columns[i].share;
        before += i < index ? columns[i].share : 0;
    }
    line = box_inset(line, UI_PADDING - UI_GAP, 0);
    Box cell = {line.x + line.width * before / total, line.y,
                line.width * columns[index].share / total, line.height};
    return box_inset(cell, UI_GAP, 0);
}

static Box cut_line(Box *area) {
    Box line = cut_top(area, UI_TABLE_ROW - UI_GAP);
    line.height = UI_TABLE_ROW - ROW_GAP;
    return line;
}

void ui_table_head(Ui *ui, Box *area, const UiColumn *columns) {
    Box line = cut_line(area);
    for (int i = 0; columns[i].title; i++)
        ui_label(ui, cell_of(line, columns, i), text_in(UI_NOTE, AMBER, columns[i].align), "%s",
                 columns[i].title);
}

bool ui_table_row(Ui *ui, Box *area, const UiColumn *columns, UiNames cells, bool marked) {
    AUTO(buffer_free) Buffer label = {0};
    for (int i = 0; columns[i].title; i++)
        buffer_printf(&label, "%s%s", i ? " " : "", cells[i]);
    Box line = cut_line(area);
    UiTouch touch = ui_touch(ui, line, buffer_text(&label), NULL);
    ScreenColor ink = ui_plate(ui, line, touch, marked ? faded(TEAL, 0.45f) : faded(SLATE, 0.7f));
    if (marked)
        ui_arrow(ui, (Vec2){line.x + 13, box_middle(line).y}, (Vec2){5, 0}, ink);
    for (int i = 0; columns[i].title; i++)
        ui_label(ui, cell_of(line, columns, i), (TextStyle){FACE_TEXT, 17, ink, columns[i].align},
                 "%s", cells[i]);
    return ui_pressed(ui, touch);
}

static float furthest(const UiScroll *scroll) {
    return maxf(scroll->content_height - scroll->window.height, 0);
}

static Box bar_of(const UiScroll *scroll) {
    Box window = scroll->window;
    return (Box){window.x + window.width - 4, window.y, 4, window.height};
}

Box ui_scroll_begin(Ui *ui, UiScroll *scroll, Box window) {
    scroll->window = window;
    if (furthest(scroll) > 0 && ui_take(ui, UI_WHEEL))
        scroll->offset -= ui->input.wheel * SCROLL_STEP;
    scroll->held &= ui->dragging;
    if (furthest(scroll) > 0 && box_holds(box_inset(bar_of(scroll), -6, 0), ui->pointer) &&
        ui_take(ui, UI_CLICK))
        scroll->held = ui->dragging = true;
    if (scroll->held)
        scroll->offset =
            (ui->pointer.y - window.y) / window.height * scroll->content_height - window.height / 2;
    scroll->offset = clampf(scroll->offset, 0, furthest(scroll));
    ui->scroll = scroll;
    ui->canvas->visible_y = (Range){window.y, window.y + window.height};
    float bar_room = furthest(scroll) > 0 ? BAR_ROOM + UI_GAP : 0;
    return (Box){window.x, window.y - scroll->offset, window.width - bar_room, ENDLESS};
}

static void follow_focus(Ui *ui, UiScroll *scroll) {
    Box window = scroll->window;
    for (size_t i = 0; ui->follow_focus && i < ui->widgets.count; i++) {
        const UiWidget *widget = &ui->widgets.items[i];
        if (widget->id != ui->focus.id || widget->scroll != scroll)
            continue;
        /* With a row to spare, which shows that there is more. */
        float below = widget->box.y + widget->box.height + UI_ROW - window.y - window.height;
        float above = window.y + UI_ROW - widget->box.y;
        scroll->offset += maxf(below, 0) - maxf(above, 0);
        ui->follow_focus = ui->idle = false;
    }
}

void ui_scroll_end(Ui *ui, UiScroll *scroll, Box rest) {
    scroll->content_height = rest.y - UI_GAP - (scroll->window.y - scroll->offset);
    follow_focus(ui, scroll);
    scroll->offset = clampf(scroll->offset, 0, furthest(scroll));
    ui->scroll = NULL;
    canvas_show_all(ui->canvas);
    if (furthest(scroll) == 0)
        return;
    Box bar = bar_of(scroll);
    canvas_box(ui->canvas, bar, 0, faded(CREAM, 0.15f));
    float length = maxf(bar.height * bar.height / scroll->content_height, 24);
    bar.y += (bar.height - length) * scroll->offset / furthest(scroll);
    bar.height = length;
    canvas_box(ui->canvas, bar, 0, CREAM);
}

void ui_scrolling_text(Ui *ui, Box box, const char *label, UiScroll *scroll, const char *text) {
    UiTouch touch = ui_touch(ui, box, label, NULL);
    Box inside = ui_panel(ui, box);
    if (touch.focused) {
        canvas_box(ui->canvas, (Box){box.x, box.y, 5, box.height}, 0, AMBER);
        ui_hint(ui, furthest(scroll) > 0 ? UP_AND_DOWN : NULL, UP_AND_DOWN, "Scroll");
        if (scroll->offset < furthest(scroll) && ui_take(ui, UI_DOWN))
            scroll->offset += SCROLL_STEP;
        if (scroll->offset > 0 && ui_take(ui, UI_UP))
            scroll->offset -= SCROLL_STEP;
        int pages = ui_take(ui, UI_NEXT_TAB) - ui_take(ui, UI_PREVIOUS_TAB);
        int ends = ui_take(ui, UI_TO_END) - ui_take(ui, UI_TO_START);
        scroll->offset += (float)pages * (inside.height - UI_ROW) + (float)ends * ENDLESS;
    }
    Box area = ui_scroll_begin(ui, scroll, inside);
    while (*text) {
        size_t length = strcspn(text, "\n");
        AUTO_FREE char *line = text_format("%.*s", (int)length, text);
        bool heading = text_starts_with(line, "# ");
        ui_paragraph(ui, &area, heading ? UI_HEADING : UI_BODY, heading ? line + 2 : line);
        text += length + (text[length] == '\n');
    }
    ui_scroll_end(ui, scroll, area);
}
