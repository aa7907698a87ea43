#include "game/view/hud/police_hud.h"

#include "game/view/hud/prompts.h"
#include "game/view/hud/shapes.h"

#define STAR_STEP 38.0f
#define STAR_RADIUS 17.0f

enum { STAR_POINTS = 5, BLINK_MS = 400 };

static void draw_star(Canvas *canvas, Vec2 middle, float radius, ScreenColor color) {
    const float POINT_DEG = 360.0f / STAR_POINTS;
    Vec2 core[STAR_POINTS];
    for (int point = 0; point < STAR_POINTS; point++) {
        float angle_deg = POINT_DEG * (float)point;
        core[point] = hud_around(middle, 0.46f * radius, angle_deg + POINT_DEG / 2);
        Vec2 kite[] = {hud_around(middle, radius, angle_deg), core[point], middle,
                       hud_around(middle, 0.46f * radius, angle_deg - POINT_DEG / 2)};
        canvas_polygon(canvas, kite, 4, color);
    }
    /* Over the seams between the points. */
    canvas_polygon(canvas, core, STAR_POINTS, color);
}

/* A star that is earned is large and solid, a warning is hollow, and the rest are dots. */
static void draw_stars(Canvas *canvas, Box plate, const PoliceStatus *status, bool dimmed) {
    canvas_box(canvas, plate, HUD_LEAN, HUD_PLATE);
    for (int star = 0; star < status->most_stars; star++) {
        Vec2 middle = {plate.x + 10 + STAR_STEP * ((float)star + 0.5f), plate.y + 23};
        float share = status->stars - (float)star;
        if (share <= 0)
            hud_disc(canvas, middle, 4, HUD_UNLIT);
        else
            draw_star(canvas, middle, STAR_RADIUS, dimmed || share < 1 ? HUD_DIM : AMBER);
        if (share > 0 && share < 1)
            draw_star(canvas, middle, STAR_RADIUS - 6, INK);
    }
}

static void draw_meter(Canvas *canvas, Box row, const char *title, float share, ScreenColor color) {
    canvas_box(canvas, row, HUD_LEAN, HUD_PLATE);
    canvas_text(canvas, row.x + row.width / 2, row.y + 18, hud_figures(16, CREAM, ALIGN_CENTER),
                "%s", title);
    Box bar = {row.x + 10, row.y + 24, row.width - 22, 9};
    canvas_box(canvas, bar, HUD_LEAN, HUD_UNLIT);
    bar.width *= share;
    canvas_box(canvas, bar, HUD_LEAN, color);
}

void police_hud_draw(Canvas *canvas, Box room, Box corner, const PoliceStatus *status,
                     const HudKey *use, int time_ms) {
    if (status->stars <= 0)
        return;
    if (status->arrested) {
        Vec2 top = {room.x + room.width / 2, room.y + 90};
        HudKey skip = *use;
        skip.does = "Skip";
        top.y += hud_banner(canvas, top, (Banner){"UNDER ARREST", 28, RED, CREAM}).height + 3;
        if (status->can_skip)
            prompts_draw_advice(canvas, top, "", &skip);
        return;
    }
    float width = maxf(STAR_STEP * (float)status->most_stars + 20, 170);
    Box plate = {corner.x + corner.width - width, corner.y, width, 44};
    Box row = {plate.x - 9, plate.y + plate.height + 3, width, 40};
    bool hidden = status->stars >= 1 && !status->seen;
    draw_stars(canvas, plate, status, hidden && time_ms / BLINK_MS % 2);
    if (status->stars < 1)
        hud_banner(canvas, (Vec2){row.x + row.width / 2, row.y},
                   (Banner){"WARNING", 16, HUD_PLATE, CREAM});
    else if (status->cornered > 0)
        draw_meter(canvas, row, "CORNERED! MOVE!", status->cornered, RED);
    else
        draw_meter(canvas, row, hidden ? "STAY HIDDEN" : "GET OUT OF SIGHT", status->escape, TEAL);
}
