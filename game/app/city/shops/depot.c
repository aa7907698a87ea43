/* A depot's loads on offer, or the one that the player has taken. */
#include "common/text.h"
#include "game/app/city/shops/shop.h"
#include "game/view/hud/city_hud.h"

static const UiColumn COLUMNS[] = {
    {"Load", 3}, {"To", 3.4f}, {"Distance", 1.5f, ALIGN_RIGHT}, {"Pays", 1.6f, ALIGN_RIGHT}, {0},
};

/* Gives the one that was chosen, or -1. */
static int list_offers(App *app, const CareerStatus *career, Box *area) {
    const CareerRules *rules = career_rules(app->data->assets);
    int chosen = -1;
    ui_table_head(&app->ui, area, COLUMNS);
    for (int i = 0; i < career->offer_count; i++) {
        const DeliveryOrder *offer = &career->offers[i];
        AUTO_FREE char *load = text_format("%d %s", offer->pieces, offer->cargo->title);
        HudText distance = distance_text(1000 * delivery_distance_km(offer),
                                         app->settings.units == UNITS_IMPERIAL);
        MoneyText pay = money_text(delivery_pay(rules, offer, offer->pieces, career->own_truck));
        if (ui_table_row(&app->ui, area, COLUMNS,
                         NAMES(load, offer->to->title, distance.text, pay.text), false))
            chosen = i;
    }
    return chosen;
}

static void explain(App *app, const CareerStatus *career, Box *area) {
    const CareerRules *rules = career_rules(app->data->assets);
    AUTO_FREE char *truck =
        career->own_truck
            ? text_format("It goes on your %s.", career->offered_truck->title)
            : text_format("You go in a borrowed %s. A truck of your own would earn %.0f%% more.",
                          career->offered_truck->title,
                          100 / maxf(rules->lent_truck_pay, 0.01f) - 100);
    AUTO_FREE char *text = text_format(
        "%s\nYou are paid for each piece that arrives. The sums include a bonus of %.0f%% for "
        "spilling nothing. The load is loose, so brake early and take corners gently.",
        truck, 100 * rules->whole_load_bonus);
    cut_top(area, UI_GAP);
    ui_paragraph(&app->ui, area, UI_BODY, text);
}

/* Both give whether the player is done here. */
static bool show_offers(App *app, const Shop *shop, Box area) {
    const CareerStatus *career = shop_career(shop);
    if (career->offer_count == 0)
        return ui_button(&app->ui,
                         ui_state(&app->ui, area, STATE_EMPTY, "Nothing to carry",
                                  "This depot has no load that fits the truck."),
                         "Leave");
    area.height = minf(area.height, 290 * app->ui.text_size);
    area = ui_panel(&app->ui, area);
    int chosen = list_offers(app, career, &area);
    explain(app, career, &area);
    if (chosen >= 0)
        shop_ask(shop, REQUEST_TAKE_DELIVERY, NULL, chosen);
    return chosen >= 0;
}

static bool show_running(App *app, const Shop *shop, Box area) {
    const CareerStatus *career = shop_career(shop);
    AUTO_FREE char *text = text_format("%s is waiting for %d %s.", career->delivery.to->title,
                                       career->aboard, career->delivery.cargo->title);
    Box button = ui_state(&app->ui, area, STATE_EMPTY, "You have a load already", text);
    bool leave = ui_button_as(&app->ui, button, (UiButton){"Carry on", .primary = true});
    button.y += UI_ROW + UI_GAP;
    if (ui_button_as(&app->ui, button, (UiButton){"Give it up", .dangerous = true}))
        shop_ask(shop, REQUEST_DROP_DELIVERY, NULL, 0);
    return leave;
}

static void show_depot(App *app, void *state) {
    const Shop *shop = state;
    Box area = ui_page(&app->ui, shop->counter.place->title);
    shop_draw_money(app, shop);
    bool done = (shop_career(shop)->delivery.cargo ? show_running : show_offers)(app, shop, area);
    if (done || ui_back(&app->ui, "Leave"))
        app_pop(app);
}

const ScreenType DEPOT_SCREEN = {"depot", sizeof(Shop), shop_open, .show = show_depot};
