#include "game/app/replays/replay_screen.h"

#include "common/clock.h"
#include "common/unused.h"
#include "game/app/replays/viewer_hud.h"
#include "game/app/shell/app.h"

enum {
    SEEK_TICKS = 5 * TICKS_PER_SECOND,
    STEP_TICKS = TICKS_PER_SECOND / 10,
    NORMAL_SPEED = 3,
    NOT_SEEKING = -1,
};

static const float SPEEDS[] = {0.1f, 0.25f, 0.5f, 1, 2, 4, 8};

/* A frame's share for the scout, and its share while a seek waits for it. */
#define SCOUTING_S 0.003
#define HURRIED_SCOUTING_S 0.05

typedef struct {
    Recording recording;
    Playback *playback;
    Snapshot snapshot;
    CameraRig rig;
    RigMode camera;
    int followed, speed, seeking_tick;
    bool paused, bare, dragging;
    double owed_ticks;
    Box time_line;
} Viewer;

static bool open_viewer(App *app, void *state, const void *argument, Error *err) {
    Viewer *viewer = state;
    *viewer = (Viewer){.camera = RIG_TRACKSIDE, .speed = NORMAL_SPEED, .seeking_tick = NOT_SEEKING};
    if (!recording_open(argument, app->data->assets, &viewer->recording, err))
        return false;
    app_need_track(app, viewer->recording.setup.track);
    return true;
}

static bool arrive(App *app, void *state, UNUSED Error *err) {
    Viewer *viewer = state;
    const Recording *recording = &viewer->recording;
    viewer->playback =
        playback_new(&(PlaybackDef){app->data->assets, app->venue.course, &recording->setup,
                                    recording->replay.inputs, (int)recording->replay.input_count,
                                    recording->poses.pose_count ? &recording->poses : NULL});
    viewer->seeking_tick = COUNTDOWN_TICKS - TICKS_PER_SECOND;
    view_reset(app->view);
    return true;
}

static void close_viewer(UNUSED App *app, void *state) {
    Viewer *viewer = state;
    playback_free(&viewer->playback);
    snapshot_free(&viewer->snapshot);
    recording_free(&viewer->recording);
}

static int wanted_tick(const Viewer *viewer) {
    return viewer->seeking_tick == NOT_SEEKING ? playback_tick(viewer->playback)
                                               : viewer->seeking_tick;
}

static void seek(Viewer *viewer, int tick) {
    int last_tick = playback_last_tick(viewer->playback);
    viewer->seeking_tick = tick < 0 ? 0 : tick > last_tick ? last_tick : tick;
}

static void skip(UNUSED App *app, void *state, double seconds) {
    Viewer *viewer = state;
    seek(viewer, (int)(seconds * TICKS_PER_SECOND));
    while (playback_ready_tick(viewer->playback) < viewer->seeking_tick)
        playback_scout(viewer->playback);
}

static bool is_press(const SDL_Event *event, SDL_Keycode key, SDL_GameControllerButton button) {
    return (event->type == SDL_KEYDOWN && !event->key.repeat && event->key.keysym.sym == key) ||
           (event->type == SDL_CONTROLLERBUTTONDOWN && event->cbutton.button == button);
}

static bool handle_event(App *app, void *state, const SDL_Event *event) {
    Viewer *viewer = state;
    if (is_press(event, SDLK_c, SDL_CONTROLLER_BUTTON_Y))
        viewer->camera = (viewer->camera + 1) % RIG_MODE_COUNT;
    else if (is_press(event, SDLK_h, SDL_CONTROLLER_BUTTON_X))
        viewer->bare = !viewer->bare;
    else if (is_press(event, SDLK_q, SDL_CONTROLLER_BUTTON_BACK))
        app_pop(app);
    else
        return false;
    return true;
}

static void toggle_pause(Viewer *viewer) {
    bool over = wanted_tick(viewer) == playback_last_tick(viewer->playback);
    viewer->paused = !viewer->paused && !over;
    if (over)
        seek(viewer, 0);
}

static void follow_pointer(Ui *ui, Viewer *viewer) {
    Box line = viewer->time_line;
    bool on_line = !viewer->bare && box_holds(box_inset(line, -8, 0), ui->pointer);
    bool grabbed = on_line && ui_take(ui, UI_CLICK);
    ui->dragging |= grabbed;
    viewer->dragging = ui->dragging && (viewer->dragging || grabbed);
    if (grabbed || (viewer->dragging && ui_take(ui, UI_POINT)))
        seek(viewer, (int)(rampf(line.x, line.x + line.width, ui->pointer.x) *
                           (float)playback_last_tick(viewer->playback)));
    if (ui->pointer.y < line.y && ui_take(ui, UI_CLICK))
        toggle_pause(viewer);
}

