#include "game/app/city/map_page.h"

#include "game/app/controls/driving.h"
#include "game/engine/level.h"
#include "game/view/hud/city_hud.h"
#include "game/view/ui/look.h"

#define PANEL_WIDTH 290.0f
#define SNAP_UNITS 16.0f
#define CURSOR_UNITS_PER_S 420.0f

enum { ZOOM_COUNT = 3 };

typedef struct {
    MapPage *page;
    App *app;
    const TownMap *map;
    Box box;
    ChartView view;
} Desk;

static float scale_of(const Desk *desk) {
    const TownPlan *plan = desk->app->venue.town->plan;
    float whole = minf(desk->box.width / (plan->most.x - plan->least.x),
                       desk->box.height / (plan->most.y - plan->least.y));
    return whole * (float)(1 << desk->page->zoom);
}

/* It keeps the cursor in sight, and shows no more beyond the town than it must. */
static float framed(float center, float cursor, float half_m, float least, float most) {
    center = clampf(center, cursor - 0.8f * half_m, cursor + 0.8f * half_m);
    return 2 * half_m >= most - least ? (least + most) / 2
                                      : clampf(center, least + half_m, most - half_m);
}

static void frame_view(Desk *desk) {
    MapPage *page = desk->page;
    const TownPlan *plan = desk->app->venue.town->plan;
    float scale = scale_of(desk);
    page->cursor.x = clampf(page->cursor.x, plan->least.x, plan->most.x);
    page->cursor.y = clampf(page->cursor.y, plan->least.y, plan->most.y);
    page->center.x = framed(page->center.x, page->cursor.x, desk->box.width / scale / 2,
                            plan->least.x, plan->most.x);
    page->center.y = framed(page->center.y, page->cursor.y, desk->box.height / scale / 2,
                            plan->least.y, plan->most.y);
    desk->view = (ChartView){box_middle(desk->box), page->center, {0, 1}, scale};
}

static Vec3 pushed_way(const App *app) {
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    Vec3 way = {(float)(keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT]),
                (float)(keys[SDL_SCANCODE_UP] - keys[SDL_SCANCODE_DOWN])};
    Vec3 stick = {pads_axis(&app->pads, SDL_CONTROLLER_AXIS_LEFTX),
                  -pads_axis(&app->pads, SDL_CONTROLLER_AXIS_LEFTY)};
    return vec3_length(stick) > 0.25f && app->pads.in_use ? stick : way;
}

static void move_cursor(Desk *desk) {
    MapPage *page = desk->page;
    Ui *ui = &desk->app->ui;
    float seconds = (float)desk->app->seconds;
    /* A tap is a nudge, however short; held, it gathers speed. */
    Vec3 nudge = {(float)ui_take(ui, UI_RIGHT) - (float)ui_take(ui, UI_LEFT),
                  (float)ui_take(ui, UI_UP) - (float)ui_take(ui, UI_DOWN)};
    Vec3 way = pushed_way(desk->app);
    page->held_s = vec3_length(way) > 0 ? page->held_s + seconds : 0;
    float units = CURSOR_UNITS_PER_S * seconds * rampf(0.1f, 0.9f, page->held_s);
    page->cursor = vec3_step(page->cursor, vec3_step(vec3_scale(nudge, 6), way, units),
                             1 / desk->view.units_per_m);
    bool pointed = ui->pointer.x != page->pointer.x || ui->pointer.y != page->pointer.y;
    if (pointed && box_holds(desk->box, ui->pointer))
        page->cursor = chart_position(&desk->view, ui->pointer);
    page->pointer = ui->pointer;
}

static void zoom_by(MapPage *page, int step) {
    int zoom = (int)clampf((float)(page->zoom + step), 0, ZOOM_COUNT - 1);
    /* What is under the cursor stays there. */
    float closer = (float)(1 << page->zoom) / (float)(1 << zoom);
    page->center = vec3_lerp(page->cursor, page->center, closer);
    page->zoom = zoom;
}

void map_page_zoom(MapPage *page) {
    zoom_by(page, page->zoom + 1 == ZOOM_COUNT ? -ZOOM_COUNT : 1);
}

static void step_through_pins(Desk *desk, int step) {
    MapPage *page = desk->page;
    const TownMap *map = desk->map;
    for (int tries = 0; step && tries < map->pin_count; tries++) {
        page->chosen =
            (page->chosen + step + map->pin_count - (page->chosen || step > 0)) % map->pin_count +
            1;
        if (map->pins[page->chosen - 1].title) {
            page->cursor = map->pins[page->chosen - 1].at;
            return;
        }
    }
}

static void obey(Desk *desk) {
    Ui *ui = &desk->app->ui;
    MapPage *page = desk->page;
    float wheel = ui->input.wheel;
    move_cursor(desk);
    if (ui_take(ui, UI_WHEEL))
        zoom_by(page, wheel > 0 ? 1 : -1);
    if (ui_take(ui, UI_SPACE))
        map_page_zoom(page);
    step_through_pins(desk, (int)ui_take(ui, UI_NEXT_TAB) - (int)ui_take(ui, UI_PREVIOUS_TAB));
}

static const MapPin *pin_at_cursor(const Desk *desk) {
    const MapPin *nearest = NULL;
    float nearest_m = SNAP_UNITS / desk->view.units_per_m;
    Vec3 cursor = desk->page->cursor;
    for (int i = 0; i < desk->map->pin_count; i++) {
        const MapPin *pin = &desk->map->pins[i];
        /* Going from place to place puts the cursor on the place itself, wherever its pin is. */
        bool stepped_to = i == desk->page->chosen - 1 && level_distance_m(pin->at, cursor) == 0;
        float away_m = stepped_to ? -1 : level_distance_m(desk->map->pins_drawn_at[i], cursor);
        if (pin->title && away_m <= nearest_m) {
            nearest = pin;
            nearest_m = away_m;
        }
    }
    return nearest;
}

