#include "game/app/city/front.h"

#include "game/app/city/counter.h"
#include "game/app/controls/key_hints.h"
#include "game/app/menus/screens.h"
#include "game/app/race/driver_settings.h"
#include "game/app/race/menus.h"
#include "game/view/hud/city_hud.h"
#include "game/view/scene/goal_marker.h"
#include "game/view/sound/story_sounds.h"

#define KEYS_SHOWN_S 14.0f
#define KEYS_LEAVE_S 0.4f
/* Of the corner that shows money, a load and the wanted level. */
#define STANDING_HEIGHT 100.0f

static bool take_town(CityFront *front, Error *err) {
    App *app = front->app;
    street_camera_open(&front->camera, app->venue.town);
    navigator_open(&front->navigator, app->venue.town);
    return view_picture_program(app->view, app->data->assets, &app->canvas.picture.program, err);
}

static void drop_town(CityFront *front) {
    street_camera_close(&front->camera);
    navigator_close(&front->navigator);
}

bool front_open(CityFront *front, App *app, Error *err) {
    *front = (CityFront){app, .overlay = app->options->overlay};
    front_turn_to(front, PAGE_PLAYING);
    return take_town(front, err);
}

void front_close(CityFront *front) {
    drop_town(front);
    free(front->pins.items);
}

bool front_move(CityFront *front, Error *err) {
    drop_town(front);
    return take_town(front, err);
}

void front_turn_to(CityFront *front, FrontPage page) {
    App *app = front->app;
    front->page = page;
    front->map = (MapPage){.zoom = front->map.zoom};
    front->rumble = (Rumble){0};
    front->pad_losses = app->pads.losses;
    ui_turn_page(&app->ui, (UiFocus){0});
    driving_resume(&front->driving, &app->settings.bindings, &app->pads);
    /* Enter closes a menu, and must not go on to skip what is being said. */
    for (BindingSlot slot = 0; slot < SLOT_COUNT; slot++)
        front->driving.held[slot] &= ~ACTION_BIT(ACTION_USE);
}

static void list_pins(CityFront *front, const CityStatus *status) {
    const Town *town = front->app->venue.town;
    front->pins.count = 0;
    for (int i = 0; i < town->place_count; i++)
        if (town->places[i].kind != PLACE_SPOT)
            *GROWING_PUSH(front->pins) = place_pin(&town->places[i]);
    for (size_t i = 0; i < status->pins.count; i++)
        *GROWING_PUSH(front->pins) = status->pins.items[i];
    for (int i = 0; front->page == PAGE_MAP && i < town->place_count; i++)
        if (town->places[i].kind == PLACE_SPOT)
            *GROWING_PUSH(front->pins) = place_pin(&town->places[i]);
}

static void shake_pad(CityFront *front, const CitySnapshot *snapshot, float seconds) {
    const App *app = front->app;
    float strength = app->settings.bindings.rumble;
    if (front->page != PAGE_PLAYING || front->bot || !snapshot->status.in_car)
        return;
    front->rumble = rumble_next(front->rumble, &snapshot->world.cars[0], NULL, seconds);
    pads_rumble(&app->pads, front->rumble.heavy * strength, front->rumble.light * strength);
}

void front_take_snapshot(CityFront *front, const CitySnapshot *snapshot, float seconds) {
    const CityStatus *status = &snapshot->status;
    for (size_t i = 0; i < status->events.count; i++)
        if (status->events.items[i].kind == EVENT_NOTICE)
            ui_toast(&front->app->ui, UI_PLAIN, "%s", status->events.items[i].text);
    for (size_t i = 0; i < status->events.count; i++)
        if (status->events.items[i].kind == EVENT_OFFENCE)
            ui_toast(&front->app->ui, UI_BAD, "Seen by the police: %s",
                     status->events.items[i].text);
    story_sounds_play(front->app->window.mixer, front->app->data->assets, status);
    list_pins(front, status);
    bool had_route = front->navigator.route.count > 0;
    navigator_update(&front->navigator, status);
    front->towards = vec3_lerp(front->towards, front->navigator.towards,
                               had_route ? catch_up(seconds, 0.2f) : 1);
    float reach_m = status->in_car ? 130 + 3.5f * vec3_length(status->velocity_mps) : 90;
    front->map_reach_m =
        lerpf(front->map_reach_m, reach_m, front->map_reach_m ? catch_up(seconds, 1) : 1);
    front->was_driving = status->driving;
    front->autopilot = status->autopilot;
    front->keys_age_s[status->driving] += seconds;
    shake_pad(front, snapshot, seconds);
}

