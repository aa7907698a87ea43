/* Home: the garage's cars, the bed, and starting again. */
#include <stdio.h>

#include "common/text.h"
#include "game/app/city/shops/shop.h"
#include "game/app/city/wardrobe_screen.h"

typedef enum { ASKING_NOTHING, ASKING_TO_TOW, ASKING_TO_START_OVER } Asking;

typedef struct {
    Shop shop;
    int looked_at; /* a car's number */
    int wake_hour;
    Asking asking;
} Home;

static bool open_home(App *app, void *state, const void *counter, Error *err) {
    Home *home = state;
    if (!shop_open(app, state, counter, err))
        return false;
    float hour = counter_status(&home->shop.counter)->hour;
    home->wake_hour = hour >= 8 && hour < 20 ? 21 : 8;
    home->looked_at = shop_career(&home->shop)->car_at_hand;
    return true;
}

static void list_cars(Ui *ui, Home *home, Box *list) {
    const CareerStatus *career = shop_career(&home->shop);
    for (int number = 0; number < MAX_OWNED_CARS; number++) {
        const OwnedCarStatus *owned = &career->cars[number];
        if (!owned->car)
            continue;
        AUTO_FREE char *label = text_format("%d  %s", number + 1, owned->car->title);
        bool away = owned->record.out && number != career->car_at_hand;
        const char *where = away                ? "in town: fetch"
                            : owned->record.out ? "outside"
                                                : "in the garage";
        bool chosen = ui_button_as(ui, cut_row(list), (UiButton){label, where});
        if (chosen || ui_last_is_focused(ui) || home->looked_at == NO_CAR)
            home->looked_at = number;
        if (chosen && away)
            home->asking = ASKING_TO_TOW;
    }
}

/* Gives whether the player has slept. */
static bool offer_bed(Ui *ui, Home *home, Box *list) {
    char hour[16];
    snprintf(hour, sizeof hour, "%02d:00", home->wake_hour);
    home->wake_hour = (home->wake_hour + ui_stepper(ui, cut_row(list), "Wake at", hour) + 24) % 24;
    bool sleep = ui_button(ui, cut_row(list), "Sleep");
    if (sleep)
        shop_ask(&home->shop, REQUEST_SLEEP, NULL, home->wake_hour);
    return sleep;
}

static void offer_wrench(App *app, Home *home, Box *list) {
    const CareerStatus *career = shop_career(&home->shop);
    const OwnedCarStatus *owned =
        career->car_at_hand == NO_CAR ? NULL : &career->cars[career->car_at_hand];
    const char *detail = !owned                ? "stand by a car"
                         : owned->record.found ? "this car has no papers"
                                               : owned->car->title;
    if (ui_button_as(&app->ui, cut_row(list),
                     (UiButton){"Wrench", detail, .disabled = !owned || owned->record.found}))
        app_push(app, &WRENCH_SCREEN, &home->shop.counter);
}

static void ask_to_tow(App *app, Home *home) {
    const CareerStatus *career = shop_career(&home->shop);
    int fee = career_rules(app->data->assets)->tow_fee;
    AUTO_FREE char *text = text_format("The tow truck brings the %s to your garage for %s.",
                                       career->cars[home->looked_at].car->title,
                                       money_text(fee < career->money ? fee : career->money).text);
    int choice = ui_dialog(&app->ui, "Fetch it home?", text, NAMES("Leave it", "Fetch"));
    if (choice != DIALOG_OPEN)
        home->asking = ASKING_NOTHING;
    if (choice == 1)
        shop_ask(&home->shop, REQUEST_FETCH_CAR, NULL, home->looked_at);
}

static void ask_to_start_over(App *app, Home *home) {
    int choice = ui_dialog(&app->ui, "Start a new game?",
                           "Your money, cars and story start again. This game is kept in a file of "
                           "its own, beside the save.",
                           NAMES("Keep playing", "Start again"));
    if (choice != DIALOG_OPEN)
        home->asking = ASKING_NOTHING;
    if (choice == 1) {
        counter_start_over(&home->shop.counter);
        app_pop(app);
    }
}

static void show_home(App *app, void *state) {
    Home *home = state;
    Shop *shop = &home->shop;
    Ui *ui = &app->ui;
    Asking asking = home->asking;
    ShopPage page = shop_page(app, shop, "Home");
    Box list = ui_scroll_begin(ui, &shop->scroll, page.side);
    list_cars(ui, home, &list);
    cut_top(&list, UI_GAP);
    offer_wrench(app, home, &list);
    if (ui_button(ui, cut_row(&list), "Outfits"))
        app_push(app, &WARDROBE_SCREEN, &shop->counter);
    bool slept = offer_bed(ui, home, &list);
    cut_top(&list, UI_GAP);
    if (ui_button_as(ui, cut_row(&list), (UiButton){"New game", .dangerous = true}))
        home->asking = ASKING_TO_START_OVER;
    ui_scroll_end(ui, &shop->scroll, list);
    if (home->looked_at != NO_CAR) {
        CarRecord record = shop_career(shop)->cars[home->looked_at].record;
        shop_draw_figures(app, page.card, &record, &record);
        shop_draw_car(app, shop, page.stage, &record, showroom_turn_rad(app));
    }
    if (asking == ASKING_TO_TOW)
        ask_to_tow(app, home);
    else if (asking == ASKING_TO_START_OVER)
        ask_to_start_over(app, home);
    else if (slept || ui_back(ui, "Go out"))
        app_pop(app);
}

const ScreenType GARAGE_SCREEN = {"garage",          sizeof(Home),        open_home,
                                  .show = show_home, .close = shop_close, .scene = SCENE_NONE};