static void draw_cursor(Canvas *canvas, Vec2 at) {
    for (int pass = 0; pass < 2; pass++)
        for (int arm = 0; arm < 4; arm++)
            canvas_line(canvas, hud_around(at, 15, 90.0f * (float)arm),
                        hud_around(at, 25, 90.0f * (float)arm), pass ? 2.5f : 6,
                        pass ? CREAM : INK);
}

/* As many as fit, from a little before the one at the cursor. */
static void list_places(const Desk *desk, Box area, const MapPin *marked) {
    const float ROW = 22;
    Ui *ui = &desk->app->ui;
    const TownMap *map = desk->map;
    int rows = (int)(area.height / (ROW + UI_GAP));
    int first = marked ? (int)(marked - map->pins) - rows / 2 : 0;
    first = (int)clampf((float)first, 0, maxf((float)(map->pin_count - rows), 0));
    for (const MapPin *pin = map->pins + first; pin < map->pins + map->pin_count; pin++) {
        if (!pin->title || area.height < ROW)
            continue;
        Box row = cut_top(&area, ROW);
        map_pin_draw(ui->canvas, map->assets, pin, box_middle(cut_left(&row, ROW)), ROW / 2);
        ui_label(ui, row, text_in(UI_NOTE, pin == marked ? AMBER : CREAM, ALIGN_LEFT), "%s",
                 pin->title);
    }
}

static void describe(const Desk *desk, Box area, const MapPin *pin, const CityStatus *status) {
    App *app = desk->app;
    Ui *ui = &app->ui;
    Vec3 at = pin ? pin->at : desk->page->cursor, from = status->pose.position;
    from.z = at.z;
    area = ui_panel(ui, area);
    const char *district = town_district_at(app->venue.town, at);
    ui_paragraph(ui, &area, UI_HEADING, pin ? pin->title : district);
    ui_label(ui, cut_top(&area, 22), UI_NOTE, "%s%s%s away", pin ? district : "", pin ? ", " : "",
             distance_text(vec3_distance(at, from), app->settings.units == UNITS_IMPERIAL).text);
    if (pin && pin->note)
        ui_paragraph(ui, &area, UI_BODY, pin->note);
    ui_pair(ui, cut_bottom(&area, 24), UI_BODY, "Time", AMBER, hour_text(status->hour).text);
    if (status->goal.set) {
        Box goal =
            cut_bottom(&area, 30 + ui_paragraph_height(ui, area.width, UI_BODY, status->goal.text));
        ui_label(ui, cut_top(&goal, 20), UI_NOTE, "The arrow leads to");
        ui_paragraph(ui, &goal, UI_BODY, status->goal.text);
    }
    list_places(desk, area, pin);
}

static void offer_waypoint(const Desk *desk, const MapPin *pin, const CityStatus *status,
                           CityRequest *request) {
    Ui *ui = &desk->app->ui;
    const Town *town = desk->app->venue.town;
    Vec3 at = pin ? pin->at : desk->page->cursor;
    at.z = pin ? at.z : town_land_z(town, at);
    /* The waypoint goes on the nearest road, which may be far from the cursor. */
    LanePlace road = town_nearest_lane(town, at, (Vec3){0});
    Vec3 on_road = lane_pose(&town->lanes[road.lane], road.along_m).position;
    bool on_waypoint = status->waypoint.set && vec3_distance(on_road, status->waypoint.at) <
                                                   1.5f * SNAP_UNITS / desk->view.units_per_m;
    ui_hint(ui, "Enter", "A", on_waypoint ? "Clear the waypoint" : "Set a waypoint");
    bool clicked = box_holds(desk->box, ui->pointer) && ui_take(ui, UI_CLICK);
    if (!clicked && !ui_take(ui, UI_ACCEPT))
        return;
    *request = (CityRequest){on_waypoint ? REQUEST_NO_WAYPOINT : REQUEST_WAYPOINT, .at = at};
    ui_acted(ui, CUE_ACCEPT);
}

bool map_page_show(MapPage *page, App *app, const TownMap *map, const CityStatus *status,
                   CityRequest *request) {
    Ui *ui = &app->ui;
    if (!page->placed)
        *page =
            (MapPage){page->zoom, true, map->player.position, map->player.position, ui->pointer};
    ui_dim(ui, 0.85f);
    Box area = ui_frame(ui), panel = cut_right(&area, PANEL_WIDTH);
    AUTO_FREE Vec3 *drawn_at = memory_zeroed(map->pin_count + 1, sizeof *drawn_at);
    TownMap spread = *map;
    spread.pins_drawn_at = drawn_at;
    Desk desk = {page, app, &spread, area};
    frame_view(&desk);
    obey(&desk);
    frame_view(&desk);
    town_map_spread_pins(map, &desk.view, drawn_at);
    const MapPin *pin = pin_at_cursor(&desk);
    town_map_draw(&app->canvas, area, &spread, &desk.view);
    draw_cursor(&app->canvas,
                chart_place(&desk.view, pin ? drawn_at[pin - map->pins] : page->cursor));
    ui_label(ui, cut_top(&panel, 44), UI_TITLE, "%s", venue_title(&app->venue));
    describe(&desk, panel, pin, status);
    offer_waypoint(&desk, pin, status, request);
    ui_hint(ui, "Page Down", "RB", "Next place");
    ui_hint(ui, "Space", "X", "Zoom");
    return !ui_back(ui, "Close");
}
