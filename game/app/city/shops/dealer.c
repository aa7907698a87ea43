/* Buying and selling cars. */
#include <stdlib.h>

#include "common/text.h"
#include "game/app/city/shops/shop.h"

enum { TAB_BUY, TAB_SELL };

typedef struct {
    Shop shop;
    GROWING(const Car *) stock; /* by price */
    int32_t tab;
    CarRecord looked_at;
    int number; /* of that car, if it is the player's */
    bool confirming;
} Dealer;

static int compare_costs(const void *a, const void *b) {
    const Car *first = *(const Car *const *)a, *second = *(const Car *const *)b;
    return compare_floats(&first->cost, &second->cost) ?: first->asset.index - second->asset.index;
}

static bool open_dealer(App *app, void *state, const void *counter, Error *err) {
    Dealer *dealer = state;
    const Assets *assets = app->data->assets;
    AssetList cars = assets_of_kind(assets, &CAR_KIND);
    for (int i = 0; i < cars.count; i++)
        if (asset_is_in_use(assets, cars.items[i]) && car_cost((const Car *)cars.items[i]) > 0)
            *GROWING_PUSH(dealer->stock) = (const Car *)cars.items[i];
    if (dealer->stock.count == 0)
        return error_set(err, "no car has a cost, so the dealer has nothing to sell");
    qsort(dealer->stock.items, dealer->stock.count, sizeof(const Car *), compare_costs);
    dealer->looked_at = car_record_new(dealer->stock.items[0]);
    return shop_open(app, state, counter, err);
}

static void close_dealer(App *app, void *state) {
    free(((Dealer *)state)->stock.items);
    shop_close(app, state);
}

static void list_stock(Ui *ui, Dealer *dealer, Box *list) {
    for (size_t i = 0; i < dealer->stock.count; i++) {
        const Car *car = dealer->stock.items[i];
        bool chosen =
            ui_button_as(ui, cut_row(list), (UiButton){car->title, money_text(car_cost(car)).text});
        if (chosen || ui_last_is_focused(ui))
            dealer->looked_at = car_record_new(car);
        dealer->confirming |= chosen;
    }
}

static void list_own(App *app, Dealer *dealer, Box *list) {
    const CareerStatus *career = shop_career(&dealer->shop);
    for (int number = 0; number < MAX_OWNED_CARS; number++) {
        const OwnedCarStatus *owned = &career->cars[number];
        if (!owned->car)
            continue;
        AUTO_FREE char *label = text_format("%d  %s", number + 1, owned->car->title);
        MoneyText price = money_text(car_record_resale_price(&owned->record, app->data->assets));
        bool chosen =
            ui_button_as(&app->ui, cut_row(list),
                         (UiButton){label, owned->record.found ? "no papers" : price.text});
        if (chosen || ui_last_is_focused(&app->ui)) {
            dealer->looked_at = owned->record;
            dealer->number = number;
        }
        dealer->confirming |= chosen;
    }
}

static void confirm_purchase(App *app, Dealer *dealer, const Car *car) {
    int left = shop_career(&dealer->shop)->money - car_cost(car);
    AUTO_FREE char *title =
        text_format(left < 0 ? "The %s is too dear" : "Buy the %s?", car->title);
    AUTO_FREE char *text = left < 0
                               ? text_format("You need %s more. Street races and deliveries pay.",
                                             money_text(-left).text)
                               : text_format("It costs %s, which leaves you %s.",
                                             money_text(car_cost(car)).text, money_text(left).text);
    int choice =
        ui_dialog(&app->ui, title, text, left < 0 ? NAMES("Back") : NAMES("Not now", "Buy"));
    dealer->confirming = choice == DIALOG_OPEN;
    if (choice == 1)
        shop_ask(&dealer->shop, REQUEST_BUY_CAR, car->asset.name, 0);
}

static void confirm_sale(App *app, Dealer *dealer, const Car *car) {
    const CarRecord *record = &dealer->looked_at;
    AUTO_FREE char *title =
        text_format("%s the %s?", record->found ? "Give up" : "Sell", car->title);
    AUTO_FREE char *text =
        record->found
            ? text_copy("It has no papers, so the dealer pays nothing, but finds its owner.")
            : text_format("The dealer offers %s for it in %d%% condition, with its parts.",
                          money_text(car_record_resale_price(record, app->data->assets)).text,
                          condition_percent(&record->damage));
    int choice =
        ui_dialog(&app->ui, title, text, NAMES("Keep it", record->found ? "Give it up" : "Sell"));
    dealer->confirming = choice == DIALOG_OPEN;
    if (choice == 1)
        shop_ask(&dealer->shop, REQUEST_SELL_CAR, NULL, dealer->number);
}

static void show_dealer(App *app, void *state) {
    Dealer *dealer = state;
    Shop *shop = &dealer->shop;
    Ui *ui = &app->ui;
    bool was_confirming = dealer->confirming;
    ShopPage page = shop_page(app, shop, shop->counter.place->title);
    if (ui_tabs(ui, cut_row(&page.side), &dealer->tab, NAMES("Buy", "Sell")))
        shop->scroll = (UiScroll){0};
    Box list = ui_scroll_begin(ui, &shop->scroll, page.side);
    if (dealer->tab == TAB_BUY)
        list_stock(ui, dealer, &list);
    else
        list_own(app, dealer, &list);
    ui_scroll_end(ui, &shop->scroll, list);

    const Car *car = car_record_car(&dealer->looked_at, app->data->assets);
    AUTO_FREE char *facts = car_facts(app, car);
    ui_label(ui, cut_top(&page.stage, 26), text_in(UI_BODY, CREAM, ALIGN_CENTER), "%s%s", facts,
             car->bed_m.z > 0 ? FACT_SEPARATOR "carries cargo" : "");
    shop_draw_figures(app, page.card, &dealer->looked_at, &dealer->looked_at);
    shop_draw_car(app, shop, page.stage, &dealer->looked_at, showroom_turn_rad(app));
    if (was_confirming)
        (dealer->tab == TAB_BUY ? confirm_purchase : confirm_sale)(app, dealer, car);
    else if (ui_back(ui, "Leave"))
        app_pop(app);
}

const ScreenType DEALER_SCREEN = {
    "dealer",           sizeof(Dealer), open_dealer, .show = show_dealer, .close = close_dealer,
    .scene = SCENE_NONE};
