#include "game/view/hud/order.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_ROWS = 6, GAPS_FROM_MS = 3000 };

#define HEAD_HEIGHT 62.0f
#define ROW_HEIGHT 23.0f
#define ROW_STEP 25.0f
#define ROW_WIDTH 212.0f

void running_order(const Snapshot *snapshot, int numbers[MAX_CARS]) {
    for (int number = 0; number < snapshot->car_count; number++) {
        int place = number, position = snapshot->cars[number].racer.position;
        for (; place > 0 && snapshot->cars[numbers[place - 1]].racer.position > position; place--)
            numbers[place] = numbers[place - 1];
        numbers[place] = number;
    }
}

void order_draw_place(Canvas *canvas, Vec2 corner, int position, int car_count) {
    Box box = {corner.x, corner.y, 113, HEAD_HEIGHT};
    canvas_box(canvas, box, HUD_LEAN, position == 1 ? AMBER : CREAM);
    float size = position < 10 ? 52 : 42, x = box.x + (position < 10 ? 18 : 6);
    x += canvas_text(canvas, x, box.y + 50, hud_figures(size, INK, ALIGN_LEFT), "%d", position);
    canvas_text(canvas, x + 6, box.y + 29, hud_figures(20, INK, ALIGN_LEFT), "%s",
                ordinal_suffix(position));
    canvas_text(canvas, x + 3, box.y + 50, hud_words(14, INK, ALIGN_LEFT), "of %d", car_count);
}

void order_draw_lap(Canvas *canvas, Vec2 corner, int lap, int laps) {
    Box box = {corner.x, corner.y, 96, HEAD_HEIGHT};
    float size = laps < 10 ? 34 : 26;
    canvas_box(canvas, box, HUD_LEAN, HUD_PLATE);
    canvas_text(canvas, box.x + 19, box.y + 19, hud_words(12, AMBER, ALIGN_LEFT), "LAP");
    float width = canvas_text(canvas, box.x + 13, box.y + 51, hud_figures(size, CREAM, ALIGN_LEFT),
                              "%d", lap);
    canvas_text(canvas, box.x + 17 + width, box.y + 51, hud_figures(18, HUD_DIM, ALIGN_LEFT),
                "/ %d", laps);
}

/* Those ahead of the followed car are a minus, as with the splits. */
static HudText gap_text(const Racer *racer, const Racer *followed) {
    HudText gap;
    int laps = racer->laps_behind - followed->laps_behind;
    int gap_ms = racer->gap_leader_ms - followed->gap_leader_ms;
    const char *sign = racer->position < followed->position ? "\u2212" : "+";
    if (abs(laps) > 1 || (laps && (racer->position == 1 || followed->position == 1)))
        snprintf(gap.text, sizeof gap.text, "%s%d L", sign, abs(laps));
    else
        snprintf(gap.text, sizeof gap.text, "%s%.1f", sign, fabs(gap_ms / 1000.0));
    return gap;
}

Vec2 order_row_place(Box area, int row) {
    return (Vec2){area.x - 1, area.y + HEAD_HEIGHT + 4 + ROW_STEP * (float)row};
}

void order_draw_row(Canvas *canvas, Vec2 corner, const OrderRow *row) {
    Box box = {corner.x, corner.y, ROW_WIDTH, ROW_HEIGHT};
    ScreenColor front = row->own ? INK : CREAM;
    float baseline = box.y + 17;
    canvas_box(canvas, box, HUD_LEAN, row->own ? AMBER : HUD_PLATE);
    canvas_box(canvas, (Box){box.x + 33, box.y + 4, 5, box.height - 8}, HUD_LEAN,
               color_to_screen(row->color));
    canvas_text(canvas, box.x + 17, baseline, hud_figures(15, front, ALIGN_CENTER), "%d",
                row->position);
    hud_fitted_text(canvas, (Vec2){box.x + 46, baseline - 0.5f}, hud_words(14, front, ALIGN_LEFT),
                    box.width - 100, row->name);
    if (row->gap)
        canvas_text(canvas, box.x + box.width - 9, baseline - 0.5f,
                    hud_words(14, HUD_DIM, ALIGN_RIGHT), "%s", row->gap);
}

static void draw_row(Canvas *canvas, Vec2 corner, const Snapshot *snapshot, int number,
                     const OrderInfo *info) {
    const CarStatus *car = &snapshot->cars[number];
    bool own = number == info->followed;
    bool with_gap = info->with_gaps && !own && snapshot->time_ms > GAPS_FROM_MS;
    HudText gap = gap_text(&car->racer, &snapshot->cars[info->followed].racer);
    const char *usual_name = number ? driver_name(number) : info->player_name;
    order_draw_row(canvas, corner,
                   &(OrderRow){car->racer.position, info->names ? info->names[number] : usual_name,
                               car->color, own, with_gap ? gap.text : NULL});
}

void order_draw(Canvas *canvas, Box area, const Snapshot *snapshot, const OrderInfo *info) {
    const Racer *racer = &snapshot->cars[info->followed].racer;
    int count = snapshot->car_count;
    const RaceSetup *setup = info->setup;
    int lap = racer->finished ? setup->laps : 1 + racer->gates_passed / setup->track->gates;
    order_draw_lap(canvas, (Vec2){area.x + (count > 1 ? 120 : 0), area.y}, lap, setup->laps);
    if (count == 1)
        return;
    order_draw_place(canvas, (Vec2){area.x + 4, area.y}, racer->position, count);

    int numbers[MAX_CARS] = {0};
    running_order(snapshot, numbers);
    int rows =
        (int)clampf((area.height - HEAD_HEIGHT) / ROW_STEP, 0, minf(MOST_ROWS, (float)count));
    /* The first row is the leader's, whatever stretch of the order the others show. */
    int behind = rows / 3;
    int skipped = (int)clampf((float)(racer->position - rows + behind), 0, (float)(count - rows));
    for (int row = 0; row < rows; row++) {
        Vec2 corner = order_row_place(area, row);
        corner.y += row && skipped ? 5 : 0;
        draw_row(canvas, corner, snapshot, numbers[row ? row + skipped : 0], info);
    }
}
