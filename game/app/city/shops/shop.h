/* What the career's screens share: the counter, the player's money and a car on show. */
#pragma once

#include "game/app/city/shops/screens.h"
#include "game/app/menus/cards.h"
#include "game/view/ui/look.h"

/* The first member of each screen's state. */
typedef struct {
    Counter counter;
    Figure figure;
    CarRecord shown; /* by that figure */
    UiScroll scroll;
} Shop;

bool shop_open(App *app, void *state, const void *counter, Error *err);
void shop_close(App *app, void *state);

static inline const CareerStatus *shop_career(const Shop *shop) {
    return &counter_status(&shop->counter)->career;
}

/* After this, all that shop_career gave is stale. `name` may be NULL. */
void shop_ask(const Shop *shop, RequestKind kind, const char *name, int amount);

/* At the top right of a page. */
void shop_draw_money(App *app, const Shop *shop);

typedef struct {
    Box side, stage, card; /* for widgets, for the car, and under the car */
} ShopPage;

/* A studio, with the title and the money. */
ShopPage shop_page(App *app, const Shop *shop, const char *title);

/* Gives where it stood. */
Showroom shop_draw_car(App *app, Shop *shop, Box stage, const CarRecord *record, float turn_rad);
/* How it drives, with its parts and its damage. Changes from `before` are marked. */
void shop_draw_figures(App *app, Box card, const CarRecord *record, const CarRecord *before);

/* Such as "82%", rounded down, so that only a flawless car is 100. */
int condition_percent(const Damage *damage);
