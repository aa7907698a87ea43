#include "game/view/ui/layout.h"

Box cut_top(Box *area, float height) {
    Box piece = {area->x, area->y, area->width, height};
    area->y += height + UI_GAP;
    area->height -= height + UI_GAP;
    return piece;
}

Box cut_bottom(Box *area, float height) {
    area->height -= height + UI_GAP;
    return (Box){area->x, area->y + area->height + UI_GAP, area->width, height};
}

Box cut_left(Box *area, float width) {
    Box piece = {area->x, area->y, width, area->height};
    area->x += width + UI_GAP;
    area->width -= width + UI_GAP;
    return piece;
}

Box cut_right(Box *area, float width) {
    area->width -= width + UI_GAP;
    return (Box){area->x + area->width + UI_GAP, area->y, width, area->height};
}

Box cut_row(Box *area) {
    return cut_top(area, UI_ROW);
}

Box box_column(Box area, int index, int count) {
    float pitch = (area.width + UI_GAP) / (float)count;
    return (Box){area.x + pitch * (float)index, area.y, pitch - UI_GAP, area.height};
}

Box box_inset(Box box, float across, float down) {
    return (Box){box.x + across, box.y + down, box.width - 2 * across, box.height - 2 * down};
}

Box box_centered(Box area, float width, float height) {
    return box_inset(area, maxf(area.width - width, 0) / 2, (area.height - height) / 2);
}

Vec2 box_middle(Box box) {
    return (Vec2){box.x + box.width / 2, box.y + box.height / 2};
}

bool box_holds(Box box, Vec2 point) {
    return point.x >= box.x && point.x < box.x + box.width && point.y >= box.y &&
           point.y < box.y + box.height;
}
