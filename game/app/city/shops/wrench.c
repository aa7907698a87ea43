/* The wrench: the player picks a socket on their car, and sees each part in it before they pay. */
#include <ctype.h>
#include <stdlib.h>

#include "common/text.h"
#include "game/app/city/shops/shop.h"
#include "game/sim/components/children.h"
#include "game/view/hud/shapes.h"

enum { MOST_SOCKETS = 6 };

#define MARKER_RADIUS 15.0f
#define HEADROOM 50.0f /* over the car, for the markers */
#define TURN_LAG_S 0.18f

typedef struct {
    Shop shop;
    int number; /* of the car */
    const Model *model;
    int sockets[MOST_SOCKETS], socket_count; /* those of the model that take parts */
    char titles[MOST_SOCKETS][NAME_BYTES];
    int32_t chosen;
    GROWING(const CarPart *) parts; /* by price */
    float turn_rad;
} Wrench;

static int compare_parts(const void *a, const void *b) {
    const CarPart *first = *(const CarPart *const *)a, *second = *(const CarPart *const *)b;
    return first->cost - second->cost ?: first->asset.index - second->asset.index;
}

static void find_sockets(Wrench *wrench, const Assets *assets) {
    for (int i = 0; i < wrench->model->sockets.count && wrench->socket_count < MOST_SOCKETS; i++) {
        const Socket *socket = &wrench->model->sockets.items[i];
        if (!socket_takes_parts(socket, assets))
            continue;
        char *title = wrench->titles[wrench->socket_count];
        text_store(title, NAME_BYTES, socket->name);
        title[0] = (char)toupper((unsigned char)title[0]);
        wrench->sockets[wrench->socket_count++] = i;
    }
}

static bool open_wrench(App *app, void *state, const void *counter, Error *err) {
    Wrench *wrench = state;
    const Assets *assets = app->data->assets;
    if (!shop_open(app, state, counter, err))
        return false;
    const CareerStatus *career = shop_career(&wrench->shop);
    wrench->number = career->car_at_hand;
    if (wrench->number == NO_CAR)
        return error_set(err, "stand by a car of your own to use the wrench");
    wrench->model = car_model(career->cars[wrench->number].car);
    find_sockets(wrench, assets);
    if (wrench->socket_count == 0)
        return error_set(err, "this car's model has no socket that takes a part");
    AssetList parts = assets_of_kind(assets, &CAR_PART_KIND);
    for (int i = 0; i < parts.count; i++)
        if (asset_is_in_use(assets, parts.items[i]))
            *GROWING_PUSH(wrench->parts) = (const CarPart *)parts.items[i];
    qsort(wrench->parts.items, wrench->parts.count, sizeof(const CarPart *), compare_parts);
    wrench->turn_rad = PI / 2;
    return true;
}

static void close_wrench(App *app, void *state) {
    free(((Wrench *)state)->parts.items);
    shop_close(app, state);
}

static const Socket *socket_of(const Wrench *wrench, int choice) {
    return &wrench->model->sockets.items[wrench->sockets[choice]];
}

typedef struct {
    const CarPart *part; /* NULL for none */
    bool looked_at, chosen;
} Pick;

static Pick list_parts(App *app, const Wrench *wrench, Box *side, const CarPart *fitted) {
    Ui *ui = &app->ui;
    int exchange = fitted ? part_resale_price(career_rules(app->data->assets), fitted) : 0;
    Pick pick = {0};
    for (size_t i = 0; i <= wrench->parts.count; i++) {
        const CarPart *part = i < wrench->parts.count ? wrench->parts.items[i] : NULL;
        if (part ? !part_fits(part, socket_of(wrench, wrench->chosen)) : !fitted)
            continue;
        int price = (part ? part->cost : 0) - exchange;
        AUTO_FREE char *detail =
            part == fitted ? text_copy("fitted")
                           : text_format(price < 0 ? "%s back" : "%s", money_text(abs(price)).text);
        bool chosen = ui_button_as(
            ui, cut_row(side),
            (UiButton){part ? part->title : "Take it off", detail, .disabled = part == fitted});
        if (chosen || (!pick.chosen && ui_last_is_focused(ui)))
            pick = (Pick){part, true, chosen};
    }
    return pick;
}

/* The car swings round to show the socket, by its left side. */
static void turn_to_socket(const App *app, Wrench *wrench) {
    float along = socket_of(wrench, wrench->chosen)->at.y / maxf(wrench->shop.figure.size_m.y, 1);
    float goal_rad = PI / 2 + clampf(2.4f * along, -0.85f, 0.85f);
    wrench->turn_rad = lerpf(wrench->turn_rad, goal_rad, catch_up(app->ui.seconds, TURN_LAG_S));
}

