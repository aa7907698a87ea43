#include "game/app/race/play.h"

#include "common/text.h"
#include "common/unused.h"
#include "game/app/menus/words.h"
#include "game/app/race/driver_settings.h"
#include "game/app/race/race_hud.h"

#define FINISHING_S 1.6

static void write_caption(Play *play) {
    const RaceSetup *setup = &play->setup;
    const char *mode = race_mode_title(setup->mode);
    if (play->round.caption)
        text_store(play->caption, sizeof play->caption, STEAL(play->round.caption));
    else if (setup->car_count > 1)
        snprintf(play->caption, sizeof play->caption, "%s, %s rivals", mode,
                 AI_LEVEL_NAMES[setup->ai]);
    else
        text_store(play->caption, sizeof play->caption, mode);
}

static bool open_race(App *app, void *state, const void *argument, Error *err) {
    const RaceRequest *request = argument;
    const Options *options = app->options;
    Play *play = state;
    *play = (Play){app, .from_command_line = !request, .overlay = options->overlay,
                   .outline = options->overlay};
    if (request && request->round) {
        play->round = *request->round;
        play->setup = play->round.setup;
    } else if (request) {
        play->setup = setup_from_wish(app->data->assets, &request->wish);
    } else if (!race_options_setup(&options->race, app->data->assets, &play->setup, err)) {
        return false;
    }
    if (request && request->ghost)
        play->ghosts[GHOST_RIVAL].lap = ghost_lap_copy(request->ghost);
    if (!telemetry_open(options, &play->telemetry, err))
        return false;
    write_caption(play);
    app_need_track(app, play->setup.track);
    return true;
}

static void score_round(const Play *play) {
    if (play->round.score)
        play->round.score(play->round.context, play->game.race);
}

const Snapshot *play_settle(Play *play) {
    const Snapshot *snapshot = sim_thread_collect(play->sim);
    if (game_conclude(&play->game)) {
        score_round(play);
        play_enter(play, PHASE_FINISHING);
    }
    return snapshot;
}

static void close_race(App *app, void *state) {
    Play *play = state;
    if (play->sim)
        play_settle(play);
    sim_thread_stop(&play->sim);
    if (play->game.posting)
        score_round(play);
    if (app->options->quit_after_race && play->game.posting)
        game_report(&play->game);
    game_close(&play->game);
    for (GhostRole role = 0; role < GHOST_COUNT; role++)
        race_ghost_free(&play->ghosts[role]);
    telemetry_close(&play->telemetry);
}

static Stage stage_of(const Play *play) {
    return (Stage){play->app->data->assets, play->setup, play->app->venue.course,
                   .one_off = play->round.score != NULL};
}

static Input take_input(Play *play) {
    const Settings *settings = &play->app->settings;
    DrivingAids aids = chosen_aids(settings, play->setup.mode == MODE_KART);
    return driving_take_input(&play->driving, &settings->bindings, &play->app->pads, aids);
}

static void order_ticks(Play *play, double seconds) {
    seconds = play->phase == PHASE_PAUSED ? 0 : seconds;
    play->ordered_s = (float)seconds;
    play->owed_ticks += seconds * TICKS_PER_SECOND;
    play->ordered_ticks = (int)(play->owed_ticks + 1e-6);
    play->owed_ticks -= play->ordered_ticks;
    SimOrder order = {play->ordered_ticks, .autopilot = play->app->options->autopilot,
                      .outline = play->outline};
    if (order.ticks)
        order.input = play->input = take_input(play);
    sim_thread_order(play->sim, &order);
}

static void set_ghost(Play *play, GhostRole role, GhostLap lap) {
    const Stage *stage = &play->game.stage;
    race_ghost_set(&play->ghosts[role], lap, stage->assets, stage->course, &stage->setup);
}

void play_take_new_race(Play *play) {
    const Replay *best = &play->game.best;
    if (best->header.time_ms != play->ghosts[GHOST_RECORD].lap.time_ms) {
        GhostLap lap = {0};
        Error unusable;
        if (best->header.time_ms > 0)
            ghost_lap_from_replay(best, "Your record", &lap, &unusable);
        set_ghost(play, GHOST_RECORD, lap);
    }
    if (play->phase > PHASE_PAUSED)
        play_enter(play, PHASE_DRIVING);
    play->replay_kept = false;
    order_ticks(play, 0);
}

