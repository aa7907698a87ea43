#include "game/view/hud/prompts.h"

#include "game/view/hud/kart_prompts.h"
#include "game/view/hud/shapes.h"

enum {
    CONTROLS_SHOWN_MS = 5000,
    CONTROLS_LEAVE_MS = 400,
    NEWS_SHOWN_MS = 2200,
    COUNTDOWN_S = COUNTDOWN_TICKS / TICKS_PER_SECOND,
};

void prompts_draw_advice(Canvas *canvas, Vec2 top, const char *advice, const HudKey *key) {
    TextStyle style = hud_words(15, CREAM, ALIGN_LEFT);
    float width = canvas_text_width(canvas, style, advice) +
                  canvas_text_width(canvas, style, key->name) +
                  canvas_text_width(canvas, style, key->does) + 30;
    float x = top.x - width / 2;
    canvas_box(canvas, (Box){x - 14, top.y, width + 28, 31}, HUD_LEAN, HUD_PLATE);
    x += canvas_text(canvas, x, top.y + 21, style, "%s", advice) + 8;
    x += hud_key_cap(canvas, (Vec2){x, top.y + 15.5f}, key->name) + 8;
    canvas_text(canvas, x, top.y + 21, style, "%s", key->does);
}

static void draw_warning(Canvas *canvas, Vec2 top, const char *text, const char *advice,
                         const HudInfo *info) {
    Box box = hud_banner(canvas, top, (Banner){text, 40, RED, CREAM});
    prompts_draw_advice(canvas, (Vec2){top.x - 8, box.y + box.height + 3}, advice, &info->respawn);
}

/* One lamp for each second. Each bears its number while it is the newest. */
void prompts_draw_countdown(Canvas *canvas, Vec2 top, int time_ms) {
    const float STEP = 78, HEIGHT = 84;
    int left_s = 1 + (-time_ms - 1) / 1000;
    canvas_box(canvas,
               (Box){top.x - STEP * COUNTDOWN_S / 2 - 14, top.y, STEP * COUNTDOWN_S + 28, HEIGHT},
               HUD_LEAN, HUD_PLATE);
    for (int lamp = 0; lamp < COUNTDOWN_S; lamp++) {
        Vec2 center = {top.x + STEP * ((float)lamp - (COUNTDOWN_S - 1) / 2.0f), top.y + HEIGHT / 2};
        int second = COUNTDOWN_S - lamp;
        float swell = second == left_s ? rampf(800, 1000, (float)((-time_ms - 1) % 1000)) : 0;
        hud_disc(canvas, center, 32 + 6 * swell, second >= left_s ? RED : HUD_UNLIT);
        if (second == left_s)
            canvas_text(canvas, center.x - 2, center.y + 17, hud_figures(48, CREAM, ALIGN_CENTER),
                        "%d", second);
    }
}

static void draw_finish(Canvas *canvas, Vec2 top) {
    enum { ROWS = 4, COLUMNS = 4 };
    Box box = hud_banner(canvas, top, (Banner){"FINISH", 64, CREAM, INK});
    float side = box.height / ROWS;
    for (int row = 0; row < ROWS; row++)
        for (int column = -COLUMNS; column < COLUMNS; column++) {
            float x = box.x + (column < 0 ? 0 : box.width) + side * (float)column +
                      HUD_LEAN * side * ((ROWS - 1) / 2.0f - (float)row);
            canvas_box(canvas, (Box){x, box.y + side * (float)row, side, side}, HUD_LEAN,
                       (row + column + COLUMNS) % 2 ? INK : CREAM);
        }
}

static void draw_lap_news(Canvas *canvas, Vec2 top, const Racer *racer, const RaceSetup *setup) {
    int laps_done = racer->gates_passed / setup->track->gates;
    if (laps_done == setup->laps - 1)
        top.y += hud_banner(canvas, top, (Banner){"FINAL LAP", 34, AMBER, INK}).height + 3;
    if (laps_done > 1 && racer->best_lap == laps_done)
        hud_banner(canvas, top, (Banner){"NEW BEST LAP", 22, TEAL, INK});
}

void prompts_draw_banner(Canvas *canvas, Box room, const Snapshot *snapshot, const HudInfo *info) {
    const Racer *racer = &snapshot->cars[0].racer;
    Vec2 top = {room.x + room.width / 2, room.y + 160};
    if (snapshot->time_ms < 0)
        prompts_draw_countdown(canvas, (Vec2){top.x, room.y}, snapshot->time_ms);
    else if (snapshot->time_ms < GO_SHOWN_MS)
        hud_banner(canvas, (Vec2){top.x, room.y + 76}, (Banner){"GO!", 68, TEAL, INK});
    else if (racer->finished)
        draw_finish(canvas, top);
    else if (racer->held_ticks > 0)
        hud_banner(canvas, top, (Banner){"BACK ON TRACK", 26, HUD_PLATE, CREAM});
    else if (racer->missed_gate)
        draw_warning(canvas, top, "MISSED GATE", "Go back through it, or", info);
    else if (racer->wrong_way)
        draw_warning(canvas, top, "WRONG WAY", "Turn round, or", info);
    else if (info->stuck)
        prompts_draw_advice(canvas, top, "Stuck?", &info->respawn);
    else if (racer->last_lap_ms > 0 && snapshot->time_ms - racer->lap_start_ms < NEWS_SHOWN_MS)
        draw_lap_news(canvas, top, racer, info->setup);
    else if (snapshot->cars[0].kart_tuning && snapshot->time_ms >= 0)
        kart_prompts_draw_news(canvas, room, snapshot);
    if (snapshot->cars[0].kart_tuning && snapshot->time_ms < 0 && !info->autopilot)
        kart_prompts_draw_news(canvas, room, snapshot);
    if (info->autopilot)
        hud_banner(canvas, (Vec2){top.x, room.y + room.height - 20},
                   (Banner){"DRIVEN BY AI", 16, HUD_PLATE, AMBER});
}

void prompts_draw_keys(Canvas *canvas, Box area, const HudKey *keys, float gone) {
    const float WIDTH = 216, STEP = 25;
    float left = area.x + area.width - WIDTH + gone * (WIDTH + 40);
    for (int i = 0; gone < 1 && i < HUD_MAX_KEYS && keys[i].does; i++) {
        Box row = {left, area.y + STEP * (float)i, WIDTH, STEP - 1};
        if (row.y + row.height > area.y + area.height)
            return;
        canvas_box(canvas, row, HUD_LEAN, faded(HUD_PLATE, 1 - gone * gone));
        canvas_text(canvas, row.x + row.width - 11, row.y + 17, hud_words(14, CREAM, ALIGN_RIGHT),
                    "%s", keys[i].does);
        hud_key_cap(canvas, (Vec2){row.x + 4, row.y + row.height / 2}, keys[i].name);
    }
}

void prompts_draw_controls(Canvas *canvas, Box area, int time_ms, const HudInfo *info) {
    float gone =
        smooth_rampf(CONTROLS_SHOWN_MS - CONTROLS_LEAVE_MS, CONTROLS_SHOWN_MS, (float)time_ms);
    if (!info->autopilot)
        prompts_draw_keys(canvas, area, info->keys, gone);
}
