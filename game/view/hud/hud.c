#include "game/view/hud/hud.h"

#include "game/sim/drivetrain.h"
#include "game/sim/lap_time.h"

#define MARGIN 32.0f
#define LEAN 0.2f
#define PANEL faded(INK, 0.82f)
#define DIM faded(CREAM, 0.65f)

enum { SPLIT_SHOWN_MS = 2500, CONTROLS_SHOWN_MS = 4000, GO_SHOWN_MS = 800 };

static TextStyle figure(float size, ScreenColor color, Align align) {
    return (TextStyle){FACE_DISPLAY, size, color, align};
}

static TextStyle words(float size, ScreenColor color, Align align) {
    return (TextStyle){FACE_TEXT, size, color, align};
}

static void draw_kerb(Canvas *canvas, Box box, int blocks) {
    float width = box.width / (float)blocks;
    for (int i = 0; i < blocks; i++)
        canvas_box(canvas, (Box){box.x + (float)i * width, box.y, width, box.height}, LEAN,
                   i % 2 ? CREAM : RED);
}

static void draw_count(Canvas *canvas, float x, const char *label, int number, int total) {
    canvas_box(canvas, (Box){x, MARGIN, 124, 66}, LEAN, PANEL);
    canvas_text(canvas, x + 20, MARGIN + 20, words(12, AMBER, ALIGN_LEFT), "%s", label);
    float width =
        canvas_text(canvas, x + 14, MARGIN + 55, figure(36, CREAM, ALIGN_LEFT), "%d", number);
    canvas_text(canvas, x + 20 + width, MARGIN + 55, figure(20, DIM, ALIGN_LEFT), "/ %d", total);
}

/* The sign says ahead or behind, so the colour is never the only signal. */
static void draw_difference(Canvas *canvas, float center_x, float y, int difference_ms) {
    canvas_box(canvas, (Box){center_x - 62, y, 124, 32}, LEAN, difference_ms <= 0 ? TEAL : RED);
    canvas_text(canvas, center_x, y + 24,
                figure(22, difference_ms <= 0 ? INK : CREAM, ALIGN_CENTER), "%s%.3f",
                difference_ms <= 0 ? "\u2212" : "+", fabs(difference_ms / 1000.0));
}

static void draw_clock(Canvas *canvas, const Snapshot *snapshot, const HudInfo *info) {
    const Racer *racer = &snapshot->cars[0].racer;
    float middle = canvas->width / 2;
    int lap_ms = snapshot->time_ms - racer->lap_start_ms;
    canvas_box(canvas, (Box){middle - 116, MARGIN, 232, 58}, LEAN, PANEL);
    canvas_text(canvas, middle, MARGIN + 44, figure(42, CREAM, ALIGN_CENTER), "%s",
                lap_ms > 0 ? lap_time_text(lap_ms).text : "0:00.000");
    int gates = info->setup->track->gates;
    float step = 232 / (float)gates;
    for (int gate = 0; gate < gates; gate++)
        canvas_box(canvas, (Box){middle - 122 + (float)gate * step, MARGIN + 61, step - 2, 6}, LEAN,
                   gate < racer->gates_passed % gates ? AMBER : PANEL);
    if (info->best_splits_ms && racer->gates_passed > 0 &&
        snapshot->time_ms - racer->gate_ms < SPLIT_SHOWN_MS)
        draw_difference(canvas, middle - 10, MARGIN + 74,
                        racer->gate_ms - info->best_splits_ms[racer->gates_passed - 1]);
}

static int personal_best_ms(const HudInfo *info) {
    return info->best_splits_ms
               ? info->best_splits_ms[info->setup->laps * info->setup->track->gates - 1]
               : 0;
}

static void draw_lap_times(Canvas *canvas, const Racer *racer, const HudInfo *info) {
    const struct {
        const char *label;
        int time_ms;
    } rows[] = {{"YOUR RECORD", personal_best_ms(info)},
                {"LAST LAP", racer->last_lap_ms},
                {"BEST LAP", racer->best_lap_ms}};
    float right = canvas->width - MARGIN, y = MARGIN - 35;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (rows[i].time_ms == 0)
            continue;
        y += 35;
        canvas_box(canvas, (Box){right - 232, y, 232, 32}, LEAN, PANEL);
        canvas_text(canvas, right - 218, y + 21, words(12, AMBER, ALIGN_LEFT), "%s", rows[i].label);
        canvas_text(canvas, right - 14, y + 23, figure(20, CREAM, ALIGN_RIGHT), "%s",
                    lap_time_text(rows[i].time_ms).text);
    }
}

