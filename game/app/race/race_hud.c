#include "game/app/race/race_hud.h"

#include "game/app/controls/key_hints.h"
#include "game/view/hud/prompts.h"
#include "game/view/ui/look.h"

#define STALLED_MPS 1.5f
#define KEYS_HEIGHT 260.0f

/* The most needed come first, since large text leaves room for fewer. */
static void list_keys(const App *app, bool kart, bool shared, HudKey keys[HUD_MAX_KEYS]) {
    const Settings *settings = &app->settings;
    const KeyHint rows[HUD_MAX_KEYS] = {
        {ACTION_ACCELERATE, ACTION_ACCELERATE, "Accelerate", settings->auto_accelerate},
        {ACTION_BRAKE, ACTION_BRAKE, "Brake"},
        {ACTION_STEER_LEFT, ACTION_STEER_RIGHT, "Steer"},
        {ACTION_SHIFT_DOWN, ACTION_SHIFT_UP, "Gears", kart || settings->gearbox != GEARBOX_MANUAL},
        {ACTION_HANDBRAKE, ACTION_HANDBRAKE, kart ? "Drift, trick" : "Handbrake"},
        {ACTION_NITRO, ACTION_NITRO, kart ? "Item" : "Nitro"},
        {ACTION_SHIFT_UP, ACTION_SHIFT_UP, "Ability", !kart},
        {ACTION_RESPAWN, ACTION_RESPAWN, "Respawn"},
        {ACTION_RESTART, ACTION_RESTART, shared ? "Chat" : "Restart"},
        {ACTION_CAMERA, ACTION_CAMERA, "Camera"},
        {ACTION_PAUSE, ACTION_PAUSE, shared ? "Menu" : "Pause"},
    };
    key_hints_list(app, rows, keys);
}

void race_hud_draw(App *app, const Snapshot *snapshot, HudInfo info, HudKeys keys) {
    const Settings *settings = &app->settings;
    HudKey item = key_hint(app, NULL, ACTION_NITRO, ACTION_NITRO);
    HudKey ability = key_hint(app, NULL, ACTION_SHIFT_UP, ACTION_SHIFT_UP);
    info.gauges = (GaugeOptions){settings->units == UNITS_IMPERIAL,
                                 settings->gearbox == GEARBOX_MANUAL && !info.autopilot,
                                 app->data->assets, item.name, ability.name};
    info.text_size = settings->text_size;
    info.respawn = key_hint(app, NULL, ACTION_RESPAWN, ACTION_RESPAWN);
    if (keys != HUD_KEYS_NONE)
        list_keys(app, info.setup->mode == MODE_KART, keys == HUD_KEYS_SHARED, info.keys);
    hud_draw(&app->canvas, snapshot, &info);
}

void race_keys_draw(App *app, Mode mode, HudKeys keys) {
    HudKey listed[HUD_MAX_KEYS] = {0};
    list_keys(app, mode == MODE_KART, keys == HUD_KEYS_SHARED, listed);
    Box frame = ui_frame(&app->ui);
    prompts_draw_keys(&app->canvas, box_centered(frame, frame.width, KEYS_HEIGHT), listed, 0);
}

float stuck_for_s(float so_far_s, Input input, const Snapshot *snapshot, float seconds) {
    const CarStatus *car = &snapshot->cars[0];
    bool stalled = input.throttle > 0 && snapshot->time_ms > 0 && car->racer.held_ticks == 0 &&
                   vec3_length(car->velocity_mps) < STALLED_MPS;
    return stalled ? so_far_s + seconds : 0;
}