void front_draw_world(CityFront *front, const CitySnapshot *snapshot, float blend, float seconds) {
    App *app = front->app;
    StreetShot shot = {snapshot,
                       chosen_camera(&app->settings),
                       blend,
                       seconds,
                       (float)app->width / (float)app->height,
                       front_take_turn_rad(front, seconds),
                       front->page == PAGE_PLAYING &&
                           driving_holds(&front->driving, ACTION_LOOK_BACK),
                       app->settings.no_shake};
    const Camera *camera = street_camera_shoot(&front->camera, &shot);
    GoalMarker marker;
    int marker_count = goal_marker_place(&marker, app->data->assets, &snapshot->status.goal,
                                         camera->pose.position);
    view_draw(app->view, &(ViewFrame){&snapshot->world, camera, blend, seconds, app->width,
                                      app->height, marker.ghosts, marker_count, front->overlay});
}

static TownMap map_of(const CityFront *front, const CityStatus *status) {
    const App *app = front->app;
    return (TownMap){app->data->assets,
                     app->venue.town,
                     app->venue.chart,
                     front->pins.items,
                     (int)front->pins.count,
                     front->navigator.route.items,
                     (int)front->navigator.route.count,
                     status->goal.set ? &status->goal : NULL,
                     status->pose};
}

static void list_keys(const App *app, bool driving, HudKey keys[HUD_MAX_KEYS]) {
    const KeyHint in_a_car[HUD_MAX_KEYS] = {
        {ACTION_ACCELERATE, ACTION_BRAKE, "Go, brake"},
        {ACTION_STEER_LEFT, ACTION_STEER_RIGHT, "Steer"},
        {ACTION_DOOR, ACTION_DOOR, "Get out"},
        {ACTION_MAP, ACTION_MAP, "Map"},
        {ACTION_HANDBRAKE, ACTION_HANDBRAKE, "Handbrake"},
        {ACTION_HORN, ACTION_HORN, "Horn"},
        {ACTION_AUTOPILOT, ACTION_AUTOPILOT, "Autopilot"},
        {ACTION_RECOVER, ACTION_RECOVER, "Back on the road"},
    };
    const KeyHint on_foot[HUD_MAX_KEYS] = {
        {ACTION_ACCELERATE, ACTION_BRAKE, "Walk", app->pads.in_use},
        {ACTION_STEER_LEFT, ACTION_STEER_RIGHT, app->pads.in_use ? "Walk" : "Walk sideways"},
        {ACTION_DOOR, ACTION_DOOR, "Get into a car"},
        {ACTION_MAP, ACTION_MAP, "Map"},
        {ACTION_NITRO, ACTION_NITRO, "Run"},
        {ACTION_HANDBRAKE, ACTION_HANDBRAKE, "Jump"},
        {ACTION_SHIFT_DOWN, ACTION_SHIFT_UP, "Look round"},
        {ACTION_TAXI, ACTION_TAXI, "Call a taxi"},
    };
    key_hints_list(app, driving ? in_a_car : on_foot, keys);
}

static StoryKeys story_keys(const App *app) {
    static const Action ACTIONS[STORY_KEY_COUNT][2] = {
        [STORY_KEY_GO] = {ACTION_ACCELERATE, ACTION_BRAKE},
        [STORY_KEY_STEER] = {ACTION_STEER_LEFT, ACTION_STEER_RIGHT},
        [STORY_KEY_RUN] = {ACTION_NITRO, ACTION_NITRO},
        [STORY_KEY_DOOR] = {ACTION_DOOR, ACTION_DOOR},
        [STORY_KEY_MAP] = {ACTION_MAP, ACTION_MAP},
        [STORY_KEY_USE] = {ACTION_USE, ACTION_USE},
        [STORY_KEY_TAXI] = {ACTION_TAXI, ACTION_TAXI},
        [STORY_KEY_HANDBRAKE] = {ACTION_HANDBRAKE, ACTION_HANDBRAKE},
    };
    StoryKeys keys;
    for (StoryKey key = 0; key < STORY_KEY_COUNT; key++)
        keys.items[key] = key_hint(app, NULL, ACTIONS[key][0], ACTIONS[key][1]);
    return keys;
}

static void suggest_keys(const CityFront *front, const CityStatus *status, const char *offer,
                         CityHudInfo *info) {
    const float LONG_WAY_M = 300;
    App *app = front->app;
    if (offer)
        info->place = key_hint(app, offer, ACTION_USE, ACTION_USE);
    if (status->car_in_reach)
        info->car = key_hint(app, "Get in", ACTION_DOOR, ACTION_DOOR);
    /* A shared city's server does not say where its taxis are. */
    bool wants_taxi = status->goal.set && info->to_go_m > LONG_WAY_M && !front->shared &&
                      status->police.stars < 1 && status->story.phase != STORY_FAILED &&
                      status->career.race.phase == STREET_RACE_NONE;
    if (status->autopilot && status->driving) {
        info->journey_advice = "Driven by AI.";
        info->journey = key_hint(app, "Take over", ACTION_AUTOPILOT, ACTION_AUTOPILOT);
    } else if (wants_taxi && status->in_taxi) {
        info->journey_advice = "";
        info->journey = key_hint(app, "Skip the ride", ACTION_USE, ACTION_USE);
    } else if (wants_taxi && !status->in_car && !status->awaits_taxi) {
        info->journey_advice = "A long walk?";
        info->journey = key_hint(app, "Call a taxi", ACTION_TAXI, ACTION_TAXI);
    }
}

