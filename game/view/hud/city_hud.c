#include "game/view/hud/city_hud.h"

#include <stdio.h>

#include "game/view/hud/career_hud.h"
#include "game/view/hud/police_hud.h"
#include "game/view/hud/prompts.h"

#define CLOCK_HEIGHT 28.0f
#define MONEY_WIDTH 170.0f
#define OFFER_STEP 35.0f
#define TALK_HEIGHT 160.0f
#define GOAL_PINK ((ScreenColor){0xff, 0x6f, 0xb8, 255})

HudText distance_text(float distance_m, bool imperial) {
    float small = imperial ? distance_m / 0.9144f : distance_m;
    HudText text;
    if (small < 995)
        snprintf(text.text, sizeof text.text, "%.0f %s", 10 * roundf(small / 10),
                 imperial ? "yd" : "m");
    else
        snprintf(text.text, sizeof text.text, "%.1f %s", small / (imperial ? 1760.0f : 1000.0f),
                 imperial ? "mi" : "km");
    return text;
}

HudText hour_text(float hour) {
    HudText text;
    int minutes = (int)(hour * 60);
    snprintf(text.text, sizeof text.text, "%02d:%02d", minutes / 60 % 24, minutes % 60);
    return text;
}

static void draw_map(Canvas *canvas, Box room, const CityStatus *status, const CityHudInfo *info) {
    const float RADIUS = TOWN_MINIMAP_RADIUS;
    Box plate = {room.x, room.y + room.height - CLOCK_HEIGHT, 2 * RADIUS + 16, CLOCK_HEIGHT};
    Vec2 middle = {plate.x + plate.width / 2, plate.y - RADIUS - 10};
    town_minimap_draw(canvas, middle, &info->map, info->facing, info->map_reach_m);
    canvas_box(canvas, plate, HUD_LEAN, HUD_PLATE);
    float clock =
        canvas_text(canvas, plate.x + 10, plate.y + 20, hud_figures(17, AMBER, ALIGN_LEFT), "%s",
                    hour_text(status->hour).text);
    hud_fitted_text(canvas, (Vec2){plate.x + plate.width - 10, plate.y + 19},
                    hud_words(14, CREAM, ALIGN_RIGHT), plate.width - clock - 28,
                    status->district ?: "");
}

/* Squashed, as if it lay on the road ahead. */
static void draw_arrow(Canvas *canvas, Vec2 middle, float turn_rad, float size, ScreenColor color) {
    static const Vec2 PARTS[][4] = {
        {{0, -1}, {0.85f, 0.05f}, {0, 0.06f}, {-0.85f, 0.05f}},
        {{-0.36f, 0}, {0.36f, 0}, {0.36f, 0.9f}, {-0.36f, 0.9f}},
    };
    float sine = sinf(turn_rad), cosine = cosf(turn_rad);
    for (size_t part = 0; part < COUNT_OF(PARTS); part++) {
        Vec2 corners[4];
        for (int i = 0; i < 4; i++) {
            Vec2 at = PARTS[part][i];
            corners[i] = (Vec2){middle.x + size * (at.x * cosine - at.y * sine),
                                middle.y + size * (at.x * sine + at.y * cosine) * 0.72f};
        }
        canvas_polygon(canvas, corners, 4, color);
    }
}

static void draw_way(Canvas *canvas, Box room, const CityHudInfo *info) {
    Vec2 middle = {room.x + room.width / 2, room.y + 26};
    Vec3 way = vec3_sub(info->towards, info->map.player.position);
    float turn_rad = atan2f(way.x, way.y) - atan2f(info->facing.x, info->facing.y);
    draw_arrow(canvas, (Vec2){middle.x, middle.y + 5}, turn_rad, 37, INK);
    draw_arrow(canvas, middle, turn_rad, 34, GOAL_PINK);
    hud_banner(
        canvas, (Vec2){middle.x, middle.y + 36},
        (Banner){distance_text(info->to_go_m, info->gauges.imperial).text, 17, HUD_PLATE, CREAM});
}

void city_hud_draw(Canvas *canvas, const CitySnapshot *snapshot, const CityHudInfo *info) {
    const CityStatus *status = &snapshot->status;
    if (status->career.race.darkness > 0)
        canvas_box(canvas, (Box){0, 0, canvas->width, canvas->height}, 0,
                   faded(INK, status->career.race.darkness));
    HudRoom zoomed = hud_begin(canvas, info->text_size);
    Box room = zoomed.box;
    float across = room.x + room.width / 2, bottom = room.y + room.height;
    draw_map(canvas, room, status, info);
    if (status->goal.set)
        draw_way(canvas, room, info);
    if (status->driving && status->in_car)
        gauges_draw(canvas, (Vec2){room.x + room.width, bottom}, &snapshot->world.cars[0],
                    info->gauges);
    float taken = 96;
    prompts_draw_keys(
        canvas, (Box){room.x, room.y + taken, room.width, room.height - taken - GAUGES_HEIGHT},
        info->keys, info->keys_leaving);
    /* Large text leaves less room, and what is being said must not cover it. */
    float offer_y = minf(room.y + room.height * 0.7f, bottom - TALK_HEIGHT);
    if (info->car.does)
        prompts_draw_advice(canvas, (Vec2){across, offer_y}, "", &info->car);
    if (info->place.does)
        prompts_draw_advice(canvas, (Vec2){across, offer_y - (info->car.does ? OFFER_STEP : 0)}, "",
                            &info->place);
    if (info->journey.does)
        prompts_draw_advice(canvas, (Vec2){across, room.y + 104}, info->journey_advice,
                            &info->journey);
    if (info->bot)
        hud_banner(canvas, (Vec2){across, bottom - 20},
                   (Banner){"DRIVEN BY AI", 16, HUD_PLATE, AMBER});
    career_hud_draw(canvas, room, &status->career, info);

    /* The police and the story. */
    Box beside_money = {room.x, room.y, room.width - MONEY_WIDTH, room.height};
    police_hud_draw(canvas, room, beside_money, &status->police, &info->use,
                    snapshot->world.time_ms);
    story_hud_draw(canvas, room, status, &info->story_keys);

    hud_end(canvas, &zoomed);
}
