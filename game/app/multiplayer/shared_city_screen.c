#include "game/app/multiplayer/shared_city_screen.h"

#include "common/clock.h"
#include "common/text.h"
#include "common/unused.h"
#include "game/app/city/front.h"
#include "game/app/multiplayer/chat.h"
#include "game/app/multiplayer/link_news.h"
#include "game/app/multiplayer/name_tags.h"
#include "game/app/system_times.h"
#include "game/app/telemetry.h"
#include "game/net/city/city_mirror.h"
#include "game/net/city/city_mode.h"
#include "game/net/client/play_link.h"
#include "game/view/ui/look.h"

#define MAP_HEIGHT 265.0f

typedef struct {
    Visit *visit;
    Admission admission;
    CityMirror *mirror;
    PlayLink link;
    Error ending; /* why the link closed */
    double ended_s;

    CityFront front;
    CityControls controls;
    FreshChat chat;
    bool typing;
    FILE *telemetry;
} SharedCity;

static bool open_city(App *app, void *state, const void *argument, Error *err) {
    SharedCity *city = state;
    Visit *visit = *(Visit *const *)argument;
    const Lobby *lobby = visit->lobby;
    *city = (SharedCity){visit, lobby->admission, .chat = fresh_chat_from(lobby)};
    if (city->admission.seat == NO_SEAT)
        return error_set(err, "The city is full. You can drop in when someone leaves");
    const TownPlan *plan = city_setup_town(lobby->setup, app->data->assets, err);
    if (!plan)
        return error_wrap(err, "You cannot take part");
    if (!telemetry_open(app->options, &city->telemetry, err))
        return false;
    app_need_town(app, plan);
    return true;
}

static bool arrive(App *app, void *state, Error *err) {
    SharedCity *city = state;
    int seat = city->admission.seat;
    if (!front_open(&city->front, app, err))
        return false;
    if (!app->pads.in_use)
        ui_toast(&app->ui, UI_PLAIN, "Press Enter to chat");
    city->front.shared = true;
    city->front.bot = app->options->autopilot;
    city->mirror = city_mirror_new(&(CityMirrorDef){app->data->assets, app->venue.town, seat});
    city->link.playhead = (Playhead){&CITY_MIRROR, city->mirror, seat};
    return play_link_open(&city->link, &city->visit->lobby->address, city->admission.pass, err);
}

static void close_city(UNUSED App *app, void *state) {
    SharedCity *city = state;
    Lobby *lobby = city->visit->lobby;
    if (lobby->admission.pass == city->admission.pass)
        lobby_ask(lobby, "play", json_false());
    play_link_close(&city->link);
    city_mirror_free(&city->mirror);
    front_close(&city->front);
    telemetry_close(&city->telemetry);
}

static void read_controls(void *context, void *controls) {
    SharedCity *city = context;
    CityInput input = city->typing ? (CityInput){0} : front_take_input(&city->front);
    city_controls_update(&city->controls, &input);
    *(CityControls *)controls = city->controls;
}

static void update(UNUSED App *app, void *state) {
    SharedCity *city = state;
    InputSource source = {city->front.bot ? NULL : read_controls, city};
    if (city->link.host && city->ended_s == 0 &&
        !play_link_update(&city->link, source, &city->ending))
        city->ended_s = clock_seconds();
}

static void set_typing(SharedCity *city, bool typing) {
    city->typing = typing;
    front_turn_to(&city->front, PAGE_PLAYING);
}

static bool handle_event(UNUSED App *app, void *state, const SDL_Event *event) {
    SharedCity *city = state;
    if (city->typing && event->type == SDL_KEYUP)
        front_handle_event(&city->front, event);
    if (city->typing || !city_mirror_has_arrived(city->mirror))
        return false;
    if (city->front.page != PAGE_PLAYING || event->type != SDL_KEYDOWN ||
        event->key.keysym.sym != SDLK_RETURN)
        return front_handle_event(&city->front, event);
    if (!event->key.repeat)
        set_typing(city, true);
    return true;
}

static const CitySnapshot *draw_world(SharedCity *city) {
    const CitySnapshot *snapshot = city_mirror_snapshot(city->mirror);
    float seconds = city->ended_s > 0 ? 0 : (float)city->visit->app->seconds;
    front_take_snapshot(&city->front, snapshot, seconds);
    front_draw_world(&city->front, snapshot, playhead_blend(&city->link.playhead), seconds);
    return snapshot;
}

static void draw_names(const SharedCity *city) {
    float blend = playhead_blend(&city->link.playhead);
    Onlooker onlooker = {&city->front.camera.camera, city->front.camera.walls};
    Neighbour other;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (!city_mirror_neighbour(city->mirror, seat, &other) || !other.near)
            continue;
        AUTO_FREE char *name = text_format("%s%s", other.name, other.away ? " (away)" : "");
        name_tag_draw(&city->visit->app->canvas, onlooker,
                      vec3_lerp(other.previous, other.head, blend), name,
                      other.in_car ? other.seat_in_car : 0);
    }
}

/* Returns whether the player has chosen to leave. */
static bool show_streets(SharedCity *city) {
    CityFront *front = &city->front;
    const CitySnapshot *snapshot = draw_world(city);
    if (city->telemetry)
        telemetry_write_city(city->telemetry, snapshot);
    if (front->page == PAGE_PLAYING)
        draw_names(city);
    FrontChoice choice = front_draw_interface(front, snapshot, NULL);
    if (front->page == PAGE_PLAYING) {
        link_news_draw(city->visit, &city->link.playhead);
        if (fresh_chat_show(&city->chat, city->visit, MAP_HEIGHT, city->typing))
            set_typing(city, false);
    }
    if (choice == FRONT_CHAT)
        set_typing(city, true);
    return choice == FRONT_LEAVE;
}

static bool show_arriving(App *app) {
    Ui *ui = &app->ui;
    canvas_box(&app->canvas, (Box){0, 0, app->canvas.width, app->canvas.height}, 0, INK);
    Box button = ui_state(ui, ui_page(ui, "Multiplayer"), STATE_LOADING, "Arriving",
                          venue_title(&app->venue));
    return ui_button(ui, button, "Cancel") || ui_back(ui, "Cancel");
}

static void show_city(App *app, void *state) {
    SharedCity *city = state;
    const Lobby *lobby = city->visit->lobby;
    fresh_chat_age(&city->chat, city->visit);
    bool leaving = city_mirror_has_arrived(city->mirror) ? show_streets(city) : show_arriving(app);
    bool unexplained = city->ended_s > 0 && clock_seconds() > city->ended_s + EXPLANATION_S;
    if (unexplained)
        ui_toast(&app->ui, UI_BAD, "You are out of the city: %s.", city->ending.message);
    if (leaving || unexplained || lobby->setup || lobby->state == LOBBY_CLOSED)
        app_pop(app);
}

static void resume(UNUSED App *app, void *state) {
    CityFront *front = &((SharedCity *)state)->front;
    if (front->app)
        front_turn_to(front, front->page);
}

static void draw_behind(UNUSED App *app, void *state) {
    draw_world(state);
}

const ScreenType SHARED_CITY_SCREEN = {
    "shared_city", sizeof(SharedCity), open_city, handle_event, show_city,
    resume,        close_city,         arrive,    draw_behind,  .update = update};