static void draw_hud(CityFront *front, const CitySnapshot *snapshot, const char *offer) {
    App *app = front->app;
    const CityStatus *status = &snapshot->status;
    CityHudInfo info = {
        map_of(front, status),
        front->camera.facing,
        front->map_reach_m,
        front->towards,
        front->navigator.length_m,
        {app->settings.units == UNITS_IMPERIAL,
         app->settings.gearbox == GEARBOX_MANUAL && !status->autopilot, app->data->assets},
        app->settings.text_size,
        front->bot,
        .keys_leaving = smooth_rampf(KEYS_SHOWN_S, KEYS_SHOWN_S + KEYS_LEAVE_S,
                                     front->keys_age_s[status->driving]),
        .use = key_hint(app, "Use", ACTION_USE, ACTION_USE),
        .story_keys = story_keys(app),
    };
    if (!front->bot)
        suggest_keys(front, status, offer, &info);
    if (!front->bot && status->driving == status->in_car)
        list_keys(app, status->driving, info.keys);
    city_hud_draw(&app->canvas, snapshot, &info);
    app->ui.toasts_lowered = STANDING_HEIGHT * info.text_size;
}

static void offer_mission(CityFront *front, Box *area, const StoryStatus *story) {
    bool playing = story->phase == STORY_PLAYING;
    if (story->phase == STORY_OVER || front->bot ||
        !ui_button(&front->app->ui, cut_row(area),
                   playing ? "Set the mission aside" : "Start the mission"))
        return;
    front->request = (CityRequest){playing ? REQUEST_ABANDON_MISSION : REQUEST_START_MISSION};
    front_turn_to(front, PAGE_PLAYING);
}

static FrontChoice show_pause_menu(CityFront *front, const CityStatus *status) {
    App *app = front->app;
    Ui *ui = &app->ui;
    Box area = pause_menu_heading(ui, front->shared ? "MENU" : "PAUSED", venue_title(&app->venue),
                                  hour_text(status->hour).text);
    if (ui_button(ui, cut_row(&area), "Resume"))
        front_turn_to(front, PAGE_PLAYING);
    if (ui_button(ui, cut_row(&area), "Map"))
        front_turn_to(front, PAGE_MAP);
    CityRequest way_out = {0};
    const char *giving_up = offer_way_out(&status->career, &way_out);
    if (giving_up && ui_button_as(ui, cut_row(&area), (UiButton){giving_up, .dangerous = true})) {
        front_turn_to(front, PAGE_PLAYING);
        front->request = way_out;
    }
    bool chats = front->shared && ui_button(ui, cut_row(&area), "Chat");
    if (ui_button(ui, cut_row(&area), "Show the controls")) {
        front->keys_age_s[0] = front->keys_age_s[1] = 0;
        front_turn_to(front, PAGE_PLAYING);
    }
    offer_mission(front, &area, &status->story);
    if (ui_button(ui, cut_row(&area), "Settings"))
        app_push(app, &SETTINGS_SCREEN, NULL);
    bool leaving = pause_menu_way_out(ui, &area,
                                      front->shared           ? "Back to the room"
                                      : app->screen_count > 1 ? "Quit to the menu"
                                                              : "Quit");
    if (ui_back(ui, "Resume"))
        front_turn_to(front, PAGE_PLAYING);
    return leaving ? FRONT_LEAVE : chats ? FRONT_CHAT : FRONT_NOTHING;
}

FrontChoice front_draw_interface(CityFront *front, const CitySnapshot *snapshot,
                                 const char *offer) {
    bool used = front->use_pressed && offer && !front->bot;
    front->use_pressed = false;
    front->has_offer = offer;
    if (front->page == PAGE_PAUSED)
        return show_pause_menu(front, &snapshot->status);
    if (front->page == PAGE_PLAYING) {
        draw_hud(front, snapshot, offer);
        return used ? FRONT_USE : FRONT_NOTHING;
    }
    TownMap map = map_of(front, &snapshot->status);
    if (!map_page_show(&front->map, front->app, &map, &snapshot->status, &front->request))
        front_turn_to(front, PAGE_PLAYING);
    return FRONT_NOTHING;
}