static bool arrive(App *app, void *state, Error *err) {
    Play *play = state;
    Stage stage = stage_of(play);
    game_open(&play->game, app->options, app->data->jobs, &stage);
    if (!sim_thread_start(&play->game, &play->sim, err))
        return false;
    set_ghost(play, GHOST_RIVAL, ghost_lap_copy(&play->ghosts[GHOST_RIVAL].lap));
    play_enter(play, PHASE_DRIVING);
    play_take_new_race(play);
    return true;
}

/* A set in which the race's own track or car is gone is of no use. */
static bool can_race_on(void *state, const Assets *assets, Error *err) {
    Play *play = state;
    return race_options_setup(&play->app->options->race, assets, &play->setup, err);
}

static void move_race(void *state) {
    Play *play = state;
    Stage stage = stage_of(play);
    race_ghost_free(&play->ghosts[GHOST_RECORD]);
    game_move(&play->game, &stage);
    play_take_new_race(play);
}

/* The part of a frame in which the simulation is idle. Returns what to draw. */
static ViewFrame exchange(Play *play) {
    const Snapshot *snapshot = play_settle(play);
    system_times_collect(&play->game.times, play->ordered_ticks, play->system_us);
    if (play->from_command_line &&
        reloader_poll(play->app, &(Tenant){can_race_on, move_race, play}))
        snapshot = play_settle(play);
    ViewFrame frame = {snapshot, .blend = clampf((float)play->owed_ticks, 0, 1),
                       .seconds = play->ordered_s};
    order_ticks(play, play->app->seconds);
    return frame;
}

static void shake_pad(Play *play, const ViewFrame *frame) {
    const App *app = play->app;
    float strength = app->settings.bindings.rumble;
    if (play->phase != PHASE_DRIVING || app->options->autopilot)
        return;
    play->rumble =
        rumble_next(play->rumble, &frame->snapshot->cars[0], app->venue.course, frame->seconds);
    pads_rumble(&app->pads, play->rumble.heavy * strength, play->rumble.light * strength);
}

static void show_race(App *app, void *state) {
    Play *play = state;
    play_watch_pads(play);
    ViewFrame frame = exchange(play);
    play->phase_s += app->seconds;
    if (play->phase == PHASE_FINISHING && play->phase_s > FINISHING_S)
        play_enter(play, PHASE_RESULTS);
    shake_pad(play, &frame);
    play->stuck_s = stuck_for_s(play->stuck_s, play->input, frame.snapshot, frame.seconds);
    play_draw_world(play, frame);
    RaceChoice choice = play_draw_interface(play, &frame);
    if (play->telemetry)
        telemetry_write(play->telemetry, frame.snapshot);
    play_obey(play, choice);
    if (app->options->quit_after_race && play->game.posting && posting_is_over(play->game.posting))
        app_quit(app);
}

static bool handle_event(UNUSED App *app, void *state, const SDL_Event *event) {
    return play_handle_event(state, event);
}

/* The replay viewer has had the view. */
static void resume(App *app, void *state) {
    Play *play = state;
    if (play->phase == PHASE_RESULTS)
        view_reset(app->view);
    driving_resume(&play->driving, &app->settings.bindings, &app->pads);
}

static void draw_behind(UNUSED App *app, void *state) {
    Play *play = state;
    play_draw_world(play, (ViewFrame){play_settle(play), .blend = (float)play->owed_ticks});
}

static void skip(UNUSED App *app, void *state, double seconds) {
    Play *play = state;
    play_settle(play);
    order_ticks(play, seconds);
    const Snapshot *snapshot = play_settle(play);
    if (play->phase == PHASE_FINISHING)
        play->phase_s = (snapshot->time_ms - snapshot->cars[0].racer.gate_ms) / 1000.0;
    order_ticks(play, 0);
}

const ScreenType RACE_SCREEN = {"race", sizeof(Play), open_race, handle_event, show_race,
                                resume, close_race,   arrive,    draw_behind,  skip};
