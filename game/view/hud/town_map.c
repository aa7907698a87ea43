#include "game/view/hud/town_map.h"

#include "common/text.h"
#include "game/engine/defs/icon.h"
#include "game/view/hud/pin_spread.h"
#include "game/view/hud/shapes.h"
#include "game/view/ui/icons.h"
#include "game/view/ui/layout.h"

#define ROUTE_COLOR ((ScreenColor){0xf0, 0x44, 0x9a, 255})
#define LOOK_AHEAD 0.3f
#define PIN_RADIUS 12.0f
#define PIN_RIM 1.5f

enum { RIBBON_POINTS = 64 };

/* The part of the canvas that a map may draw on. */
typedef struct {
    Box box;
    bool round;
} Window;

/* Up to 1 inside it. */
static float reach_in(Window window, Vec2 at) {
    Vec2 middle = box_middle(window.box);
    float x = (at.x - middle.x) * 2 / window.box.width,
          y = (at.y - middle.y) * 2 / window.box.height;
    return window.round ? sqrtf(x * x + y * y) : maxf(fabsf(x), fabsf(y));
}

static Vec2 held_in(Window window, Vec2 at) {
    Vec2 middle = box_middle(window.box);
    float share = 1 / maxf(reach_in(window, at), 1);
    return (Vec2){lerpf(middle.x, at.x, share), lerpf(middle.y, at.y, share)};
}

MapPin place_pin(const Place *place) {
    static const struct {
        const char *icon;
        Color color;
    } LOOKS[PLACE_KIND_COUNT] = {
        [PLACE_SPOT] = {NULL, {0.75f, 0.45f, 0.03f, 1}},
        [PLACE_HOME] = {"home", {0.03f, 0.5f, 0.42f, 1}},
        [PLACE_WORKSHOP] = {"wrench", {0.8f, 0.2f, 0.02f, 1}},
        [PLACE_DEALER] = {"price_tag", {0.08f, 0.42f, 0.06f, 1}},
        [PLACE_OUTFITTER] = {"shirt", {0.3f, 0.1f, 0.7f, 1}},
        [PLACE_POLICE] = {"shield_star", {0.05f, 0.16f, 0.8f, 1}},
        [PLACE_DEPOT] = {"parcel", {0.4f, 0.2f, 0.06f, 1}},
        [PLACE_TRACK] = {"chequered_flag", {0.75f, 0.06f, 0.05f, 1}},
    };
    return (MapPin){LOOKS[place->kind].icon, place->title, place->stop.position,
                    LOOKS[place->kind].color, .always = place->kind == PLACE_HOME};
}

void map_pin_draw(Canvas *canvas, const Assets *assets, const MapPin *pin, Vec2 at, float radius) {
    const Icon *icon = pin->icon ? assets_find(assets, &ICON_KIND, pin->icon) : NULL;
    radius *= icon ? 1 : 0.5f;
    canvas_dot(canvas, at, radius + PIN_RIM, INK);
    canvas_dot(canvas, at, radius, color_to_screen(pin->color));
    if (icon)
        icon_badge_draw(canvas, assets, icon->cell, at, 1.45f * radius);
}

static void draw_ribbon(Canvas *canvas, const Vec2 *points, int count, float width) {
    if (count > 1)
        hud_ribbon(canvas, points, count, false, width, ROUTE_COLOR);
}

/* The route's points are close enough together for it to end at the last one inside. */
static void draw_route(Canvas *canvas, Window window, const TownMap *map, const ChartView *view) {
    const float WIDTH = 4.5f;
    Vec2 points[RIBBON_POINTS];
    int count = 0;
    for (int i = 0; i < map->route_count; i++) {
        Vec2 at = chart_place(view, map->route[i]);
        if (reach_in(window, at) > 1) {
            draw_ribbon(canvas, points, count, WIDTH);
            count = 0;
            continue;
        }
        if (count > 0 && fabsf(at.x - points[count - 1].x) + fabsf(at.y - points[count - 1].y) < 3)
            continue;
        points[count++] = at;
        if (count == RIBBON_POINTS) {
            draw_ribbon(canvas, points, count, WIDTH);
            points[0] = at;
            count = 1;
        }
    }
    draw_ribbon(canvas, points, count, WIDTH);
}

static Vec2 pin_place(const TownMap *map, const ChartView *view, int pin) {
    return chart_place(view, map->pins_drawn_at ? map->pins_drawn_at[pin] : map->pins[pin].at);
}

/* From each pin that has been moved aside to where it belongs. */
static void draw_stalks(Canvas *canvas, Window window, const TownMap *map, const ChartView *view) {
    for (int i = 0; map->pins_drawn_at && i < map->pin_count; i++) {
        Vec2 head = pin_place(map, view, i), foot = chart_place(view, map->pins[i].at);
        if ((head.x != foot.x || head.y != foot.y) && reach_in(window, head) <= 1)
            canvas_line(canvas, head, held_in(window, foot), 4, INK);
    }
}

