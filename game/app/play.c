#include "game/app/play.h"

#include "common/clock.h"
#include "common/text.h"
#include "game/app/keyboard.h"
#include "game/app/measures.h"
#include "game/app/sim_thread.h"
#include "game/app/window.h"
#include "game/app/workshop.h"
#include "game/view/hud/hud.h"
#include "game/view/ui/overlay.h"

/* After a longer stall the race slows down, since jumping ahead would crash the car. */
#define LONGEST_FRAME_S 0.1
/* A screenshot draws only its last moments, at a steady rate, so that it comes out the same. */
#define SCREENSHOT_RUN_UP_S 1.5
#define SCREENSHOT_FRAME_S (4.0 / TICKS_PER_SECOND)

typedef struct {
    Game *game;
    const Options *options;
    Window window;
    View *view;
    Canvas canvas;
    Camera camera;
    SimThread *sim;
    Keyboard keyboard;
    Workshop workshop;
    FILE *telemetry;
    FrameLog frames;
    float system_us[MAX_SYSTEMS];
    bool paused, overlay, outline, leaving;
    /* Of the order that is running, and so of the next snapshot. */
    double owed_ticks;
    float ordered_s;
    int ordered_ticks;
} Play;

static void play_close(Play *play) {
    sim_thread_stop(&play->sim);
    if (play->view)
        canvas_close(&play->canvas);
    view_close(&play->view);
    window_close(&play->window);
    if (play->telemetry)
        fclose(play->telemetry);
    free(play->frames.frames_ms.items);
}

static bool open_view(Play *play, Error *err) {
    const Options *options = play->options;
    Settings settings;
    Error warning;
    if (!settings_load(&settings, &warning, err))
        return false;
    if (warning.message[0]) {
        error_prepend(&warning, "using the default settings, with sharing off");
        workshop_tell(&play->workshop, warning.message);
    }
    if (options->size) {
        text_store(settings.resolution, sizeof settings.resolution, options->size);
        settings.fullscreen = false;
    }
    /* Measurements and pictures are of the whole scene, with nothing shed. */
    if (options->screenshot || options->benchmark_s > 0)
        settings.target_fps = settings.vsync = 0;
    AUTO_FREE char *fonts = shipped_path("fonts");
    const Stage *stage = &play->game->stage;
    if (!window_open(&play->window, &settings, err))
        return false;
    ViewDef def = {play->window.mixer, play->game->jobs,
                   window_reachable_fps(&play->window, &settings), settings.volume};
    play->view = view_open(&def);
    if (!canvas_open(&play->canvas, fonts, err) ||
        !view_set_preset(play->view, stage->assets, view_suggest_preset(stage->assets),
                         settings.antialiasing, err))
        return false;
    view_set_scene(play->view, landscape_new(stage->assets, stage->course));
    return true;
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
        game_save_checkpoint(play->game);
        workshop_tell(&play->workshop, "checkpoint saved; F9 goes back to it");
    }
    if (!(commands & COMMAND_RESTORE_CHECKPOINT))
        return false;
    bool restored = game_restore_checkpoint(play->game, &err);
    workshop_tell(&play->workshop, restored ? "checkpoint restored" : err.message);
    return restored;
}

/* Returns whether the game has another race now. */
static bool obey(Play *play, unsigned commands) {
    bool finished = play->game->posting != NULL;
    play->leaving |=
        commands & COMMAND_CLOSE || (commands & COMMAND_QUIT && (play->paused || finished));
    play->paused = !finished && play->paused != !!(commands & COMMAND_PAUSE);
    play->overlay ^= !!(commands & COMMAND_OVERLAY);
    play->outline ^= !!(commands & COMMAND_OUTLINE);
    if (commands & COMMAND_FULLSCREEN)
        window_toggle_fullscreen(&play->window);
    if (commands & COMMAND_RESTART) {
        game_restart(play->game);
        play->paused = false;
    }
    bool replaced =
        commands & COMMAND_RESTART || (play->options->developer && use_checkpoints(play, commands));
    if (replaced) {
        view_reset(play->view);
        play->camera.placed = false;
    }
    return workshop_poll(&play->workshop, play->game, play->view) || replaced;
}

