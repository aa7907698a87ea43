#include "game/view/hud/gauges.h"

#include "game/sim/car/drivetrain.h"
#include "game/view/hud/kart_gauges.h"
#include "game/view/hud/shapes.h"

#define DIAL_RADIUS (GAUGES_HEIGHT / 2)
#define DIAL_SWEEP_DEG 130.0f /* to each side of straight up */
#define DENTED 0.15f
#define CRUSHED 0.6f

int shown_speed(const CarStatus *car, bool imperial) {
    return (int)roundf(vec3_length(car->velocity_mps) * (imperial ? MPH_PER_MPS : KMH_PER_MPS));
}

const char *speed_unit(bool imperial) {
    return imperial ? "mph" : "km/h";
}

static float dial_angle_deg(float rpm, float top_rpm) {
    return lerpf(-DIAL_SWEEP_DEG, DIAL_SWEEP_DEG, rampf(0, top_rpm, rpm));
}

static void draw_revs(Canvas *canvas, Vec2 center, const CarStatus *car) {
    int step_rpm = 1000 * (int)ceilf(car->car->max_rpm / 10000);
    int marks = (int)ceilf(car->car->max_rpm / (float)step_rpm);
    float top_rpm = (float)(marks * step_rpm), radius = DIAL_RADIUS - 10;
    float now_deg = dial_angle_deg(car->rpm, top_rpm);
    float red_deg = dial_angle_deg(car->car->redline_rpm, top_rpm);
    hud_arc(canvas, center, radius, (Range){-DIAL_SWEEP_DEG, now_deg}, 9,
            now_deg > red_deg ? RED : AMBER);
    hud_arc(canvas, center, radius, (Range){now_deg, red_deg}, 9, HUD_UNLIT);
    hud_arc(canvas, center, radius, (Range){maxf(now_deg, red_deg), DIAL_SWEEP_DEG}, 9,
            faded(RED, 0.6f));
    for (int mark = 0; mark <= marks; mark++) {
        float rpm = (float)(mark * step_rpm);
        Vec2 at = hud_around(center, radius - 15, dial_angle_deg(rpm, top_rpm));
        canvas_text(canvas, at.x, at.y + 4,
                    hud_words(11, rpm <= car->rpm ? CREAM : HUD_DIM, ALIGN_CENTER), "%d",
                    mark * step_rpm / 1000);
    }
    canvas_line(canvas, hud_around(center, radius - 7, now_deg),
                hud_around(center, radius + 8, now_deg), 3.5f, CREAM);
}

static void draw_gear(Canvas *canvas, Vec2 center, const CarStatus *car, bool manual) {
    bool shift_now = manual && car->rpm > car->car->redline_rpm && car->gear > GEAR_REVERSE &&
                     car->gear < car->car->gears.count;
    Box box = {center.x - 23, center.y + 38, 46, 38};
    TextStyle style = hud_figures(32, shift_now ? CREAM : INK, ALIGN_CENTER);
    canvas_box(canvas, box, HUD_LEAN, shift_now ? RED : CREAM);
    if (car->gear > GEAR_REVERSE)
        canvas_text(canvas, center.x - 1, box.y + 31, style, "%d", car->gear);
    else
        canvas_text(canvas, center.x - 1, box.y + 31, style, car->gear == GEAR_REVERSE ? "R" : "N");
    if (manual)
        canvas_text(canvas, center.x + 33, box.y + 26, hud_figures(14, AMBER, ALIGN_CENTER),
                    shift_now ? "\u2191" : "M");
}

static void draw_nitro(Canvas *canvas, Box box, const CarStatus *car) {
    enum { CELLS = 6 };
    canvas_box(canvas, box, HUD_LEAN, car->nitro_burning ? TEAL : HUD_PLATE);
    canvas_text(canvas, box.x + 10, box.y + 19,
                hud_figures(14, car->nitro_burning ? INK : TEAL, ALIGN_LEFT),
                car->nitro_burning ? "BOOST" : "NITRO");
    float step = (box.width - 74) / CELLS;
    for (int cell = 0; cell < CELLS; cell++) {
        Box whole = {box.x + 66 + step * (float)cell, box.y + 7, step - 3, box.height - 14};
        float filled = clampf(car->nitro * CELLS - (float)cell, 0, 1);
        if (filled < 1)
            canvas_box(canvas, whole, HUD_LEAN, HUD_UNLIT);
        whole.width *= filled;
        if (whole.width > 1)
            canvas_box(canvas, whole, HUD_LEAN, car->nitro_burning ? CREAM : TEAL);
    }
}

