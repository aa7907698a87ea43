#include "game/view/ui/icons.h"

#include "game/engine/defs/icon.h"
#include "game/engine/defs/outline.h"

/* Where an icon's frame lies on the canvas. */
typedef struct {
    Vec2 bottom_left;
    float scale;
} Frame;

static Vec2 on_canvas(Frame frame, Vec2 point) {
    return (Vec2){frame.bottom_left.x + point.x * frame.scale,
                  frame.bottom_left.y - point.y * frame.scale};
}

static void draw_shape(Canvas *canvas, Frame frame, const IconShape *shape, ScreenColor color) {
    int count = shape->outline.count;
    if (count == 0) {
        canvas_dot(canvas, on_canvas(frame, (Vec2){shape->disc.x, shape->disc.y}),
                   shape->disc.z * frame.scale, color);
        return;
    }
    bool clockwise = outline_area(shape->outline.items, count) < 0;
    Vec2 corners[MAX_ICON_CORNERS];
    for (int i = 0; i < count; i++)
        corners[i] = on_canvas(frame, shape->outline.items[clockwise ? i : count - 1 - i]);
    canvas_polygon(canvas, corners, count, color);
}

static void draw_icon(Canvas *canvas, const Icon *icon, Frame frame, CarColors colors) {
    const Color paints[] = {[PAINT_NONE] = {1, 1, 1, 1},
                            [PAINT_MAIN] = colors.main,
                            [PAINT_SECONDARY] = colors.secondary};
    for (int i = 0; icon && i < icon->shapes.count; i++) {
        const IconShape *shape = &icon->shapes.items[i];
        draw_shape(canvas, frame, shape,
                   color_to_screen(color_tint(paints[shape->paint], shape->color)));
    }
}

void car_icon_draw(Canvas *canvas, const Assets *assets, const Car *car, Color main, Box box) {
    float scale = minf(box.width / ICON_WIDTH, box.height / ICON_HEIGHT);
    Frame frame = {{box.x + (box.width - ICON_WIDTH * scale) / 2,
                    box.y + (box.height + ICON_HEIGHT * scale) / 2},
                   scale};
    draw_icon(canvas, icon_at(assets, car->icon), frame, (CarColors){main, car->colors.secondary});
}

void icon_badge_draw(Canvas *canvas, const Assets *assets, Vec2 cell, Vec2 middle, float size) {
    Frame frame = {{middle.x - size / 2, middle.y + size / 2}, size / ICON_HEIGHT};
    draw_icon(canvas, icon_at(assets, cell), frame, (CarColors){{1, 1, 1, 1}, {1, 1, 1, 1}});
}
