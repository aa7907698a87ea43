#include "game/app/menus/cards.h"

#include "common/text.h"
#include "game/sim/race/lap_time.h"
#include "game/view/hud/shapes.h"
#include "game/view/ui/look.h"

#define FEET_PER_M 3.28084f
#define M_PER_MILE 1609.344f
#define POUNDS_PER_KG 2.20462f
#define NARROWEST_STAGE 1.65f /* its width over its height, for a car side on to fit */
#define STUDIO_LIGHT ((ScreenColor){0x58, 0x66, 0xa8, 255})
#define TURNING_RADPS 0.45

enum { MAP_POINTS = 160, BRANCH_POINTS = 24 };

static bool is_imperial(const App *app) {
    return app->settings.units == UNITS_IMPERIAL;
}

/* Where a course lies on the canvas, with north at the top. */
typedef struct {
    Vec2 origin;
    float units_per_m;
} MapFit;

static MapFit fit_map(Box box, const Course *outline) {
    Vec2 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (int i = 0; i < outline->laid_count; i++) {
        Vec3 at = outline->stations[i].center;
        low = (Vec2){minf(low.x, at.x), minf(low.y, at.y)};
        high = (Vec2){maxf(high.x, at.x), maxf(high.y, at.y)};
    }
    float scale = minf(box.width / (high.x - low.x), box.height / (high.y - low.y));
    Vec2 middle = box_middle(box);
    return (MapFit){
        {middle.x - scale * (low.x + high.x) / 2, middle.y + scale * (low.y + high.y) / 2}, scale};
}

static Vec2 on_map(MapFit fit, const Course *course, int station) {
    Vec3 at = course_station(course, station)->center;
    return (Vec2){fit.origin.x + at.x * fit.units_per_m, fit.origin.y - at.y * fit.units_per_m};
}

void draw_track_map(Ui *ui, Box box, const Course *outline, ScreenColor color) {
    MapFit fit = fit_map(box, outline);
    float width = clampf(box.height / 32, 3, 8);
    Vec2 points[MAP_POINTS];
    for (const Fork *fork = outline->forks; fork < outline->forks + outline->fork_count; fork++) {
        for (int i = 0; i < BRANCH_POINTS; i++)
            points[i] =
                on_map(fit, fork->route,
                       fork->first + i * (fork->route_last - fork->first) / (BRANCH_POINTS - 1));
        hud_ribbon(ui->canvas, points, BRANCH_POINTS, false, width * 0.6f, faded(color, 0.6f));
    }
    for (int i = 0; i < MAP_POINTS; i++)
        points[i] = on_map(fit, outline, i * outline->count / MAP_POINTS);
    hud_ribbon(ui->canvas, points, MAP_POINTS, true, width, color);
    Vec3 ahead = outline->stations[0].forward;
    ui_arrow(ui, points[0], (Vec2){ahead.x * width * 2, -ahead.y * width * 2}, RED);
}

char *track_facts(const App *app, const TrackEntry *entry) {
    const Course *outline = entry->outline;
    float low_m = INFINITY, high_m = -INFINITY;
    for (int i = 0; i < outline->count; i++) {
        low_m = minf(low_m, outline->stations[i].center.z);
        high_m = maxf(high_m, outline->stations[i].center.z);
    }
    Buffer facts = {0};
    if (is_imperial(app))
        buffer_printf(&facts, "%.2f mi" FACT_SEPARATOR "%.0f ft climb",
                      outline->length_m / M_PER_MILE, (high_m - low_m) * FEET_PER_M);
    else
        buffer_printf(&facts, "%.2f km" FACT_SEPARATOR "%.0f m climb", outline->length_m / 1000,
                      high_m - low_m);
    int jumps = entry->track->jumps.count;
    if (jumps > 0)
        buffer_printf(&facts, FACT_SEPARATOR "%d jump%s", jumps, jumps > 1 ? "s" : "");
    if (outline->fork_count > 0)
        buffer_printf(&facts, FACT_SEPARATOR "%d branch%s", outline->fork_count,
                      outline->fork_count > 1 ? "es" : "");
    return facts.data;
}

void draw_time(Ui *ui, Box line, Medal medal, const char *name, int time_ms, ScreenColor color) {
    Vec2 spot = box_middle(cut_left(&line, 22));
    if (medal)
        hud_medal(ui->canvas, spot, 10, medal);
    else
        canvas_dot(ui->canvas, spot, 4, faded(UI_MUTED, 0.5f));
    ui_pair(ui, line, (TextStyle){FACE_TEXT, 16, color}, name, color,
            time_ms ? lap_time_text(time_ms).text : "none yet");
}

void draw_medal_times(App *app, Box box, const Choices *choices, const Track *track) {
    Ui *ui = &app->ui;
    const Board *board = chosen_board(app, track);
    if (!board) {
        ui_paragraph(ui, &box, UI_NOTE, "This track has no ranked race, and so no medals.");
        return;
    }
    Box line = {box.x, box.y, box.width, box.height / 4};
    for (Medal medal = MEDAL_GOLD; medal > MEDAL_NONE; medal--) {
        draw_time(ui, line, medal, medal_title(medal), medal_time_ms(board, medal), CREAM);
        line.y += line.height;
    }
    int best_ms = choices_best_ms(choices, board, NULL);
    draw_time(ui, line, medal_for(board, best_ms), "Your best", best_ms, AMBER);
}

