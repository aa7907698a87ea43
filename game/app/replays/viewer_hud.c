#include "game/app/replays/viewer_hud.h"

#include "common/text.h"
#include "game/sim/race/lap_time.h"
#include "game/view/hud/hud.h"
#include "game/view/hud/minimap.h"
#include "game/view/hud/order.h"
#include "game/view/ui/look.h"

#define BAR_HEIGHT 92.0f

static void draw_caption_line(Canvas *canvas, Vec2 *top_right, TextStyle style, ScreenColor back,
                              const char *text) {
    float width = minf(canvas_text_width(canvas, style, text), canvas->width / 2) + 28;
    Box box = {top_right->x - width, top_right->y, width, style.size + 14};
    canvas_box(canvas, box, HUD_LEAN, back);
    hud_fitted_text(canvas, (Vec2){box.x + 14, box.y + style.size * 0.86f + 7}, style, width - 27,
                    text);
    top_right->y += box.height + 2;
}

static void draw_caption(Canvas *canvas, Vec2 top_right, const ViewerHud *hud) {
    const Recording *recording = hud->recording;
    const CarStatus *car = &hud->snapshot->cars[hud->followed];
    AUTO_FREE char *race = text_format("%s  \u00b7  %s", recording->setup.track->title,
                                       lap_time_text(recording->time_ms).text);
    AUTO_FREE char *driver = text_format(
        "%s  \u00b7  %s", hud->followed ? driver_name(hud->followed) : recording->driver,
        car->car->title);
    draw_caption_line(canvas, &top_right, hud_figures(22, CREAM, ALIGN_LEFT), RED, "REPLAY");
    draw_caption_line(canvas, &top_right, hud_words(15, CREAM, ALIGN_LEFT), HUD_PLATE, race);
    draw_caption_line(canvas, &top_right, hud_words(15, CREAM, ALIGN_LEFT), HUD_PLATE, driver);
    if (recording->bot || hud->followed)
        draw_caption_line(canvas, &top_right, hud_words(13, AMBER, ALIGN_LEFT), HUD_PLATE,
                          "Driven by AI");
    if (recording->note)
        draw_caption_line(canvas, &top_right, hud_words(13, HUD_DIM, ALIGN_LEFT), HUD_PLATE,
                          recording->note);
}

/* Poses hold a speed, and nothing of the engine. */
static void draw_speed_alone(Canvas *canvas, Vec2 corner, const CarStatus *car, bool imperial) {
    canvas_box(canvas, (Box){corner.x - 170, corner.y - 62, 170, 62}, HUD_LEAN, HUD_PLATE);
    canvas_text(canvas, corner.x - 58, corner.y - 14, hud_figures(46, CREAM, ALIGN_RIGHT), "%d",
                shown_speed(car, imperial));
    canvas_text(canvas, corner.x - 50, corner.y - 14, hud_words(14, AMBER, ALIGN_LEFT), "%s",
                speed_unit(imperial));
}

static void draw_race(Ui *ui, const ViewerHud *hud) {
    Canvas *canvas = ui->canvas;
    const Recording *recording = hud->recording;
    const CarStatus *car = &hud->snapshot->cars[hud->followed];
    HudRoom zoomed = hud_begin(canvas, ui->text_size);
    Box room = zoomed.box;
    room.height -= BAR_HEIGHT * canvas->height / zoomed.unzoomed.height - 12;
    Vec2 corner = {room.x + room.width, room.y + room.height};
    Box map_box = hud_map_box(room);
    Minimap map = minimap_draw(canvas, map_box, hud->course);
    minimap_mark_cars(canvas, &map, hud->snapshot, hud->followed);
    order_draw(canvas, (Box){room.x, room.y, room.width, map_box.y - room.y - 16}, hud->snapshot,
               &(OrderInfo){&recording->setup, hud->followed, recording->driver});
    draw_caption(canvas, (Vec2){corner.x, room.y}, hud);
    if (recording->poses.pose_count)
        draw_speed_alone(canvas, corner, car, hud->imperial);
    else
        gauges_draw(canvas, corner, car, (GaugeOptions){hud->imperial, .assets = hud->assets});
    hud_end(canvas, &zoomed);
}

