#include "game/app/multiplayer/shared_race_screen.h"

#include "common/clock.h"
#include "common/unused.h"
#include "game/app/multiplayer/shared_race.h"
#include "game/app/race/driver_settings.h"
#include "game/app/race/race_hud.h"
#include "game/app/system_times.h"
#include "game/app/telemetry.h"

#define FINISHING_S 1.6f

static bool open_race(App *app, void *state, const void *argument, Error *err) {
    SharedRace *race = state;
    Visit *visit = *(Visit *const *)argument;
    const Lobby *lobby = visit->lobby;
    *race = (SharedRace){visit, .admission = lobby->admission, .chat = fresh_chat_from(lobby)};
    if (!lineup_from_json(lobby->setup, app->data->assets, &race->lineup, err))
        return error_wrap(err, "You cannot take part");
    if (race->admission.seat >= race->lineup.setup.car_count)
        return error_set(err, "The server gave you a car that is not in the race");
    race->followed = shared_race_is_driven(race) ? race->admission.seat : 0;
    if (!telemetry_open(app->options, &race->telemetry, err))
        return false;
    app_need_track(app, race->lineup.setup.track);
    return true;
}

static bool arrive(App *app, void *state, Error *err) {
    SharedRace *race = state;
    race->mirror = race_mirror_new(&(RaceMirrorDef){app->data->assets, app->venue.course,
                                                    &race->lineup, race->admission.seat});
    /* A circuit's own mesh would not do, since its walls stand far higher than they are drawn. */
    if (app->venue.course->town)
        race->buildings = physics_new(app->venue.course->ground, (Vec3){0});
    race->link.playhead = (Playhead){&RACE_MIRROR, race->mirror, race->followed};
    shared_race_cover(race, OVER_NOTHING);
    return play_link_open(&race->link, &race->visit->lobby->address, race->admission.pass, err);
}

static void close_race(UNUSED App *app, void *state) {
    SharedRace *race = state;
    Lobby *lobby = race->visit->lobby;
    if (lobby->admission.pass == race->admission.pass && !lobby->results_json)
        lobby_ask(lobby, "play", json_false());
    play_link_close(&race->link);
    race_mirror_free(&race->mirror);
    physics_free(&race->buildings);
    telemetry_close(&race->telemetry);
}

void shared_race_cover(SharedRace *race, Overlay overlay) {
    App *app = race->visit->app;
    race->overlay = overlay;
    race->rumble = (Rumble){0};
    ui_turn_page(&app->ui, (UiFocus){0});
    driving_resume(&race->driving, &app->settings.bindings, &app->pads);
}

static void read_controls(void *context, void *input) {
    SharedRace *race = context;
    App *app = race->visit->app;
    const Settings *settings = &app->settings;
    DrivingAids aids = chosen_aids(settings, race->lineup.setup.mode == MODE_KART);
    race->input = driving_take_input(&race->driving, &settings->bindings, &app->pads, aids);
    if (race->overlay != OVER_NOTHING)
        race->input =
            (Input){.buttons = race->input.buttons & (BUTTON_MANUAL_GEARS | BUTTON_NO_ASSIST)};
    *(Input *)input = race->input;
}

static void update(App *app, void *state) {
    SharedRace *race = state;
    InputSource source = {app->options->autopilot ? NULL : read_controls, race};
    if (!race->link.host || race->ended_s > 0)
        return;
    race->link.playhead.watching = race->followed;
    if (race->visit->lobby->results_json || !play_link_update(&race->link, source, &race->ending))
        race->ended_s = clock_seconds();
}

static void follow_another(SharedRace *race, int step) {
    const Race *shown = race_mirror_race(race->mirror);
    int count = shown->setup.car_count;
    int wanted = (race_racer(shown, race->followed)->position - 1 + step + count) % count + 1;
    for (int number = 0; number < count; number++)
        if (race_racer(shown, number)->position == wanted)
            race->followed = number;
    race->rig = (CameraRig){0};
}

static bool handle_event(App *app, void *state, const SDL_Event *event) {
    SharedRace *race = state;
    bool is_key = event->type == SDL_KEYDOWN;
    ActionSet begun = driving_handle(&race->driving, &app->settings.bindings, event);
    /* A held accelerator or a late handbrake must not work a menu. */
    if (race->overlay != OVER_NOTHING)
        return race->overlay != OVER_CHAT && is_key &&
               (event->key.repeat || event->key.keysym.sym == SDLK_SPACE);
    if (is_key && event->key.repeat)
        return true;
    int step =
        !!(begun & ACTION_BIT(ACTION_STEER_RIGHT)) - !!(begun & ACTION_BIT(ACTION_STEER_LEFT));
    if (begun & ACTION_BIT(ACTION_PAUSE) || (is_key && event->key.keysym.sym == SDLK_ESCAPE))
        shared_race_cover(race, OVER_MENU);
    else if (begun & ACTION_BIT(ACTION_RESTART))
        shared_race_cover(race, OVER_CHAT);
    else if (begun & ACTION_BIT(ACTION_CAMERA))
        switch_camera(&app->settings);
    else if (step && !shared_race_is_driven(race))
        follow_another(race, step);
    return true;
}

static void feel_the_car(SharedRace *race, const Snapshot *snapshot) {
    App *app = race->visit->app;
    const CarStatus *car = &snapshot->cars[0];
    float seconds = (float)app->seconds, strength = app->settings.bindings.rumble;
    if (!shared_race_is_driven(race))
        return;
    race->stuck_s = stuck_for_s(race->stuck_s, race->input, snapshot, seconds);
    race->finished_s += car->racer.finished ? seconds : 0;
    if (race->overlay != OVER_NOTHING || app->options->autopilot)
        return;
    race->rumble = rumble_next(race->rumble, car, app->venue.course, seconds);
    pads_rumble(&app->pads, race->rumble.heavy * strength, race->rumble.light * strength);
}

static void see_to_the_end(App *app, SharedRace *race) {
    const Lobby *lobby = race->visit->lobby;
    bool over = lobby->results_json != NULL;
    if ((over || race->finished_s > FINISHING_S) && race->overlay == OVER_NOTHING)
        shared_race_cover(race, OVER_RESULTS);
    if (over && app->options->quit_after_race) {
        if (app->options->json)
            json_print(lobby->results_json);
        app_quit(app);
    } else if (lobby->setup || (!over && lobby->state == LOBBY_CLOSED)) {
        app_pop(app);
    } else if (!over && race->ended_s > 0 && clock_seconds() > race->ended_s + EXPLANATION_S) {
        ui_toast(&app->ui, UI_BAD, "You are out of the race: %s.", race->ending.message);
        app_pop(app);
    }
}

static void show_race(App *app, void *state) {
    SharedRace *race = state;
    const Snapshot *snapshot = shared_race_draw_world(race);
    feel_the_car(race, snapshot);
    if (race->telemetry)
        telemetry_write(race->telemetry, snapshot);
    shared_race_draw_interface(race, snapshot);
    if (!race->leaving)
        see_to_the_end(app, race);
    else
        app_pop(app);
}

static void draw_behind(UNUSED App *app, void *state) {
    shared_race_draw_world(state);
}

const ScreenType SHARED_RACE_SCREEN = {
    "shared_race",   sizeof(SharedRace),  open_race,        handle_event,
    show_race,       .close = close_race, .arrive = arrive, .draw_behind = draw_behind,
    .update = update};
