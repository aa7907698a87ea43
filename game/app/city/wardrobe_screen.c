#include "game/app/city/wardrobe_screen.h"

#include <stdlib.h>

#include "game/app/city/shops/shop.h"
#include "game/view/scene/person_figure.h"

#define CHEER_S 1.2

typedef struct {
    Shop shop;
    GROWING(const Outfit *) rail; /* the cheapest first */
    PersonLook look;
    double shown_s, cheer_until_s;
} WardrobeScreen;

static bool is_shop(const WardrobeScreen *screen) {
    return screen->shop.counter.place && screen->shop.counter.place->kind == PLACE_OUTFITTER;
}

static int compare_costs(const void *first, const void *second) {
    const Outfit *a = *(const Outfit *const *)first, *b = *(const Outfit *const *)second;
    return a->cost - b->cost ?: a->asset.index - b->asset.index;
}

static bool open_wardrobe(App *app, void *state, const void *argument, Error *err) {
    WardrobeScreen *screen = state;
    if (!shop_open(app, state, argument, err))
        return false;
    const Assets *assets = counter_city(&screen->shop.counter)->sim.assets;
    const WardrobeStatus *status = &counter_status(&screen->shop.counter)->wardrobe;
    AssetList outfits = assets_of_kind(assets, &OUTFIT_KIND);
    for (int i = 0; i < outfits.count; i++) {
        const Outfit *outfit = (const Outfit *)outfits.items[i];
        if (wardrobe_owns(status, outfit) || (outfit->for_sale && is_shop(screen)))
            *GROWING_PUSH(screen->rail) = outfit;
    }
    if (screen->rail.count > 0)
        qsort(screen->rail.items, screen->rail.count, sizeof(const Outfit *), compare_costs);
    screen->look = (PersonLook){player_persona(assets), status->worn, .previous = POSE_IDENTITY,
                                .pose = POSE_IDENTITY};
    screen->shown_s = app->ui.time_s;
    return true;
}

static void close_wardrobe(App *app, void *state) {
    free(((WardrobeScreen *)state)->rail.items);
    shop_close(app, state);
}

static void wear(App *app, WardrobeScreen *screen, const Outfit *outfit) {
    shop_ask(&screen->shop, REQUEST_OUTFIT, outfit->asset.name, 0);
    if (counter_status(&screen->shop.counter)->wardrobe.worn == outfit)
        screen->cheer_until_s = app->ui.time_s + CHEER_S;
}

static void show_rail(App *app, WardrobeScreen *screen, Box window) {
    Ui *ui = &app->ui;
    Box area = ui_scroll_begin(ui, &screen->shop.scroll, window);
    for (size_t i = 0; i < screen->rail.count; i++) {
        const Outfit *outfit = screen->rail.items[i];
        const WardrobeStatus *status = &counter_status(&screen->shop.counter)->wardrobe;
        MoneyText price = money_text(outfit->cost);
        const char *detail = wardrobe_owns(status, outfit) ? "Yours" : price.text;
        UiButton button = {outfit->title, outfit == status->worn ? "Wearing" : detail};
        if (ui_button_as(ui, cut_row(&area), button))
            wear(app, screen, outfit);
        if (ui_last_is_focused(ui))
            screen->look.outfit = outfit;
    }
    ui_scroll_end(ui, &screen->shop.scroll, area);
}

static void show_mirror(App *app, WardrobeScreen *screen, Box box) {
    PersonLook *look = &screen->look;
    double now_s = app->ui.time_s;
    const char *action = now_s < screen->cheer_until_s ? "cheer" : DEED_ACTIONS[DEED_IDLE];
    animation_play(&look->animation, look->persona, persona_find_clip(look->persona, action));
    animation_advance(&look->animation, look->persona, (float)(now_s - screen->shown_s), 0);
    screen->shown_s = now_s;
    AUTO(figure_free) Figure figure = {0};
    figure_add_person(&figure, look, (int)(now_s * TICKS_PER_SECOND));
    app_flush_canvas(app);
    Showroom showroom = showroom_in(app, box, &figure, showroom_turn_rad(app));
    view_draw_showroom(app->view, &showroom);
}

static void show_wardrobe(App *app, void *state) {
    WardrobeScreen *screen = state;
    Ui *ui = &app->ui;
    ShopPage page = shop_page(app, &screen->shop,
                              is_shop(screen) ? screen->shop.counter.place->title : "Outfits");
    if (!is_shop(screen))
        ui_label(ui, cut_bottom(&page.side, UI_ROW), UI_NOTE, "The outfitter sells more");
    show_rail(app, screen, page.side);
    /* People are taller than cars, so they have the card's room too. */
    page.stage.height = page.card.y + page.card.height - page.stage.y;
    show_mirror(app, screen, page.stage);
    if (ui_back(ui, "Leave"))
        app_pop(app);
}

const ScreenType WARDROBE_SCREEN = {"wardrobe",
                                    sizeof(WardrobeScreen),
                                    open_wardrobe,
                                    .show = show_wardrobe,
                                    .close = close_wardrobe,
                                    .scene = SCENE_NONE};
