#include "game/view/hud/shapes.h"

#include <stdio.h>
#include <string.h>

enum { MAX_ARC_POINTS = 49 };

#define ARC_STEP_DEG 7.5f

void hud_fitted_text(Canvas *canvas, Vec2 at, TextStyle style, float room, const char *text) {
    bool fits = canvas_text_width(canvas, style, text) <= room;
    size_t length =
        fits ? strlen(text) : canvas_text_fitting(canvas, style, text, room - style.size);
    canvas_text(canvas, at.x, at.y, style, "%.*s%s", (int)length, text, fits ? "" : "\u2026");
}

Box hud_banner(Canvas *canvas, Vec2 top, Banner banner) {
    TextStyle style = hud_figures(banner.size, banner.front, ALIGN_CENTER);
    float width = canvas_text_width(canvas, style, banner.text) + banner.size * 0.9f;
    Box box = {top.x - width / 2, top.y, width, banner.size * 1.25f};
    canvas_box(canvas, box, HUD_LEAN, banner.back);
    canvas_text(canvas, top.x - banner.size * 0.04f, top.y + banner.size * 0.99f, style, "%s",
                banner.text);
    return box;
}

#define KEY_CAP_STYLE hud_words(13, INK, ALIGN_LEFT)

float hud_key_cap_width(Canvas *canvas, const char *name) {
    return canvas_text_width(canvas, KEY_CAP_STYLE, name) + 16;
}

float hud_key_cap(Canvas *canvas, Vec2 at, const char *name) {
    float width = hud_key_cap_width(canvas, name);
    canvas_box(canvas, (Box){at.x, at.y - 9.5f, width, 19}, HUD_LEAN, CREAM);
    canvas_text(canvas, at.x + 8, at.y + 4.5f, KEY_CAP_STYLE, "%s", name);
    return width;
}

static CanvasVertex vertex_at(const Canvas *canvas, Vec2 at, Vec2 aside, float aside_px,
                              ScreenColor color) {
    return (CanvasVertex){{at.x * canvas->pixels_per_unit + aside.x * aside_px,
                           at.y * canvas->pixels_per_unit + aside.y * aside_px},
                          {0.5f, 0.5f},
                          color};
}

static void join(Canvas *canvas, const CanvasVertex *from, const CanvasVertex *to, int count) {
    for (int i = 0; i + 1 < count; i++) {
        canvas_triangle(canvas, from[i], to[i], to[i + 1]);
        canvas_triangle(canvas, from[i], to[i + 1], from[i + 1]);
    }
}

static Vec3 left_of(Vec2 from, Vec2 to) {
    return vec3_unit((Vec3){to.y - from.y, from.x - to.x, 0});
}

/* Longer than one at a corner, so that both sides keep their width. */
static Vec2 mitre_at(const Vec2 *points, int count, bool closed, int index) {
    bool first = !closed && index == 0, last = !closed && index == count - 1;
    Vec3 before = left_of(points[(index + count - 1) % count], points[index]);
    Vec3 after = left_of(points[index], points[(index + 1) % count]);
    before = first ? after : before;
    after = last ? before : after;
    float scale = 1 / maxf(1 + vec3_dot(before, after), 0.6f);
    return (Vec2){(before.x + after.x) * scale, (before.y + after.y) * scale};
}

void hud_ribbon(Canvas *canvas, const Vec2 *points, int count, bool closed, float width,
                ScreenColor color) {
    /* As on the canvas's own shapes, a rim one pixel wide fades to nothing. */
    float half_px = maxf(width * canvas->pixels_per_unit / 2, 0.5f);
    CanvasVertex previous[4];
    for (int i = 0; i < count + closed; i++) {
        Vec2 at = points[i % count], aside = mitre_at(points, count, closed, i % count);
        CanvasVertex across[4] = {vertex_at(canvas, at, aside, half_px + 0.5f, faded(color, 0)),
                                  vertex_at(canvas, at, aside, half_px - 0.5f, color),
                                  vertex_at(canvas, at, aside, 0.5f - half_px, color),
                                  vertex_at(canvas, at, aside, -0.5f - half_px, faded(color, 0))};
        if (i > 0)
            join(canvas, previous, across, COUNT_OF(across));
        memcpy(previous, across, sizeof previous);
    }
}

Vec2 hud_around(Vec2 center, float radius, float angle_deg) {
    return (Vec2){center.x + radius * sinf(angle_deg * DEGREES),
                  center.y - radius * cosf(angle_deg * DEGREES)};
}

