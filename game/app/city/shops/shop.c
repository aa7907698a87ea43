#include "game/app/city/shops/shop.h"

#include <stdio.h>

#include "common/text.h"
#include "common/unused.h"

#define CARD_HEIGHT 168.0f

bool shop_open(UNUSED App *app, void *state, const void *counter, Error *err) {
    if (!counter)
        return error_set(err, "this screen opens only in the city");
    ((Shop *)state)->counter = *(const Counter *)counter;
    return true;
}

void shop_close(UNUSED App *app, void *state) {
    figure_free(&((Shop *)state)->figure);
}

void shop_ask(const Shop *shop, RequestKind kind, const char *name, int amount) {
    CityRequest request = {kind, .amount = amount};
    text_store(request.name, sizeof request.name, name ?: "");
    counter_ask(&shop->counter, request);
}

void shop_draw_money(App *app, const Shop *shop) {
    if (!shop_career(shop)->on)
        return;
    Box frame = ui_frame(&app->ui);
    app->ui.toasts_lowered = frame.y + 40;
    ui_label(&app->ui, (Box){frame.x + frame.width - 240, frame.y + 8, 240, 48},
             (TextStyle){FACE_DISPLAY, 32, AMBER, ALIGN_RIGHT}, "%s",
             money_text(shop_career(shop)->money).text);
}

ShopPage shop_page(App *app, const Shop *shop, const char *title) {
    draw_studio(&app->canvas);
    Box area = ui_bare_page(&app->ui, title), side = cut_left(&area, area.width * 0.4f);
    shop_draw_money(app, shop);
    cut_left(&area, UI_GAP);
    Box card = cut_bottom(&area, CARD_HEIGHT);
    return (ShopPage){side, area, card};
}

static bool same_color(Color a, Color b) {
    return a.r == b.r && a.g == b.g && a.b == b.b;
}

static bool look_alike(const CarRecord *a, const CarRecord *b) {
    bool alike = text_equal(a->car, b->car) && same_color(a->main, b->main) &&
                 same_color(a->secondary, b->secondary) &&
                 damage_condition(&a->damage) == damage_condition(&b->damage);
    for (int i = 0; i < MAX_FITTED; i++)
        alike &= text_equal(a->parts[i].socket, b->parts[i].socket) &&
                 text_equal(a->parts[i].part, b->parts[i].part);
    return alike;
}

Showroom shop_draw_car(App *app, Shop *shop, Box stage, const CarRecord *record, float turn_rad) {
    const Assets *assets = app->data->assets;
    if (!look_alike(record, &shop->shown)) {
        figure_free(&shop->figure);
        figure_of_recorded_car(assets, record, &shop->figure);
        shop->shown = *record;
    }
    Showroom showroom = showroom_in(app, stage, &shop->figure, turn_rad);
    app_flush_canvas(app);
    view_draw_showroom(app->view, &showroom);
    return showroom;
}

enum { TOP_SPEED, CORNERING, NITRO_PUSH, NITRO_TIME, POWER, CONDITION, FIGURE_COUNT };

typedef struct {
    const char *name, *unit;
    float value, full;
    int decimals;
} Gauge;

static void read_gauges(const App *app, const CarRecord *record, Gauge *gauges) {
    const float FAST_CORNER_MPS = 36;
    const Car *car = car_record_car(record, app->data->assets);
    CarPhysics physics = car_record_physics(record, app->data->assets);
    bool imperial = app->settings.units == UNITS_IMPERIAL;
    float speed_unit = imperial ? MPH_PER_MPS : KMH_PER_MPS;
    float push_mps2 =
        minf(physics.nitro_w / FAST_CORNER_MPS / car->mass_kg, physics.nitro_most_mps2);
    gauges[TOP_SPEED] = (Gauge){"Top speed", imperial ? " mph" : " km/h",
                                physics.top_speed_mps * speed_unit, 95 * speed_unit};
    gauges[CORNERING] =
        (Gauge){"Grip at speed", " g", car_grip_g(car, &physics, FAST_CORNER_MPS), 2.4f, 2};
    gauges[NITRO_PUSH] = (Gauge){"Nitro's push", " g", push_mps2 / GRAVITY_MPS2, 0.9f, 2};
    gauges[NITRO_TIME] = (Gauge){"Nitro lasts", " s", push_mps2 > 0 ? physics.nitro_s : 0, 12, 1};
    gauges[POWER] = (Gauge){"Power", " hp", car->hp * damage_power_share(&record->damage), 800};
    gauges[CONDITION] = (Gauge){"Condition", "%", (float)condition_percent(&record->damage), 100};
}

void shop_draw_figures(App *app, Box card, const CarRecord *record, const CarRecord *before) {
    Gauge gauges[FIGURE_COUNT], old[FIGURE_COUNT];
    read_gauges(app, record, gauges);
    read_gauges(app, before, old);
    Box inside = ui_panel(&app->ui, card);
    for (int i = 0; i < FIGURE_COUNT; i++) {
        const Gauge *gauge = &gauges[i];
        const int ROWS = FIGURE_COUNT / 2, row = i % ROWS;
        Box line = box_inset(box_column(inside, i / ROWS, 2), 6, 0);
        line.height /= (float)ROWS;
        line.y += line.height * (float)row;
        float change = gauge->value - old[i].value;
        char figure[64], changed[24] = "";
        if (fabsf(change) >= 0.5f * powf(0.1f, (float)gauge->decimals))
            snprintf(changed, sizeof changed, "(%+.*f)  ", gauge->decimals, change);
        snprintf(figure, sizeof figure, "%s%.*f%s", changed, gauge->decimals, gauge->value,
                 gauge->unit);
        ScreenColor color = !changed[0] ? TEAL : change > 0 ? AMBER : RED;
        draw_bar(&app->ui, &line, gauge->name, gauge->value / gauge->full, figure, color);
    }
}

int condition_percent(const Damage *damage) {
    return (int)(100 * damage_condition(damage));
}
