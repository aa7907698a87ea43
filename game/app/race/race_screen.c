#include "game/app/race/race_screen.h"

#include "common/unused.h"
#include "game/app/keyboard.h"
#include "game/app/measures.h"
#include "game/app/shell/app.h"
#include "game/app/sim_thread.h"
#include "game/view/hud/hud.h"

typedef struct {
    App *app;
    const Options *options;
    RaceSetup setup; /* in the last set of assets that was accepted */
    bool from_command_line;
    Game game;
    Camera camera;
    SimThread *sim;
    Keyboard keyboard;
    unsigned commands;
    FILE *telemetry;
    float system_us[MAX_SYSTEMS];
    bool paused, overlay, outline;
    /* Of the order that is running, and so of the next snapshot. */
    double owed_ticks;
    float ordered_s;
    int ordered_ticks;
} Play;

static bool open_race(App *app, void *state, const void *argument, Error *err) {
    const RaceRequest *request = argument;
    const Options *options = app->options;
    Play *play = state;
    *play = (Play){app, options, .from_command_line = !request, .overlay = options->overlay,
                   .outline = options->overlay};
    if (request)
        play->setup = setup_from_wish(app->data->assets, &request->wish);
    else if (!race_options_setup(&options->race, app->data->assets, &play->setup, err))
        return false;
    if (options->telemetry && !(play->telemetry = fopen(options->telemetry, "we")))
        return error_set(err, "writing %s: %m", options->telemetry);
    app_need_track(app, play->setup.track);
    return true;
}

static void close_race(App *app, void *state) {
    Play *play = state;
    sim_thread_stop(&play->sim);
    if (app->options->quit_after_race && play->game.posting)
        game_report(&play->game);
    game_close(&play->game);
    if (play->telemetry)
        fclose(play->telemetry);
}

static Stage stage_of(const Play *play) {
    return (Stage){play->app->data->assets, play->setup, play->app->venue.course};
}

/* A set in which the race's own track or car is gone is of no use. */
static bool can_race_on(void *state, const Assets *assets, Error *err) {
    Play *play = state;
    return race_options_setup(&play->options->race, assets, &play->setup, err);
}

static void move_race(void *state) {
    Play *play = state;
    Stage stage = stage_of(play);
    game_move(&play->game, &stage);
}

static void order_ticks(Play *play, double seconds) {
    play->ordered_s = play->paused ? 0 : (float)seconds;
    play->owed_ticks += play->paused ? 0 : seconds * TICKS_PER_SECOND;
    play->ordered_ticks = (int)(play->owed_ticks + 1e-6);
    play->owed_ticks -= play->ordered_ticks;
    SimOrder order = {play->ordered_ticks, .autopilot = play->options->autopilot,
                      .outline = play->outline};
    if (order.ticks || play->paused)
        order.input = keyboard_take_input(&play->keyboard);
    sim_thread_order(play->sim, &order);
}

static bool use_checkpoints(Play *play, unsigned commands) {
    Error err;
    if (commands & COMMAND_SAVE_CHECKPOINT) {
        game_save_checkpoint(&play->game);
        workshop_tell(&play->app->workshop, "checkpoint saved; F9 goes back to it");
    }
    if (!(commands & COMMAND_RESTORE_CHECKPOINT))
        return false;
    bool restored = game_restore_checkpoint(&play->game, &err);
    workshop_tell(&play->app->workshop, restored ? "checkpoint restored" : err.message);
    return restored;
}

/* Returns whether the game has another race now. */
static bool obey(Play *play, unsigned commands) {
    bool finished = play->game.posting != NULL;
    if (commands & COMMAND_QUIT && (play->paused || finished))
        app_pop(play->app);
    play->paused = !finished && play->paused != !!(commands & COMMAND_PAUSE);
    play->overlay ^= !!(commands & COMMAND_OVERLAY);
    play->outline ^= !!(commands & COMMAND_OUTLINE);
    if (commands & COMMAND_RESTART) {
        game_restart(&play->game);
        play->paused = false;
    }
    bool replaced =
        commands & COMMAND_RESTART || (play->options->developer && use_checkpoints(play, commands));
    if (replaced) {
        view_reset(play->app->view);
        play->camera.placed = false;
    }
    return (play->from_command_line &&
            workshop_poll(play->app, &(Tenant){can_race_on, move_race, play})) ||
           replaced;
}

/* The part of a frame in which the simulation is idle. Returns what to draw. */
static ViewFrame exchange(Play *play, double seconds) {
    Game *game = &play->game;
    unsigned commands = play->commands;
    play->commands = 0;
    const Snapshot *snapshot = sim_thread_collect(play->sim);
    system_times_collect(&game->times, play->ordered_ticks, play->system_us);
    game_conclude(game);
    if (obey(play, commands)) {
        order_ticks(play, 0);
        snapshot = sim_thread_collect(play->sim);
    }
    ViewFrame frame = {
        snapshot,
        .blend = clampf((float)play->owed_ticks, 0, 1),
        .seconds = play->ordered_s,
        .camera = &play->camera,
        .watched = play->overlay,
    };
    order_ticks(play, seconds);
    return frame;
}

static void draw(Play *play, ViewFrame *frame) {
    static const Tone TONES[] = {
        [POST_VERIFIED] = TONE_GOOD, [POST_REJECTED] = TONE_BAD, [POST_FAILED] = TONE_BAD};
    PostStatus status = play->game.posting ? posting_status(play->game.posting) : (PostStatus){0};
    const Stage *stage = &play->game.stage;
    HudInfo hud = {&stage->setup,
                   stage->course,
                   play->game.best_splits_ms,
                   play->options->autopilot,
                   play->paused,
                   .outcome = status.text.message,
                   .outcome_tone = TONES[status.state]};
    frame->width = play->app->width;
    frame->height = play->app->height;
    camera_follow(&play->camera, &frame->snapshot->cars[0], stage->course, frame->blend,
                  frame->seconds, (float)frame->width / (float)frame->height);
    view_draw(play->app->view, frame);
    hud_draw(&play->app->canvas, frame->snapshot, &hud);
    ViewStats stats = view_stats(play->app->view);
    if (play->overlay)
        overlay_draw(&play->app->canvas,
                     &(OverlayInfo){play->system_us, stats.budget, frame->snapshot->entity_count,
                                    stats.particles, stats.lights, stats.triangles, stats.calls,
                                    stats.threads});
    if (play->telemetry)
        telemetry_write(play->telemetry, frame->snapshot);
}

static bool arrive(App *app, void *state, Error *err) {
    Play *play = state;
    Stage stage = stage_of(play);
    game_open(&play->game, app->options, app->data->jobs, &stage);
    if (!sim_thread_start(&play->game, &play->sim, err))
        return false;
    order_ticks(play, 0);
    return true;
}

static bool handle_event(UNUSED App *app, void *state, const SDL_Event *event) {
    Play *play = state;
    play->commands |= keyboard_handle(&play->keyboard, event);
    return true;
}

static void show_race(App *app, void *state) {
    Play *play = state;
    ViewFrame frame = exchange(play, app->seconds);
    draw(play, &frame);
    if (app->options->quit_after_race && play->game.posting && posting_is_over(play->game.posting))
        app_quit(app);
}

static void skip(UNUSED App *app, void *state, double seconds) {
    Play *play = state;
    sim_thread_collect(play->sim);
    order_ticks(play, seconds);
    sim_thread_collect(play->sim);
    order_ticks(play, 0);
}

const ScreenType RACE_SCREEN = {"race",    sizeof(Play),        open_race,        handle_event,
                                show_race, .close = close_race, .arrive = arrive, .skip = skip};