static void obey(Ui *ui, Viewer *viewer) {
    if (ui_take(ui, UI_SPACE) || ui_take(ui, UI_ACCEPT))
        toggle_pause(viewer);
    int way = ui_take(ui, UI_RIGHT) - ui_take(ui, UI_LEFT);
    if (way)
        seek(viewer, wanted_tick(viewer) + way * (viewer->paused ? STEP_TICKS : SEEK_TICKS));
    if (ui_take(ui, UI_TO_START))
        seek(viewer, 0);
    if (ui_take(ui, UI_TO_END))
        seek(viewer, playback_last_tick(viewer->playback));
    int speed = viewer->speed + ui_take(ui, UI_UP) - ui_take(ui, UI_DOWN);
    viewer->speed = speed >= 0 && speed < (int)COUNT_OF(SPEEDS) ? speed : viewer->speed;
    int count = viewer->recording.setup.car_count;
    int cars = (ui_take(ui, UI_NEXT) || ui_take(ui, UI_NEXT_TAB)) -
               (ui_take(ui, UI_PREVIOUS) || ui_take(ui, UI_PREVIOUS_TAB));
    viewer->followed = (viewer->followed + cars + count) % count;
    if (cars)
        viewer->rig = (CameraRig){0};
    follow_pointer(ui, viewer);
}

static void scout(Viewer *viewer) {
    bool waited_for = viewer->seeking_tick > playback_ready_tick(viewer->playback);
    double until_s = clock_seconds() + (waited_for ? HURRIED_SCOUTING_S : SCOUTING_S);
    while (playback_scout(viewer->playback) && clock_seconds() < until_s) {
    }
}

/* Returns the seconds of the race that this frame shows. */
static float play_on(App *app, Viewer *viewer) {
    Playback *playback = viewer->playback;
    scout(viewer);
    bool seeking = viewer->seeking_tick != NOT_SEEKING;
    if (seeking) {
        playback_seek(playback, viewer->seeking_tick);
        view_reset(app->view);
        viewer->rig = (CameraRig){0};
    }
    if (playback_tick(playback) == viewer->seeking_tick)
        viewer->seeking_tick = NOT_SEEKING;
    bool running = !viewer->paused && !viewer->dragging && !seeking &&
                   playback_tick(playback) < playback_last_tick(playback);
    double seconds = running ? app->seconds * SPEEDS[viewer->speed] : 0;
    viewer->owed_ticks += seconds * TICKS_PER_SECOND;
    int ticks = (int)(viewer->owed_ticks + 1e-6);
    viewer->owed_ticks -= ticks;
    playback_advance(playback, ticks, &viewer->snapshot);
    return (float)seconds;
}

static void show(App *app, void *state) {
    Viewer *viewer = state;
    Ui *ui = &app->ui;
    obey(ui, viewer);
    float seconds = play_on(app, viewer), blend = clampf((float)viewer->owed_ticks, 0, 1);
    const Snapshot *snapshot = &viewer->snapshot;
    Shot shot = {viewer->camera,
                 &snapshot->cars[viewer->followed],
                 app->venue.course,
                 blend,
                 seconds,
                 (float)app->width / (float)app->height,
                 .steady = app->settings.no_shake};
    view_draw(app->view, &(ViewFrame){snapshot, rig_shoot(&viewer->rig, &shot), blend, seconds,
                                      app->width, app->height});
    if (!viewer->bare)
        viewer->time_line = viewer_hud_draw(
            ui, &(ViewerHud){&viewer->recording, viewer->playback, snapshot, app->data->assets,
                             app->venue.course, viewer->followed, viewer->camera,
                             SPEEDS[viewer->speed], viewer->paused,
                             app->settings.units == UNITS_IMPERIAL, wanted_tick(viewer)});
    if (ui_back(ui, "Back"))
        app_pop(app);
    if (viewer->bare)
        ui->back = (UiHint){0};
}

const ScreenType REPLAY_SCREEN = {
    "replay",     sizeof(Viewer),        .open = open_viewer, .event = handle_event,
    .show = show, .close = close_viewer, .arrive = arrive,    .skip = skip};