static void draw_speed(Canvas *canvas, const CarStatus *car) {
    enum { BARS = 20 };
    Box box = {canvas->width - MARGIN - 262, canvas->height - MARGIN - 84, 196, 84};
    canvas_box(canvas, box, LEAN, PANEL);
    canvas_text(canvas, box.x + 140, box.y + 66, figure(64, CREAM, ALIGN_RIGHT), "%.0f",
                3.6 * vec3_length(car->velocity_mps));
    canvas_text(canvas, box.x + 146, box.y + 66, words(14, AMBER, ALIGN_LEFT), "km/h");
    canvas_box(canvas, (Box){box.x + 200, box.y, 62, box.height}, LEAN, AMBER);
    if (car->gear == GEAR_REVERSE)
        canvas_text(canvas, box.x + 229, box.y + 60, figure(48, INK, ALIGN_CENTER), "R");
    else
        canvas_text(canvas, box.x + 229, box.y + 60, figure(48, INK, ALIGN_CENTER), "%d",
                    car->gear);
    for (int bar = 0; bar < BARS; bar++) {
        float rpm = car->car->max_rpm * ((float)bar + 0.5f) / BARS;
        ScreenColor color = rpm > car->car->redline_rpm ? RED : CREAM;
        canvas_box(canvas, (Box){box.x + 11 + 13.2f * (float)bar, box.y - 19, 10.5f, 15}, LEAN,
                   rpm <= car->rpm ? color : PANEL);
    }
}

typedef struct {
    Vec3 low;
    Vec2 corner; /* where `low` is on the canvas */
    float scale;
} MapFrame;

static Vec2 on_map(const MapFrame *map, Vec3 position) {
    return (Vec2){map->corner.x + (position.x - map->low.x) * map->scale,
                  map->corner.y - (position.y - map->low.y) * map->scale};
}

static void draw_map(Canvas *canvas, const Snapshot *snapshot, const Course *course) {
    enum { SEGMENTS = 110 };
    Vec3 low = course->stations[0].center, high = low;
    for (int i = 0; i < course->count; i++) {
        low = vec3_min(low, course->stations[i].center);
        high = vec3_max(high, course->stations[i].center);
    }
    MapFrame map = {low,
                    {MARGIN + 8, canvas->height - MARGIN - 8},
                    minf(210 / (high.x - low.x), 160 / (high.y - low.y))};
    for (int pass = 0; pass < 2; pass++)
        for (int i = 0; i < SEGMENTS; i++)
            canvas_line(
                canvas, on_map(&map, course_station(course, course->count * i / SEGMENTS)->center),
                on_map(&map, course_station(course, course->count * (i + 1) / SEGMENTS)->center),
                pass ? 3.5f : 8.5f, pass ? CREAM : INK);
    canvas_line(canvas, on_map(&map, station_point(course->stations, 8 / map.scale)),
                on_map(&map, station_point(course->stations, -8 / map.scale)), 3, AMBER);
    for (int number = snapshot->car_count - 1; number >= 0; number--) {
        Vec2 place = on_map(&map, snapshot->cars[number].pose.position);
        canvas_dot(canvas, place, number ? 5.5f : 8.5f, number ? INK : CREAM);
        canvas_dot(canvas, place, number ? 4 : 6, color_to_screen(snapshot->cars[number].color));
    }
}

static void draw_banner(Canvas *canvas, float y, const char *text, ScreenColor back,
                        ScreenColor front, float size) {
    float width = canvas_text_width(canvas, figure(size, front, ALIGN_CENTER), text) + size * 0.8f;
    canvas_box(canvas, (Box){(canvas->width - width) / 2, y, width, size * 1.25f}, LEAN, back);
    canvas_text(canvas, canvas->width / 2 - size * 0.03f, y + size,
                figure(size, front, ALIGN_CENTER), "%s", text);
}

/* Pairs of a key and what it does, ending with NULL. */
static void draw_keys(Canvas *canvas, float y, const char *const *pairs, float opacity) {
    TextStyle key = words(14, faded(INK, opacity), ALIGN_LEFT),
              use = words(14, faded(CREAM, opacity), ALIGN_LEFT);
    float total = 0;
    for (int i = 0; pairs[i]; i++)
        total += canvas_text_width(canvas, key, pairs[i]) + 22;
    float x = (canvas->width - total) / 2 + 6;
    canvas_box(canvas, (Box){x - 16, y - 8, total + 20, 38}, LEAN, faded(PANEL, opacity));
    for (int i = 0; pairs[i]; i += 2) {
        float width = canvas_text_width(canvas, key, pairs[i]);
        canvas_box(canvas, (Box){x, y, width + 16, 22}, LEAN, faded(CREAM, opacity));
        canvas_text(canvas, x + 8, y + 16, key, "%s", pairs[i]);
        x += width + 24;
        x += canvas_text(canvas, x, y + 16, use, "%s", pairs[i + 1]) + 20;
    }
}

static void draw_controls(Canvas *canvas, float opacity) {
    draw_keys(canvas, canvas->height - MARGIN - 66,
              NAMES("\u2191", "Accelerate", "\u2193", "Brake", "\u2190 \u2192", "Steer"), opacity);
    draw_keys(canvas, canvas->height - MARGIN - 25,
              NAMES("Space", "Handbrake", "R", "Respawn", "Enter", "Restart"), opacity);
}

