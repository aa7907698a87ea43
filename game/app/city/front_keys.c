#include "game/app/city/front.h"

#include "game/app/race/driver_settings.h"

#define TURN_RADPS 2.6f
#define MOUSE_RAD_PER_PIXEL 0.005f

static void pause_for_want_of_controls(CityFront *front) {
    if (front->page == PAGE_PLAYING && !front->bot && !front->shared &&
        !front->app->options->screenshot)
        front_turn_to(front, PAGE_PAUSED);
}

static void obey(CityFront *front, ActionSet begun) {
    if (begun & ACTION_BIT(ACTION_PAUSE))
        front_turn_to(front, PAGE_PAUSED);
    if (begun & ACTION_BIT(ACTION_MAP))
        front_turn_to(front, PAGE_MAP);
    if (begun & ACTION_BIT(ACTION_CAMERA))
        switch_camera(&front->app->settings);
    if (begun & ACTION_BIT(ACTION_TAXI))
        front->request = (CityRequest){REQUEST_TAXI};
    /* Whoever reaches for the wheel or the brake wants the car back. */
    ActionSet overriding =
        ACTION_BIT(ACTION_BRAKE) | ACTION_BIT(ACTION_STEER_LEFT) | ACTION_BIT(ACTION_STEER_RIGHT);
    /* Turned on while on foot, it would show nothing and then drive off in the next car. */
    bool toggled = begun & ACTION_BIT(ACTION_AUTOPILOT) && (front->was_driving || front->autopilot);
    if (toggled || (front->autopilot && begun & overriding))
        front->request = (CityRequest){REQUEST_AUTOPILOT, .amount = !front->autopilot};
    front->use_pressed |= !!(begun & ACTION_BIT(ACTION_USE));
}

static bool is_key(const SDL_Event *event, SDL_Keycode key) {
    return event->type == SDL_KEYDOWN && !event->key.repeat && event->key.keysym.sym == key;
}

bool front_handle_event(CityFront *front, const SDL_Event *event) {
    if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_LOST)
        pause_for_want_of_controls(front);
    ActionSet begun = driving_handle(&front->driving, &front->app->settings.bindings, event);
    begun |= is_key(event, SDLK_ESCAPE) ? ACTION_BIT(ACTION_PAUSE) : 0;
    front->overlay ^= is_key(event, SDLK_F3);
    if (front->page == PAGE_PLAYING) {
        obey(front, begun);
        if (event->type == SDL_MOUSEMOTION && event->motion.state) {
            front->mouse_turn_rad.x -= MOUSE_RAD_PER_PIXEL * (float)event->motion.xrel;
            front->mouse_turn_rad.y -= MOUSE_RAD_PER_PIXEL * (float)event->motion.yrel;
        }
        return true;
    }
    if (begun &
        (ACTION_BIT(ACTION_PAUSE) | (front->page == PAGE_MAP ? ACTION_BIT(ACTION_MAP) : 0))) {
        front_turn_to(front, PAGE_PLAYING);
        return true;
    }
    if (front->page == PAGE_MAP && event->type == SDL_CONTROLLERBUTTONDOWN &&
        event->cbutton.button == SDL_CONTROLLER_BUTTON_X)
        map_page_zoom(&front->map);
    /* A held accelerator or a late handbrake must not work the menu. */
    return front->page == PAGE_PAUSED && event->type == SDL_KEYDOWN &&
           (event->key.repeat || event->key.keysym.sym == SDLK_SPACE);
}

static float pair_of(const Driving *driving, Action positive, Action negative) {
    return (float)driving_counts(driving, positive) - (float)driving_counts(driving, negative);
}

/* To the right and ahead, up to one long. */
static Vec3 stick_of(const App *app, SDL_GameControllerAxis across) {
    Vec3 stick = {pads_axis(&app->pads, across), -pads_axis(&app->pads, across + 1)};
    float push = axis_shape(vec3_length(stick), app->settings.bindings.stick_dead_zone, 1);
    return app->pads.in_use ? vec3_scale(vec3_unit(stick), push) : (Vec3){0};
}

static Vec3 wanted_walk(const CityFront *front) {
    const Driving *driving = &front->driving;
    Vec3 wish = stick_of(front->app, SDL_CONTROLLER_AXIS_LEFTX);
    if (vec3_length(wish) == 0)
        wish = vec3_unit((Vec3){pair_of(driving, ACTION_STEER_RIGHT, ACTION_STEER_LEFT),
                                pair_of(driving, ACTION_ACCELERATE, ACTION_BRAKE)});
    Vec3 ahead = front->camera.facing;
    return vec3_step(vec3_scale(ahead, wish.y), vec3_cross(ahead, VEC3_UP), wish.x);
}

static uint8_t keys_of(const CityFront *front) {
    static const struct {
        Action action;
        uint8_t key;
    } KEYS[] = {{ACTION_DOOR, KEY_DOOR},
                {ACTION_HANDBRAKE, KEY_JUMP},
                {ACTION_NITRO, KEY_RUN},
                {ACTION_HORN, KEY_HORN},
                {ACTION_USE, KEY_SKIP}};
    unsigned keys = 0;
    for (size_t i = 0; i < COUNT_OF(KEYS); i++)
        keys |= driving_counts(&front->driving, KEYS[i].action) ? KEYS[i].key : 0;
    return (uint8_t)(front->has_offer ? keys & ~KEY_SKIP : keys);
}

CityInput front_take_input(CityFront *front) {
    App *app = front->app;
    const Settings *settings = &app->settings;
    CityInput input = {.request = front->request};
    front->request = (CityRequest){0};
    if (front->pad_losses != app->pads.losses)
        pause_for_want_of_controls(front);
    if (front->page != PAGE_PLAYING)
        return input;
    Vec3 walk = vec3_scale(wanted_walk(front), INPUT_FULL_STEER);
    input.walk_x = (int8_t)roundf(walk.x);
    input.walk_y = (int8_t)roundf(walk.y);
    input.keys = keys_of(front);
    unsigned recover = driving_counts(&front->driving, ACTION_RECOVER) ? BUTTON_RESPAWN : 0;
    input.drive = driving_take_input(&front->driving, &settings->bindings, &app->pads,
                                     chosen_aids(settings, false));
    input.drive.buttons = (uint8_t)((input.drive.buttons & ~BUTTON_RESPAWN) | recover);
    return input;
}

Vec2 front_take_turn_rad(CityFront *front, float seconds) {
    Vec2 turn_rad = front->mouse_turn_rad;
    front->mouse_turn_rad = (Vec2){0};
    if (front->page != PAGE_PLAYING)
        return turn_rad;
    Vec3 stick = stick_of(front->app, SDL_CONTROLLER_AXIS_RIGHTX);
    /* On foot there are no gears to shift. */
    if (!front->was_driving)
        stick.x += pair_of(&front->driving, ACTION_SHIFT_UP, ACTION_SHIFT_DOWN);
    return (Vec2){turn_rad.x - stick.x * TURN_RADPS * seconds,
                  turn_rad.y + stick.y * TURN_RADPS * seconds / 2};
}
