/* The workshop: repairs and paint, and the way to the wrench. */
#include "game/app/city/shops/shop.h"

enum { MAIN, SECONDARY, COLOR_COUNT };

typedef struct {
    Shop shop;
    int pots[COLOR_COUNT]; /* from 1; 0 is the paint that the car has */
} Repairs;

static void choose_color(App *app, Box row, const char *label, int *pot, Color *color) {
    const CareerRules *rules = career_rules(app->data->assets);
    Box swatch = box_inset(cut_right(&row, UI_ROW), 2, 2);
    int choices = rules->paints.count + 1;
    int step =
        ui_stepper(&app->ui, row, label, *pot ? rules->paints.items[*pot - 1].title : "As it is");
    *pot = (*pot + step + choices) % choices;
    if (*pot)
        *color = rules->paints.items[*pot - 1].color;
    canvas_box(&app->canvas, swatch, UI_LEAN, CREAM);
    canvas_box(&app->canvas, box_inset(swatch, 2, 2), UI_LEAN, color_to_screen(*color));
}

static void repaint(Repairs *repairs, const CarRecord *wished) {
    const Color colors[COLOR_COUNT] = {wished->main, wished->secondary};
    const CityRequest requests[COLOR_COUNT] = {{REQUEST_REPAINT, "main"},
                                               {REQUEST_REPAINT, "secondary"}};
    for (int i = 0; i < COLOR_COUNT; i++) {
        CityRequest request = requests[i];
        request.at = (Vec3){colors[i].r, colors[i].g, colors[i].b};
        if (repairs->pots[i])
            counter_ask(&repairs->shop.counter, request);
        repairs->pots[i] = 0;
    }
}

static void offer_paint(App *app, Repairs *repairs, Box *side, CarRecord *wished) {
    choose_color(app, cut_row(side), "Body", &repairs->pots[MAIN], &wished->main);
    choose_color(app, cut_row(side), "Trim", &repairs->pots[SECONDARY], &wished->secondary);
    int coats = (repairs->pots[MAIN] > 0) + (repairs->pots[SECONDARY] > 0);
    int price = coats * career_rules(app->data->assets)->repaint_fee;
    if (ui_button_as(&app->ui, cut_row(side),
                     (UiButton){"Repaint", coats ? money_text(price).text : "choose a colour",
                                .disabled = !coats || price > shop_career(&repairs->shop)->money}))
        repaint(repairs, wished);
}

static void offer_work(App *app, Repairs *repairs, ShopPage page, OwnedCarStatus owned) {
    Shop *shop = &repairs->shop;
    Ui *ui = &app->ui;
    CarRecord wished = owned.record;
    ui_label(ui, cut_top(&page.side, 30), UI_HEADING, "%s", owned.car->title);
    int price = car_record_repair_price(&owned.record, app->data->assets);
    if (ui_button_as(ui, cut_row(&page.side),
                     (UiButton){"Repair", price ? money_text(price).text : "nothing to mend",
                                .disabled = price == 0}))
        shop_ask(shop, REQUEST_REPAIR, NULL, 0);
    if (owned.record.found) {
        ui_status(ui, &page.side, UI_PLAIN, "This car has no papers, so it can only be mended.");
    } else {
        if (ui_button_as(ui, cut_row(&page.side), (UiButton){"Wrench", "spoilers and nitro"}))
            app_push(app, &WRENCH_SCREEN, &shop->counter);
        cut_top(&page.side, UI_GAP);
        offer_paint(app, repairs, &page.side, &wished);
    }
    if (ui_button_as(ui, cut_bottom(&page.side, UI_ROW), (UiButton){"Done", .primary = true}))
        app_pop(app);
    shop_draw_figures(app, page.card, &wished, &wished);
    shop_draw_car(app, shop, page.stage, &wished, showroom_turn_rad(app));
}

static void show_workshop(App *app, void *state) {
    Repairs *repairs = state;
    Ui *ui = &app->ui;
    const CareerStatus *career = shop_career(&repairs->shop);
    const char *title = repairs->shop.counter.place->title;
    bool leave = false;
    if (career->car_at_hand == NO_CAR) {
        draw_studio(&app->canvas);
        Box button = ui_state(ui, ui_bare_page(ui, title), STATE_EMPTY, "Bring a car of your own",
                              "The workshop mends and paints your cars, and fits parts to them.");
        leave = ui_button(ui, button, "Leave");
    } else {
        offer_work(app, repairs, shop_page(app, &repairs->shop, title),
                   career->cars[career->car_at_hand]);
    }
    if (leave || ui_back(ui, "Leave"))
        app_pop(app);
}

const ScreenType REPAIRS_SCREEN = {"repairs",           sizeof(Repairs),
                                   shop_open,           .show = show_workshop,
                                   .close = shop_close, .scene = SCENE_NONE};