void draw_studio(Canvas *canvas) {
    Box wall = {-canvas->shift_x - 1, 0, canvas->width + 2, canvas->height * 0.5f};
    float opacity = canvas->opacity;
    canvas->opacity = 1;
    canvas_gradient(canvas, wall, (ScreenColor[]){INK, INK, STUDIO_LIGHT, SLATE});
    wall.y += wall.height;
    canvas_gradient(canvas, wall, (ScreenColor[]){SLATE, STUDIO_LIGHT, INK, INK});
    canvas->opacity = opacity;
}

static void make_figure(const App *app, Choices *choices, const Car *car) {
    if (choices->figure_of == car)
        return;
    figure_free(&choices->figure);
    choices->figure = (Figure){0};
    KartBuild build = chosen_kart(app);
    KartPosture idling = {QUAT_IDENTITY, .cues[MOVE_IDLE] = {1, (float)app->ui.time_s}};
    if (character_of(car))
        figure_of_kart(character_of(car), &build, &idling, &choices->figure);
    else
        figure_of_car(app->data->assets, car, &choices->figure);
    choices->figure_of = character_of(car) ? NULL : car;
}

Showroom showroom_in(const App *app, Box box, const Figure *figure, float turn_rad) {
    box = box_centered(box, box.width, minf(box.height, box.width / NARROWEST_STAGE));
    float scale = app->canvas.pixels_per_unit;
    return (Showroom){app->data->assets,
                      figure,
                      .x = (int)((box.x + app->canvas.shift_x) * scale),
                      .y = (int)(box.y * scale),
                      .width = (int)maxf(box.width * scale, 1),
                      .height = (int)maxf(box.height * scale, 1),
                      .window_height = app->height,
                      .turn_rad = turn_rad};
}

float showroom_turn_rad(const App *app) {
    return (float)fmod(0.7 + app->ui.time_s * TURNING_RADPS, 2 * PI);
}

void draw_car_model(App *app, Box box, Choices *choices, const Car *car) {
    make_figure(app, choices, car);
    app_flush_canvas(app);
    Showroom showroom = showroom_in(app, box, &choices->figure, showroom_turn_rad(app));
    view_draw_showroom(app->view, &showroom);
}

char *car_facts(const App *app, const Car *car) {
    static const char *const DRIVES[] = {[DRIVE_REAR] = "rear drive",
                                         [DRIVE_FRONT] = "front drive",
                                         [DRIVE_ALL] = "all-wheel drive"};
    bool imperial = is_imperial(app);
    return text_format("%.0f hp" FACT_SEPARATOR "%.0f %s" FACT_SEPARATOR "%s", car->hp,
                       car->mass_kg * (imperial ? POUNDS_PER_KG : 1), imperial ? "lb" : "kg",
                       DRIVES[car->drive]);
}

char *car_price(const Car *car) {
    AUTO_FREE char *digits = text_format("%.0f", car->cost);
    Buffer price = {0};
    buffer_append_text(&price, car->cost > 0 ? "$" : "");
    for (size_t i = 0, count = strlen(digits); car->cost > 0 && i < count; i++)
        buffer_printf(&price, "%s%c", i > 0 && (count - i) % 3 == 0 ? "," : "", digits[i]);
    return price.data;
}

void draw_bar(Ui *ui, Box *line, const char *name, float share, const char *figure,
              ScreenColor color) {
    enum { BLOCKS = 12 };
    Box words = {line->x, line->y, line->width, line->height - 12};
    ui_pair(ui, words, UI_NOTE, name, CREAM, figure);
    float pitch = (line->width + 3) / BLOCKS, lit = clampf(roundf(share * BLOCKS), 1, BLOCKS);
    for (int i = 0; i < BLOCKS; i++)
        canvas_box(ui->canvas,
                   (Box){line->x + pitch * (float)i, words.y + words.height, pitch - 3, 7},
                   2 * UI_LEAN, (float)i < lit ? color : faded(CREAM, 0.13f));
    line->y += line->height;
}

/* The bars are full for the best that a road car does. */
void draw_car_bars(App *app, Box box, const CarFigures *figures) {
    Ui *ui = &app->ui;
    bool imperial = is_imperial(app);
    float seconds = figures->zero_to_100_s;
    AUTO_FREE char *speed =
        text_format("%.0f %s", figures->top_speed_mps * 3600 / (imperial ? M_PER_MILE : 1000),
                    imperial ? "mph" : "km/h");
    AUTO_FREE char *pull = seconds > 0 ? text_format("%.1f s", seconds) : text_copy("never");
    AUTO_FREE char *grip = text_format("%.2f g", figures->cornering_g);
    AUTO_FREE char *stop = text_format("%.0f %s", figures->braking_m * (imperial ? FEET_PER_M : 1),
                                       imperial ? "ft" : "m");
    box.height /= 4;
    draw_bar(ui, &box, "Top speed", figures->top_speed_mps / 95, speed, TEAL);
    draw_bar(ui, &box, imperial ? "0\u201362 mph" : "0\u2013100 km/h",
             seconds > 0 ? 2.8f / seconds : 0, pull, TEAL);
    draw_bar(ui, &box, "Cornering", figures->cornering_g / 1.7f, grip, TEAL);
    draw_bar(ui, &box, "Braking", 22 / figures->braking_m, stop, TEAL);
}