/* The car from above, nose up, around its middle. */
static const Vec2 PANELS[PANEL_COUNT][4] = {
    [PANEL_FRONT] = {{-6, -30}, {6, -30}, {6, -12}, {-6, -12}},
    [PANEL_REAR] = {{-6, 16}, {6, 16}, {6, 30}, {-6, 30}},
    [PANEL_LEFT] = {{-16, -10}, {-9, -10}, {-9, 12}, {-16, 12}},
    [PANEL_RIGHT] = {{9, -10}, {16, -10}, {16, 12}, {9, 12}},
    [PANEL_ROOF] = {{-7, -5}, {7, -5}, {6, 11}, {-6, 11}},
    [PANEL_FRONT_LEFT] = {{-14, -26}, {-7.5f, -30}, {-7.5f, -12}, {-16, -12}},
    [PANEL_FRONT_RIGHT] = {{7.5f, -30}, {14, -26}, {16, -12}, {7.5f, -12}},
    [PANEL_REAR_LEFT] = {{-16, 14}, {-7.5f, 14}, {-7.5f, 30}, {-15, 28}},
    [PANEL_REAR_RIGHT] = {{7.5f, 14}, {16, 14}, {15, 28}, {7.5f, 30}},
};

static const Panel PANEL_OF_FLAP[FLAP_COUNT] = {PANEL_LEFT, PANEL_RIGHT, PANEL_FRONT, PANEL_REAR};

/* A loose door swings out from its hinge, and a loose lid sits askew. */
static Vec2 swung(Vec2 point, Panel panel) {
    Vec2 hinge = PANELS[panel][panel == PANEL_FRONT ? 3 : 0];
    float angle_rad = panel == PANEL_LEFT ? 0.5f : panel == PANEL_RIGHT ? -0.5f : 0.25f;
    float x = point.x - hinge.x, y = point.y - hinge.y, c = cosf(angle_rad), s = sinf(angle_rad);
    return (Vec2){hinge.x + x * c - y * s, hinge.y + x * s + y * c};
}

/* A dented panel bears a slash and a crushed one a cross. One that is gone is only an outline. */
static void draw_panel(Canvas *canvas, Vec2 center, const Damage *damage, Panel panel) {
    FlapState state = FLAP_SHUT;
    for (int flap = 0; flap < FLAP_COUNT; flap++)
        state = PANEL_OF_FLAP[flap] == panel ? (FlapState)damage->flaps[flap].state : state;
    Vec2 corners[4];
    for (int i = 0; i < 4; i++) {
        Vec2 point = state == FLAP_LOOSE ? swung(PANELS[panel][i], panel) : PANELS[panel][i];
        corners[i] = (Vec2){center.x + point.x, center.y + point.y};
    }
    if (state == FLAP_TORN_OFF) {
        hud_ribbon(canvas, corners, 4, true, 1.2f, RED);
        return;
    }
    float dent = damage->dents[panel];
    canvas_polygon(canvas, corners, 4, dent > CRUSHED ? RED : dent > DENTED ? AMBER : HUD_DIM);
    if (dent > DENTED)
        canvas_line(canvas, corners[1], corners[3], 1.6f, INK);
    if (dent > CRUSHED)
        canvas_line(canvas, corners[0], corners[2], 1.6f, INK);
}

static void draw_damage(Canvas *canvas, Box box, const Damage *damage) {
    canvas_box(canvas, box, HUD_LEAN, HUD_PLATE);
    for (Panel panel = 0; panel < PANEL_COUNT; panel++)
        draw_panel(canvas, (Vec2){box.x + box.width / 2 + 1, box.y + 38}, damage, panel);
    ScreenColor color = damage_smoke(damage) > 0.5f ? RED
                        : damage_smoke(damage) > 0  ? AMBER
                                                    : CREAM;
    canvas_text(canvas, box.x + box.width / 2 - 5, box.y + box.height - 6,
                hud_figures(14, color, ALIGN_CENTER), "%.0f%%", damage->health * 100);
}

void gauges_draw(Canvas *canvas, Vec2 corner, const CarStatus *car, GaugeOptions options) {
    if (car->kart_tuning) {
        kart_gauges_draw(canvas, corner, car, options);
        return;
    }
    Vec2 center = {corner.x - DIAL_RADIUS, corner.y - DIAL_RADIUS};
    float left = center.x - DIAL_RADIUS;
    if (car->car->nitro > 0)
        draw_nitro(canvas, (Box){left - 160, corner.y - 28, 160, 28}, car);
    draw_damage(canvas, (Box){left - 76, corner.y - 122, 68, 90}, &car->damage);
    hud_disc(canvas, center, DIAL_RADIUS, HUD_PLATE);
    draw_revs(canvas, center, car);
    canvas_text(canvas, center.x - 2, center.y + 13, hud_figures(46, CREAM, ALIGN_CENTER), "%d",
                shown_speed(car, options.imperial));
    canvas_text(canvas, center.x, center.y + 29, hud_words(12, AMBER, ALIGN_CENTER), "%s",
                speed_unit(options.imperial));
    draw_gear(canvas, center, car, options.manual_gears);
}
