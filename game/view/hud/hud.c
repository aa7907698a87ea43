#include "game/view/hud/hud.h"

#include "game/view/hud/kart_gauges.h"
#include "game/view/hud/kart_prompts.h"
#include "game/view/hud/minimap.h"
#include "game/view/hud/order.h"
#include "game/view/hud/prompts.h"
#include "game/view/hud/timing.h"

#define MARGIN 26.0f
#define WIDEST_ASPECT (21.5f / 9)
/* The three blocks along the top need this much. */
#define LEAST_WIDTH 740.0f
#define MAP_WIDTH 200.0f
#define MAP_HEIGHT 150.0f

static void zoom(Canvas *canvas, float factor) {
    canvas->pixels_per_unit *= factor;
    canvas->width /= factor;
    canvas->height /= factor;
}

HudRoom hud_begin(Canvas *canvas, float text_size) {
    HudRoom room = {.unzoomed = {canvas->width, canvas->height, canvas->pixels_per_unit}};
    zoom(canvas, minf(maxf(text_size, 1), canvas->width / LEAST_WIDTH));
    float width = minf(canvas->width, canvas->height * WIDEST_ASPECT) - 2 * MARGIN;
    room.box = (Box){(canvas->width - width) / 2, MARGIN, width, canvas->height - 2 * MARGIN};
    return room;
}

void hud_end(Canvas *canvas, const HudRoom *room) {
    canvas->width = room->unzoomed.width;
    canvas->height = room->unzoomed.height;
    canvas->pixels_per_unit = room->unzoomed.pixels_per_unit;
}

Box hud_map_box(Box room) {
    return (Box){room.x + 8, room.y + room.height - MAP_HEIGHT - 8, MAP_WIDTH, MAP_HEIGHT};
}

void hud_draw(Canvas *canvas, const Snapshot *snapshot, const HudInfo *info) {
    HudRoom zoomed = hud_begin(canvas, info->text_size);
    Box room = zoomed.box;
    Minimap map = minimap_draw(canvas, hud_map_box(room), info->course);
    for (int i = 0; i < info->ghost_count; i++)
        minimap_mark_ghost(canvas, &map, info->ghosts[i]);
    minimap_mark_cars(canvas, &map, snapshot, 0);
    order_draw(canvas, (Box){room.x, room.y, room.width, room.height - MAP_HEIGHT - 40}, snapshot,
               &(OrderInfo){info->setup, 0, player_title(info->autopilot), true, info->names});
    if (snapshot->time_ms >= 0)
        timing_draw_clock(canvas, room, snapshot, info);
    float taken = timing_draw_times(canvas, room, &snapshot->cars[0].racer, info) + 8;
    float below = GAUGES_HEIGHT + (snapshot->cars[0].kart_tuning ? KART_NOTE_HEIGHT : 0);
    prompts_draw_controls(canvas,
                          (Box){room.x, room.y + taken, room.width, room.height - taken - below},
                          snapshot->time_ms, info);
    gauges_draw(canvas, (Vec2){room.x + room.width, room.y + room.height}, &snapshot->cars[0],
                info->gauges);
    if (snapshot->cars[0].kart_tuning && !snapshot->cars[0].racer.finished) {
        kart_charge_draw(
            canvas,
            (Vec2){room.x + room.width / 2, room.y + room.height - (info->autopilot ? 38 : 13)},
            &snapshot->cars[0]);
        kart_prompts_draw_threat(canvas, room, &snapshot->cars[0]);
    }
    prompts_draw_banner(canvas, room, snapshot, info);
    hud_end(canvas, &zoomed);
}
