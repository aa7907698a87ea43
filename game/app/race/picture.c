#include "game/app/race/play.h"

#include "common/text.h"
#include "game/app/controls/key_hints.h"

#define STUCK_AFTER_S 2.0f

static int ghosts_in(const Play *play, const ViewFrame *frame, Ghost ghosts[GHOST_COUNT]) {
    const Snapshot *snapshot = frame->snapshot;
    float time_ms = ((float)(snapshot->tick - COUNTDOWN_TICKS - 1) + frame->blend) * TICK_S * 1000;
    int count = 0;
    for (GhostRole role = 0; role < GHOST_COUNT; role++)
        if (role != GHOST_RECORD || play->app->settings.ghost)
            count += race_ghost_at(&play->ghosts[role], time_ms, snapshot->cars[0].pose.position,
                                   &ghosts[count]);
    return count;
}

static RigMode camera_mode(const Play *play) {
    if (play->phase == PHASE_RESULTS)
        return RIG_TRACKSIDE;
    return play->app->settings.camera == CAMERA_BONNET ? RIG_BONNET : RIG_CHASE;
}

void play_draw_world(Play *play, ViewFrame frame) {
    const App *app = play->app;
    Shot shot = {camera_mode(play),
                 &frame.snapshot->cars[0],
                 app->venue.course,
                 frame.blend,
                 frame.seconds,
                 (float)app->width / (float)app->height,
                 play->phase == PHASE_DRIVING && driving_holds(&play->driving, ACTION_LOOK_BACK),
                 app->settings.no_shake};
    Ghost ghosts[GHOST_COUNT];
    frame.camera = rig_shoot(&play->rig, &shot);
    frame.width = app->width;
    frame.height = app->height;
    frame.ghosts = ghosts;
    frame.ghost_count = ghosts_in(play, &frame, ghosts);
    frame.watched = play->overlay;
    view_draw(app->view, &frame);
}

/* The most needed come first, since large text leaves room for fewer. */
static void list_keys(const App *app, bool kart, HudKey keys[HUD_MAX_KEYS]) {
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
        {ACTION_RESTART, ACTION_RESTART, "Restart"},
        {ACTION_CAMERA, ACTION_CAMERA, "Camera"},
        {ACTION_PAUSE, ACTION_PAUSE, "Pause"},
    };
    key_hints_list(app, rows, keys);
}

static void draw_hud(const Play *play, const ViewFrame *frame) {
    App *app = play->app;
    const Settings *settings = &app->settings;
    const RaceGhost *rival = &play->ghosts[GHOST_RIVAL];
    Ghost ghosts[GHOST_COUNT];
    Vec3 places[GHOST_COUNT];
    HudKey item = key_hint(app, NULL, ACTION_NITRO, ACTION_NITRO);
    HudKey ability = key_hint(app, NULL, ACTION_SHIFT_UP, ACTION_SHIFT_UP);
    HudInfo info = {
        &play->game.stage.setup,
        app->venue.course,
        play->game.board,
        .record = {"Your record", play->game.best.header.splits_ms.items},
        .rival = {rival->title, rival->splits_ms},
        .ghosts = places,
        .ghost_count = ghosts_in(play, frame, ghosts),
        .gauges = {settings->units == UNITS_IMPERIAL,
                   settings->gearbox == GEARBOX_MANUAL && !app->options->autopilot,
                   app->data->assets, item.name, ability.name},
        .text_size = settings->text_size,
        .autopilot = app->options->autopilot,
        .stuck = play->stuck_s > STUCK_AFTER_S,
        .respawn = key_hint(app, NULL, ACTION_RESPAWN, ACTION_RESPAWN),
    };
    for (int i = 0; i < info.ghost_count; i++)
        places[i] = ghosts[i].pose.position;
    list_keys(app, play->setup.mode == MODE_KART, info.keys);
    hud_draw(&app->canvas, frame->snapshot, &info);
}

RaceChoice play_draw_interface(Play *play, const ViewFrame *frame) {
    App *app = play->app;
    RaceMenu menu = {&play->game,         frame->snapshot,
                     play->caption,       app->screen_count > 1 ? "Quit to the menu" : "Quit",
                     play->menu_is_fresh, play->round.score != NULL,
                     play->replay_kept};
    RaceChoice choice = CHOSE_NOTHING;
    play->menu_is_fresh = false;
    if (play->phase == PHASE_PAUSED)
        choice = pause_menu_show(&app->ui, &menu, play->pause_reason,
                                 app->pads.in_use || play->pad_was_lost);
    else if (play->phase == PHASE_RESULTS)
        choice = results_show(&app->ui, &menu);
    else
        draw_hud(play, frame);
    if (play->overlay)
        overlay_show(app, RACE_SYSTEMS, play->system_us, frame->snapshot);
    return choice;
}