void hud_arc(Canvas *canvas, Vec2 center, float radius, Range angles_deg, float width,
             ScreenColor color) {
    float sweep_deg = minf(angles_deg.max - angles_deg.min, 360);
    if (sweep_deg < 0.5f)
        return;
    Vec2 points[MAX_ARC_POINTS];
    int steps = (int)ceilf(sweep_deg / ARC_STEP_DEG);
    for (int i = 0; i <= steps; i++)
        points[i] =
            hud_around(center, radius, angles_deg.min + sweep_deg * (float)i / (float)steps);
    hud_ribbon(canvas, points, steps + 1, false, width, color);
}

void hud_disc(Canvas *canvas, Vec2 center, float radius, ScreenColor color) {
    float radius_px = radius * canvas->pixels_per_unit;
    int sides = (int)clampf(4.5f * sqrtf(radius_px), 8, 96);
    CanvasVertex middle = vertex_at(canvas, center, (Vec2){0}, 0, color), previous[2];
    for (int i = 0; i <= sides; i++) {
        Vec2 out = hud_around((Vec2){0}, 1, 360 * (float)(i % sides) / (float)sides);
        CanvasVertex rim[2] = {vertex_at(canvas, center, out, radius_px + 0.5f, faded(color, 0)),
                               vertex_at(canvas, center, out, radius_px - 0.5f, color)};
        if (i > 0) {
            join(canvas, previous, rim, COUNT_OF(rim));
            canvas_triangle(canvas, middle, previous[1], rim[1]);
        }
        memcpy(previous, rim, sizeof previous);
    }
}

void hud_pointer(Canvas *canvas, Vec2 at, float heading_deg, float size, ScreenColor color) {
    canvas_polygon(canvas,
                   (Vec2[]){hud_around(at, size * 1.15f, heading_deg),
                            hud_around(at, size, heading_deg + 135),
                            hud_around(at, size, heading_deg + 225)},
                   3, color);
}

ScreenColor medal_color(Medal medal) {
    static const ScreenColor COLORS[] = {[MEDAL_NONE] = {0x3a, 0x41, 0x63, 255},
                                         [MEDAL_BRONZE] = {0xd9, 0x87, 0x4f, 255},
                                         [MEDAL_SILVER] = {0xcf, 0xd8, 0xe8, 255},
                                         [MEDAL_GOLD] = {0xff, 0xcb, 0x3d, 255}};
    return COLORS[medal];
}

const char *medal_title(Medal medal) {
    static const char *const TITLES[] = {"", "Bronze", "Silver", "Gold"};
    return TITLES[medal];
}

void hud_medal(Canvas *canvas, Vec2 center, float radius, Medal medal) {
    hud_disc(canvas, center, radius, medal_color(medal));
    if (radius > 16)
        hud_arc(canvas, center, radius * 0.82f, (Range){0, 360}, radius * 0.05f, faded(INK, 0.35f));
    float step = radius * 0.38f, width = radius * 0.22f, height = radius * 0.9f;
    for (int stripe = 0; stripe < (int)medal; stripe++) {
        float x = center.x + step * ((float)stripe - (float)(medal - 1) / 2);
        canvas_box(canvas, (Box){x - width / 2, center.y - height / 2, width, height}, HUD_LEAN,
                   INK);
    }
}

HudText difference_text(int difference_ms) {
    HudText result;
    snprintf(result.text, sizeof result.text, "%s%.3f",
             difference_ms < 0   ? "\u2212"
             : difference_ms > 0 ? "+"
                                 : "",
             fabs(difference_ms / 1000.0));
    return result;
}

void hud_difference(Canvas *canvas, Box box, int difference_ms) {
    bool ahead = difference_ms <= 0;
    ScreenColor front = ahead ? INK : CREAM;
    float size = box.height * 0.7f, middle = box.y + box.height / 2, x = box.x + size * 0.85f;
    float half = size * 0.3f, tip = ahead ? -half : half;
    canvas_box(canvas, box, HUD_LEAN, ahead ? TEAL : RED);
    canvas_polygon(canvas,
                   (Vec2[]){{x, middle + tip}, {x - tip, middle - tip}, {x + tip, middle - tip}}, 3,
                   front);
    canvas_text(canvas, box.x + box.width - size * 0.5f, middle + size * 0.36f,
                hud_figures(size, front, ALIGN_RIGHT), "%s", difference_text(difference_ms).text);
}

const char *player_title(bool autopilot) {
    return autopilot ? "Autopilot" : driver_name(0);
}

const char *ordinal_suffix(int number) {
    static const char *const SUFFIXES[] = {"th", "st", "nd", "rd"};
    return number % 10 > 3 || number / 10 % 10 == 1 ? "th" : SUFFIXES[number % 10];
}