static void draw_prompts(Canvas *canvas, const Snapshot *snapshot, const HudInfo *info) {
    const CarStatus *car = &snapshot->cars[0];
    const Station *station = &info->course->stations[car->racer.station];
    if (snapshot->time_ms < 0)
        draw_banner(canvas, 180, (char[]){(char)('1' + (-snapshot->time_ms - 1) / 1000), '\0'}, RED,
                    CREAM, 96);
    else if (snapshot->time_ms < GO_SHOWN_MS)
        draw_banner(canvas, 180, "GO", TEAL, INK, 96);
    else if (vec3_dot(car->velocity_mps, station->forward) < -5 && car->gear != GEAR_REVERSE)
        draw_banner(canvas, 190, "WRONG WAY", RED, CREAM, 44);
    if (info->autopilot)
        draw_banner(canvas, canvas->height - MARGIN - 25, "DRIVEN BY AI", PANEL, AMBER, 20);
    else if (snapshot->time_ms < CONTROLS_SHOWN_MS)
        draw_controls(canvas,
                      rampf(CONTROLS_SHOWN_MS, CONTROLS_SHOWN_MS - 500, (float)snapshot->time_ms));
}

static void draw_result(Canvas *canvas, const Snapshot *snapshot, const HudInfo *info) {
    const CarStatus *car = &snapshot->cars[0];
    float middle = canvas->width / 2;
    ScreenColor tones[] = {[TONE_PLAIN] = CREAM, [TONE_GOOD] = TEAL, [TONE_BAD] = AMBER};
    Box note = {middle - 250, 262, 500, 0};
    float note_height =
        canvas_paragraph(canvas, note, words(16, faded(CREAM, 0), ALIGN_CENTER), info->outcome);
    Box panel = {middle - 290, 64, 580, 216 + note_height};
    canvas_box(canvas, panel, 0, faded(INK, 0.9f));
    draw_kerb(canvas, (Box){panel.x, panel.y - 10, panel.width, 10}, 15);
    canvas_text(canvas, middle, 104, words(16, AMBER, ALIGN_CENTER), "%s  \u00b7  %s%s",
                info->setup->track->title, car->car->title,
                info->autopilot ? "  \u00b7  driven by AI" : "");
    canvas_text(canvas, middle, 188, figure(80, CREAM, ALIGN_CENTER), "%s",
                lap_time_text(car->racer.gate_ms).text);
    if (snapshot->car_count > 1)
        canvas_text(canvas, middle, 234, figure(26, CREAM, ALIGN_CENTER),
                    "Place %d of %d  \u00b7  best lap %s", car->racer.position, snapshot->car_count,
                    lap_time_text(car->racer.best_lap_ms).text);
    else if (info->best_splits_ms)
        draw_difference(canvas, middle, 210, car->racer.gate_ms - personal_best_ms(info));
    else
        canvas_text(canvas, middle, 234, figure(26, CREAM, ALIGN_CENTER), "Finished");
    canvas_paragraph(canvas, note, words(16, tones[info->outcome_tone], ALIGN_CENTER),
                     info->outcome);
    draw_keys(canvas, panel.y + panel.height + 18, NAMES("Enter", "Race again", "Q", "Quit"), 1);
}

static void draw_pause(Canvas *canvas) {
    canvas_box(canvas, (Box){-2, -2, canvas->width + 4, canvas->height + 4}, 0, faded(INK, 0.55f));
    canvas_text(canvas, canvas->width / 2, 320, figure(80, CREAM, ALIGN_CENTER), "PAUSED");
    draw_kerb(canvas, (Box){canvas->width / 2 - 170, 340, 330, 12}, 9);
    draw_keys(canvas, 390, NAMES("Esc", "Go on", "Enter", "Restart", "Q", "Quit"), 1);
}

void hud_draw(Canvas *canvas, const Snapshot *snapshot, const HudInfo *info) {
    const Racer *racer = &snapshot->cars[0].racer;
    draw_map(canvas, snapshot, info->course);
    if (racer->finished) {
        draw_result(canvas, snapshot, info);
        return;
    }
    draw_count(canvas, MARGIN, "LAP", 1 + racer->gates_passed / info->setup->track->gates,
               info->setup->laps);
    if (snapshot->car_count > 1)
        draw_count(canvas, MARGIN + 128, "PLACE", racer->position, snapshot->car_count);
    if (snapshot->time_ms >= 0)
        draw_clock(canvas, snapshot, info);
    draw_lap_times(canvas, racer, info);
    draw_speed(canvas, &snapshot->cars[0]);
    if (info->paused)
        draw_pause(canvas);
    else
        draw_prompts(canvas, snapshot, info);
}