static float x_of(Box line, const ViewerHud *hud, int tick) {
    return line.x + line.width * rampf(0, (float)playback_last_tick(hud->playback), (float)tick);
}

static void draw_time_line(Canvas *canvas, Box line, const ViewerHud *hud) {
    const ReplayHeader *header = &hud->recording->replay.header;
    float y = box_middle(line).y, now_x = x_of(line, hud, hud->wanted_tick);
    float ready_x = x_of(line, hud, playback_ready_tick(hud->playback));
    canvas_box(canvas, (Box){line.x, y - 1, line.width, 2}, 0, HUD_UNLIT);
    canvas_box(canvas, (Box){line.x, y - 3, ready_x - line.x + 1, 6}, 0, HUD_UNLIT);
    canvas_box(canvas, (Box){line.x, y - 3, minf(now_x, ready_x) - line.x + 1, 6}, 0, AMBER);
    int per_lap = header->laps ? header->splits_ms.count / header->laps : 0;
    for (int gate = per_lap; per_lap && gate <= header->splits_ms.count; gate += per_lap) {
        int tick = (int)((float)header->splits_ms.items[gate - 1] / 1000 * TICKS_PER_SECOND);
        canvas_box(canvas, (Box){x_of(line, hud, COUNTDOWN_TICKS + tick) - 1, y - 8, 2, 16}, 0,
                   CREAM);
    }
    canvas_box(canvas, (Box){now_x - 5, y - 11, 10, 22}, HUD_LEAN, CREAM);
}

static void draw_state(Ui *ui, Box box, bool paused) {
    Vec2 middle = box_middle(box);
    if (!paused)
        ui_arrow(ui, middle, (Vec2){10, 0}, AMBER);
    for (int bar = 0; paused && bar < 2; bar++)
        canvas_box(ui->canvas, (Box){middle.x - 8 + 10 * (float)bar, middle.y - 9, 6, 18}, 0,
                   AMBER);
}

static void offer_hints(Ui *ui, const ViewerHud *hud) {
    AUTO_FREE char *camera = text_format("Camera: %s", rig_mode_title(hud->camera));
    ui_hint(ui, "Space", "A", hud->paused ? "Play" : "Pause");
    ui_hint(ui, "\u2190 \u2192", "\u2190 \u2192", hud->paused ? "Step" : "Seek");
    ui_hint(ui, "\u2191 \u2193", "\u2191 \u2193", "Speed");
    ui_hint(ui, "C", "Y", camera);
    if (hud->snapshot->car_count > 1)
        ui_hint(ui, "Tab", "LB RB", "Car");
    ui_hint(ui, "H", "X", "Hide");
}

Box viewer_hud_draw(Ui *ui, const ViewerHud *hud) {
    Canvas *canvas = ui->canvas;
    draw_race(ui, hud);
    float top = canvas->height - BAR_HEIGHT;
    canvas_box(canvas, (Box){-2, top, canvas->width + 4, BAR_HEIGHT + 2}, 0, HUD_PLATE);
    Box frame = ui_frame(ui), line = {frame.x, top + 6, frame.width, 34};
    int time_ms = hud->snapshot->time_ms;
    draw_state(ui, cut_left(&line, 24), hud->paused);
    ui_label(ui, cut_left(&line, 122), hud_figures(22, CREAM, ALIGN_LEFT), "%s",
             time_ms > 0 ? lap_time_text(time_ms).text : "0:00.000");
    ui_label(ui, cut_right(&line, 70), hud_figures(22, AMBER, ALIGN_RIGHT), "%g\u00d7", hud->speed);
    draw_time_line(canvas, line, hud);
    offer_hints(ui, hud);
    return line;
}