static Vec2 socket_on_canvas(const App *app, const Wrench *wrench, const Showroom *showroom,
                             int choice) {
    Vec3 at = socket_of(wrench, choice)->at;
    const Figure *figure = showroom->figure;
    for (const Drawable *body = figure->parts.items;
         body != figure->parts.items + figure->parts.count; body++)
        if (body->model == wrench->model)
            at = vec3_add(body->offset, vec3_mul(socket_of(wrench, choice)->at, body->scale));
    Vec2 pixel = showroom_place(showroom, at);
    return (Vec2){pixel.x / app->canvas.pixels_per_unit - app->canvas.shift_x,
                  pixel.y / app->canvas.pixels_per_unit};
}

/* Each stands off on a line, so that it does not hide the part. It can be clicked. */
static void draw_marker(App *app, Wrench *wrench, const Showroom *showroom, int choice) {
    Ui *ui = &app->ui;
    Vec2 socket = socket_on_canvas(app, wrench, showroom, choice);
    bool chosen = choice == wrench->chosen;
    bool low = socket_of(wrench, choice)->at.z < 0.4f * showroom->figure->size_m.z;
    Vec2 middle = {socket.x, socket.y + (low ? 52.0f : -84.0f)};

    TextStyle style = {FACE_DISPLAY, 16, chosen ? INK : CREAM, ALIGN_CENTER, true};
    float width = canvas_text_width(ui->canvas, style, wrench->titles[choice]) + 24;
    Box tag = {middle.x - width / 2, middle.y - MARKER_RADIUS, width, 2 * MARKER_RADIUS};
    ScreenColor color = chosen ? AMBER : CREAM;
    canvas_line(ui->canvas, socket, middle, 2, faded(color, 0.8f));
    hud_disc(ui->canvas, socket, 7.5f, INK);
    hud_disc(ui->canvas, socket, 5, color);
    canvas_box(ui->canvas, tag, UI_LEAN, chosen ? AMBER : PANEL);
    canvas_text(ui->canvas, middle.x, middle.y + 6, style, "%s", wrench->titles[choice]);
    Box dot = {socket.x - MARKER_RADIUS, socket.y - MARKER_RADIUS, 2 * MARKER_RADIUS,
               2 * MARKER_RADIUS};
    if ((box_holds(tag, ui->pointer) || box_holds(dot, ui->pointer)) && ui_take(ui, UI_CLICK)) {
        wrench->chosen = choice;
        ui_acted(ui, CUE_MOVE);
    }
}

static void show_wrench(App *app, void *state) {
    Wrench *wrench = state;
    Shop *shop = &wrench->shop;
    Ui *ui = &app->ui;
    const Assets *assets = app->data->assets;
    CarRecord record = shop_career(shop)->cars[wrench->number].record, wished = record;
    ShopPage page = shop_page(app, shop, "Wrench");
    const char *titles[MOST_SOCKETS + 1] = {0};
    for (int i = 0; i < wrench->socket_count; i++)
        titles[i] = wrench->titles[i];
    ui_tabs(ui, cut_row(&page.side), &wrench->chosen, titles);

    const Socket *socket = socket_of(wrench, wrench->chosen);
    int index = wrench->sockets[wrench->chosen];
    const CarPart *fitted = car_record_part(&record, assets, socket);
    Box about = cut_bottom(&page.side, page.card.height);
    Box list = ui_scroll_begin(ui, &shop->scroll, page.side);
    Pick pick = list_parts(app, wrench, &list, fitted);
    ui_scroll_end(ui, &shop->scroll, list);
    const CarPart *shown = pick.looked_at ? pick.part : fitted;
    car_record_fit(&wished, assets, socket, shown);
    about = ui_panel(ui, about);
    ui_label(ui, cut_top(&about, 24), UI_HEADING, "%s", shown ? shown->title : "Nothing fitted");
    ui_paragraph(ui, &about, UI_BODY,
                 shown ? shown->about : "Move to a part to see it on your car.");

    shop_draw_figures(app, page.card, &wished, &record);
    turn_to_socket(app, wrench);
    cut_top(&page.stage, HEADROOM);
    Showroom showroom = shop_draw_car(app, shop, page.stage, &wished, wrench->turn_rad);
    for (int i = 0; i < wrench->socket_count; i++)
        draw_marker(app, wrench, &showroom, i);
    if (pick.chosen)
        shop_ask(shop, pick.part ? REQUEST_FIT_PART : REQUEST_REMOVE_PART,
                 pick.part ? pick.part->asset.name : NULL, index);
    if (ui_back(ui, "Back"))
        app_pop(app);
}

const ScreenType WRENCH_SCREEN = {
    "wrench",           sizeof(Wrench), open_wrench, .show = show_wrench, .close = close_wrench,
    .scene = SCENE_NONE};
