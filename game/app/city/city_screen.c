#include "game/app/city/city_screen.h"

#include "common/unused.h"
#include "game/app/city/counter.h"
#include "game/app/city/front.h"
#include "game/app/city/stay.h"
#include "game/app/race/race_screen.h"
#include "game/app/system_times.h"
#include "game/app/telemetry.h"

struct Visit {
    App *app;
    bool from_command_line;
    Stay stay;
    CityFront front;
    /* Of the order that is running, and so of the next snapshot. */
    double owed_ticks;
    float ordered_s;
    float system_us[MAX_SYSTEMS];
    FILE *telemetry;
};

static bool open_city(App *app, void *state, UNUSED const void *argument, Error *err) {
    const Options *options = app->options;
    Visit *visit = state;
    *visit = (Visit){app, .from_command_line = options->city};
    const TownPlan *plan = stay_town_plan(app->data->assets, err);
    if (!plan)
        return false;
    if (!telemetry_open(options, &visit->telemetry, err))
        return false;
    app_need_town(app, plan);
    return true;
}

static void tell_news(Visit *visit) {
    char *news = visit->stay.news.message;
    if (news[0])
        ui_toast(&visit->app->ui, UI_BAD, "%s", news);
    news[0] = '\0';
}

static void close_city(UNUSED App *app, void *state) {
    Visit *visit = state;
    stay_end(&visit->stay);
    tell_news(visit);
    front_close(&visit->front);
    telemetry_close(&visit->telemetry);
}

static bool arrive(App *app, void *state, Error *err) {
    Visit *visit = state;
    StayDef def = {app->options, app->data, app->venue.town,
                   visit->from_command_line && stay_is_for_a_guest(app->options)};
    if (!front_open(&visit->front, app, err) || !stay_begin(&visit->stay, &def, err))
        return false;
    visit->front.bot = def.guest && (app->options->autopilot || app->options->in_city.scenario);
    return true;
}

static void order_ticks(Visit *visit, double seconds) {
    CityFront *front = &visit->front;
    seconds = front->page == PAGE_PLAYING ? seconds : 0;
    visit->ordered_s = (float)seconds;
    visit->owed_ticks += seconds * TICKS_PER_SECOND;
    int ticks = (int)(visit->owed_ticks + 1e-6);
    visit->owed_ticks -= ticks;
    /* A waypoint that is set on the map takes a tick to show. */
    if (front->page != PAGE_PLAYING && front->request.kind != REQUEST_NONE)
        ticks = 1;
    CityInput input = ticks ? front_take_input(front) : (CityInput){0};
    stay_order(&visit->stay, ticks, front->bot ? (CityInput){0} : input);
}

static bool has_the_town(UNUSED void *state, const Assets *assets, Error *err) {
    return stay_town_plan(assets, err);
}

static void move_city(void *state) {
    Visit *visit = state;
    Error err;
    stay_move(&visit->stay, visit->app->venue.town);
    if (!front_move(&visit->front, &err))
        reloader_tell(&visit->app->reloader, err.message);
}

/* The part of a frame in which the simulation is idle. */
static const CitySnapshot *exchange(Visit *visit) {
    const CitySnapshot *snapshot = stay_settle(&visit->stay);
    system_times_collect(&visit->stay.times, visit->stay.ticks, visit->system_us);
    if (reloader_poll(visit->app, &(Tenant){has_the_town, move_city, visit}))
        snapshot = stay_settle(&visit->stay);
    tell_news(visit);
    front_take_snapshot(&visit->front, snapshot, visit->ordered_s);
    return snapshot;
}

/* Takes in the order that is running, so that nothing that it tells is lost or told twice. */
static void stand_still(Visit *visit) {
    front_take_snapshot(&visit->front, stay_settle(&visit->stay), visit->ordered_s);
    visit->ordered_s = 0;
    stay_order(&visit->stay, 0, (CityInput){0});
    stay_settle(&visit->stay);
    tell_news(visit);
}

static void take_offer(Visit *visit, const Offer *offer) {
    if (!offer->screen) {
        visit->front.request = offer->request;
        return;
    }
    stand_still(visit);
    app_push(visit->app, offer->screen, &(Counter){visit, offer->place});
}

static void show_city(App *app, void *state) {
    Visit *visit = state;
    CityFront *front = &visit->front;
    const CitySnapshot *snapshot = exchange(visit);
    float blend = clampf((float)visit->owed_ticks, 0, 1), seconds = visit->ordered_s;
    order_ticks(visit, app->seconds);
    front_draw_world(front, snapshot, blend, seconds);
    Offer offer = offer_here(app->venue.town, &snapshot->status);
    /* The use key then tries again, or skips. A race's result needs no key, so it does not wait. */
    if ((snapshot->status.story.phase == STORY_FAILED && !offer.at_once) ||
        snapshot->status.police.arrested)
        offer = (Offer){0};
    FrontChoice choice = front_draw_interface(front, snapshot, offer.text[0] ? offer.text : NULL);
    if (front->overlay)
        overlay_show(app, CITY_SYSTEMS, visit->system_us, &snapshot->world);
    if (visit->telemetry)
        telemetry_write_city(visit->telemetry, snapshot);
    if (choice == FRONT_USE || (offer.at_once && !front->bot && front->page == PAGE_PLAYING))
        take_offer(visit, &offer);
    if (choice == FRONT_LEAVE)
        app_pop(app);
}

static bool handle_event(UNUSED App *app, void *state, const SDL_Event *event) {
    return front_handle_event(&((Visit *)state)->front, event);
}

static void resume(UNUSED App *app, void *state) {
    CityFront *front = &((Visit *)state)->front;
    if (front->app)
        front_turn_to(front, front->page);
}

static void draw_behind(UNUSED App *app, void *state) {
    Visit *visit = state;
    front_draw_world(&visit->front, stay_settle(&visit->stay), (float)visit->owed_ticks, 0);
}

static void skip(UNUSED App *app, void *state, double seconds) {
    Visit *visit = state;
    stay_settle(&visit->stay);
    order_ticks(visit, seconds);
    stay_settle(&visit->stay);
    order_ticks(visit, 0);
}

const ScreenType CITY_SCREEN = {"city", sizeof(Visit), open_city, handle_event, show_city,
                                resume, close_city,    arrive,    draw_behind,  skip};

const City *counter_city(const Counter *counter) {
    return counter->visit->stay.city;
}

const CityStatus *counter_status(const Counter *counter) {
    return &stay_settle(&counter->visit->stay)->status;
}

void counter_ask(const Counter *counter, CityRequest request) {
    stay_order(&counter->visit->stay, 1, (CityInput){.request = request});
    stand_still(counter->visit);
}

void counter_start_over(const Counter *counter) {
    stay_start_over(&counter->visit->stay);
    stand_still(counter->visit);
}

/* It lies under a race that has taken the city's place, and gives that back. */
static void return_to_city(App *app, UNUSED void *state) {
    app_pop(app);
    app_push(app, &CITY_SCREEN, NULL);
}

static const ScreenType WAY_BACK_SCREEN = {"city", .show = return_to_city,
                                           .resume = return_to_city};

void counter_leave_for_race(const Counter *counter, const RaceWish *wish) {
    App *app = counter->visit->app;
    if (app_push(app, &WAY_BACK_SCREEN, NULL) &&
        !app_push(app, &RACE_SCREEN, &(RaceRequest){*wish}))
        app_pop(app);
}
