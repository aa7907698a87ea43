#include "game/view/hud/timing.h"

#include "game/sim/race/lap_time.h"
#include "game/view/hud/shapes.h"

enum { SPLIT_SHOWN_MS = 2500, LAP_SHOWN_MS = 3000 };

#define CLOCK_WIDTH 208.0f
#define ROW_WIDTH 216.0f
#define ROW_STEP 29.0f

static void draw_split(Canvas *canvas, float middle, float *y, const char *against,
                       int difference_ms) {
    canvas_box(canvas, (Box){middle - 128, *y, 116, 27}, HUD_LEAN, HUD_PLATE);
    hud_fitted_text(canvas, (Vec2){middle - 70, *y + 18}, hud_words(13, CREAM, ALIGN_CENTER), 106,
                    against);
    hud_difference(canvas, (Box){middle - 12, *y, 118, 27}, difference_ms);
    *y += ROW_STEP;
}

static void draw_splits(Canvas *canvas, float middle, float y, const Racer *racer,
                        const HudInfo *info) {
    const HudTarget *targets[] = {&info->rival, &info->record};
    if (racer->has_split_delta)
        draw_split(canvas, middle, &y, "Best lap", racer->split_delta_ms);
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        if (targets[i]->splits_ms)
            draw_split(canvas, middle, &y, targets[i]->title,
                       racer->gate_ms - targets[i]->splits_ms[racer->gates_passed - 1]);
}

void timing_draw_clock(Canvas *canvas, Box room, const Snapshot *snapshot, const HudInfo *info) {
    const Racer *racer = &snapshot->cars[0].racer;
    float middle = room.x + room.width / 2, left = middle - CLOCK_WIDTH / 2;
    int lap_ms = snapshot->time_ms - racer->lap_start_ms;
    /* The clock holds a finished lap's time for long enough to read it. */
    bool holding = racer->last_lap_ms > 0 && (lap_ms < LAP_SHOWN_MS || racer->finished);
    lap_ms = holding ? racer->last_lap_ms : lap_ms;
    canvas_box(canvas, (Box){left, room.y, CLOCK_WIDTH, 52}, HUD_LEAN, holding ? CREAM : HUD_PLATE);
    canvas_text(canvas, middle - 1, room.y + 40,
                hud_figures(38, holding ? INK : CREAM, ALIGN_CENTER), "%s",
                lap_ms > 0 ? lap_time_text(lap_ms).text : "0:00.000");
    int gates = info->setup->track->gates;
    float step = (CLOCK_WIDTH + 2) / (float)gates;
    for (int gate = 0; gate < gates; gate++) {
        bool passed = gate < racer->gates_passed % gates;
        canvas_box(canvas,
                   (Box){left - 6 + (float)gate * step, room.y + 55, step - 2, passed ? 7 : 3},
                   HUD_LEAN, passed ? AMBER : HUD_PLATE);
    }
    if (racer->gates_passed > 0 && snapshot->time_ms - racer->gate_ms < SPLIT_SHOWN_MS)
        draw_splits(canvas, middle, room.y + 67, racer, info);
}

static int total_ms(const HudTarget *target, const RaceSetup *setup) {
    return target->splits_ms ? target->splits_ms[setup->laps * setup->track->gates - 1] : 0;
}

float timing_draw_times(Canvas *canvas, Box room, const Racer *racer, const HudInfo *info) {
    int record_ms = total_ms(&info->record, info->setup);
    Medal won = medal_for(info->board, record_ms);
    Medal next = info->board && won < MEDAL_GOLD ? won + 1 : MEDAL_NONE;
    const struct {
        const char *label;
        int time_ms;
        Medal medal;
    } rows[] = {
        {info->rival.title, total_ms(&info->rival, info->setup)},
        {medal_title(next), next ? medal_time_ms(info->board, next) : 0, next},
        {info->record.title, record_ms, won},
        {"Best lap", racer->best_lap_ms},
        {"Last lap", racer->last_lap_ms},
    };
    float left = room.x + room.width - ROW_WIDTH, y = room.y;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (rows[i].time_ms == 0)
            continue;
        float indent = rows[i].medal ? 31 : 12;
        canvas_box(canvas, (Box){left, y, ROW_WIDTH, 27}, HUD_LEAN, HUD_PLATE);
        if (rows[i].medal)
            hud_medal(canvas, (Vec2){left + 17, y + 13.5f}, 9, rows[i].medal);
        hud_fitted_text(canvas, (Vec2){left + indent, y + 18}, hud_words(13, AMBER, ALIGN_LEFT),
                        ROW_WIDTH - 100 - indent, rows[i].label);
        canvas_text(canvas, left + ROW_WIDTH - 11, y + 20, hud_figures(18, CREAM, ALIGN_RIGHT),
                    "%s", lap_time_text(rows[i].time_ms).text);
        y += ROW_STEP;
    }
    return y - room.y;
}