static void draw_marks(Canvas *canvas, Window window, const TownMap *map, const ChartView *view,
                       float radius) {
    draw_route(canvas, window, map, view);
    draw_stalks(canvas, window, map, view);
    for (const MapPin *pin = map->pins; pin < map->pins + map->pin_count; pin++) {
        Vec2 at = pin_place(map, view, (int)(pin - map->pins));
        if (reach_in(window, at) <= 1 || (pin->always && window.round))
            map_pin_draw(canvas, map->assets, pin, held_in(window, at), radius);
    }
    if (map->goal) {
        Vec2 at = held_in(window, chart_place(view, map->goal->at));
        hud_arc(canvas, at, radius + 1, (Range){0, 360}, 7, INK);
        hud_arc(canvas, at, radius + 1, (Range){0, 360}, 4, ROUTE_COLOR);
    }
    Vec2 at = held_in(window, chart_place(view, map->player.position));
    float heading_deg = chart_heading_deg(view, quat_rotate(map->player.rotation, VEC3_FORWARD));
    hud_pointer(canvas, at, heading_deg, 13, INK);
    hud_pointer(canvas, at, heading_deg, 8.5f, AMBER);
}

void town_minimap_draw(Canvas *canvas, Vec2 middle, const TownMap *map, Vec3 facing,
                       float reach_m) {
    const float RADIUS = TOWN_MINIMAP_RADIUS;
    Vec3 up = vec3_unit((Vec3){facing.x, facing.y + 1e-6f});
    ChartView view = {middle,
                      vec3_step(map->player.position, up, reach_m * LOOK_AHEAD),
                      {up.x, up.y},
                      RADIUS / reach_m};
    Vec2 corners[MAX_CHART_CORNERS];
    for (int i = 0; i < MAX_CHART_CORNERS; i++)
        corners[i] = hud_around(middle, RADIUS, 360.0f * (float)i / MAX_CHART_CORNERS);
    chart_draw(map->chart, canvas, &view, corners, MAX_CHART_CORNERS);
    hud_ribbon(canvas, corners, MAX_CHART_CORNERS, true, 6, INK);

    Vec2 north = hud_around(middle, RADIUS, chart_heading_deg(&view, (Vec3){0, 1}));
    canvas_dot(canvas, north, 9, INK);
    canvas_text(canvas, north.x, north.y + 4.5f, hud_words(12, CREAM, ALIGN_CENTER), "N");
    Box box = {middle.x - RADIUS, middle.y - RADIUS, 2 * RADIUS, 2 * RADIUS};
    draw_marks(canvas, (Window){box_inset(box, 3, 3), true}, map, &view, 9.5f);
}

static Vec3 middle_of(const District *district) {
    Vec3 middle = {0};
    for (int i = 0; i < district->outline.count; i++) {
        Vec2 corner = district->outline.items[i];
        middle = vec3_step(middle, (Vec3){corner.x, corner.y}, 1 / (float)district->outline.count);
    }
    return middle;
}

static bool covers_a_pin(const TownMap *map, const ChartView *view, Box label) {
    for (int i = 0; i < map->pin_count; i++)
        if (map->pins[i].icon && box_holds(box_inset(label, -12, -12), pin_place(map, view, i)))
            return true;
    return false;
}

static void name_district(Canvas *canvas, Box box, const TownMap *map, const ChartView *view,
                          const District *district) {
    TextStyle style = hud_words(12, CREAM, ALIGN_CENTER);
    Vec3 middle = middle_of(district);
    Vec2 at = chart_place(view, middle);
    float width = canvas_text_width(canvas, style, district->title) + 10;
    Box label = {at.x - width / 2, at.y - 9, width, 17};
    for (int tries = 0; tries < 4 && covers_a_pin(map, view, label); tries++)
        label.y += 8;
    /* One that surrounds others has no middle of its own. */
    if (!text_equal(town_district_at(map->town, middle), district->title) ||
        !box_holds(box_inset(box, width / 2, 12), box_middle(label)))
        return;
    canvas_box(canvas, label, 0, faded(INK, 0.6f));
    canvas_text(canvas, at.x, label.y + 13, style, "%s", district->title);
}

void town_map_spread_pins(const TownMap *map, const ChartView *view, Vec3 *drawn_at) {
    pins_spread(map->pins, map->pin_count, (PIN_RADIUS + PIN_RIM) / view->units_per_m, drawn_at);
}

void town_map_draw(Canvas *canvas, Box box, const TownMap *map, const ChartView *view) {
    float right = box.x + box.width, bottom = box.y + box.height;
    const Vec2 corners[] = {{box.x, box.y}, {right, box.y}, {right, bottom}, {box.x, bottom}};
    chart_draw(map->chart, canvas, view, corners, COUNT_OF(corners));
    for (int i = 0; i < map->town->plan->districts.count; i++)
        name_district(canvas, box, map, view, &map->town->plan->districts.items[i]);
    draw_marks(canvas, (Window){box_inset(box, 12, 12)}, map, view, PIN_RADIUS);
}