/* The part of a frame in which the simulation is idle. Returns what to draw. */
static ViewFrame exchange(Play *play, double seconds) {
    Game *game = play->game;
    unsigned commands = keyboard_poll(&play->keyboard);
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
    PostStatus status = play->game->posting ? posting_status(play->game->posting) : (PostStatus){0};
    const Stage *stage = &play->game->stage;
    HudInfo hud = {&stage->setup,
                   stage->course,
                   play->game->best_splits_ms,
                   play->options->autopilot,
                   play->paused,
                   .outcome = status.text.message,
                   .outcome_tone = TONES[status.state]};
    SDL_GL_GetDrawableSize(play->window.window, &frame->width, &frame->height);
    camera_follow(&play->camera, &frame->snapshot->cars[0], stage->course, frame->blend,
                  frame->seconds, (float)frame->width / (float)frame->height);
    view_draw(play->view, frame);
    canvas_begin(&play->canvas, frame->width, frame->height);
    hud_draw(&play->canvas, frame->snapshot, &hud);
    ViewStats stats = view_stats(play->view);
    if (play->overlay)
        overlay_draw(&play->canvas,
                     &(OverlayInfo){play->system_us, stats.budget, frame->snapshot->entity_count,
                                    stats.particles, stats.lights, stats.triangles, stats.calls,
                                    stats.threads});
    workshop_show(&play->workshop, &play->canvas);
    canvas_draw(&play->canvas, view_canvas_program(play->view, frame->width, frame->height));
    if (play->telemetry)
        telemetry_write(play->telemetry, frame->snapshot);
}

static bool is_done(const Play *play) {
    const Options *options = play->options;
    Posting *posting = play->game->posting;
    return play->leaving || (options->quit_after_race && posting && posting_is_over(posting)) ||
           (options->benchmark_s > 0 && play->frames.total_ms >= options->benchmark_s * 1000);
}

static void run(Play *play, double start_s) {
    double seconds = 0;
    for (double last_s = clock_seconds(); !is_done(play);) {
        ViewFrame frame = exchange(play, seconds);
        draw(play, &frame);
        double drawn_s = clock_seconds();
        SDL_GL_SwapWindow(play->window.window);
        double now_s = clock_seconds();
        float frame_ms = (float)(now_s - last_s) * 1000;
        view_end_frame(play->view, frame_ms, (float)(drawn_s - last_s) * 1000);
        if (play->frames.load_ms == 0)
            play->frames.load_ms = (float)(now_s - start_s) * 1000;
        else if (play->options->benchmark_s > 0)
            frame_log_add(&play->frames, frame_ms);
        seconds = fmin(now_s - last_s, LONGEST_FRAME_S);
        last_s = now_s;
    }
}

static bool take_screenshot(Play *play, Error *err) {
    double at_s = play->options->screenshot_at_s;
    order_ticks(play, floor(fmax(0, at_s - SCREENSHOT_RUN_UP_S) / SCREENSHOT_FRAME_S) *
                          SCREENSHOT_FRAME_S);
    sim_thread_collect(play->sim);
    order_ticks(play, 0);
    for (;;) {
        ViewFrame frame = exchange(play, SCREENSHOT_FRAME_S);
        draw(play, &frame);
        if (frame.snapshot->tick >= at_s * TICKS_PER_SECOND || play->leaving)
            return window_save_png(&play->window, play->options->screenshot, err);
        SDL_GL_SwapWindow(play->window.window);
    }
}

bool play_in_window(Game *game, double start_s, Error *err) {
    const Options *options = game->options;
    AUTO(play_close)
    Play play = {game, options, .overlay = options->overlay, .outline = options->overlay};
    if (options->telemetry && !(play.telemetry = fopen(options->telemetry, "we")))
        return error_set(err, "writing %s: %m", options->telemetry);
    if (!open_view(&play, err) || !sim_thread_start(game, &play.sim, err))
        return false;
    workshop_open(&play.workshop, game);
    if (options->screenshot)
        return take_screenshot(&play, err);
    order_ticks(&play, 0);
    run(&play, start_s);
    sim_thread_stop(&play.sim);
    if (options->benchmark_s > 0)
        frame_log_print(&play.frames, options->json);
    else if (options->quit_after_race && game->posting)
        game_report(game);
    return true;
}
