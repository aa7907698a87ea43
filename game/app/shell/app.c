#include "common/clock.h"
#include "game/app/city/city_screen.h"
#include "game/app/menus/screens.h"
#include "game/app/race/race_screen.h"
#include "game/app/replays/replay_screen.h"
#include "game/app/shell/frame_log.h"
#include "game/app/shell/shell.h"

/* After a longer stall the race slows down, since jumping ahead would crash the car. */
#define LONGEST_FRAME_S 0.1
/* A loading page would only delay a race that is ready within this. */
#define PATIENCE_S 1.5
#define LOWEST_FRAME_CAP 10
/* A screenshot draws only its last moments, at a steady rate, so that it comes out the same. */
#define SCREENSHOT_RUN_UP_S 1.5
#define SCREENSHOT_FRAME_S (4.0 / TICKS_PER_SECOND)
/* For a picture or a measurement, which must be of the real thing. */
#define FULL_PATIENCE_S 600

static void app_close(App *app) {
    app_quit(app);
    stack_settle(app);
    online_close(&app->online);
    if (app->view) {
        app_save_settings(app);
        canvas_close(&app->canvas);
    }
    backdrop_stop(&app->shell->backdrop);
    view_close(&app->view);
    venue_free(&app->venue);
    ui_free(&app->ui);
    pads_close(&app->pads);
    window_close(&app->window);
    transcript_close(&app->shell->transcript);
}

static bool open_first_screens(App *app, Error *err) {
    const Options *options = app->options;
    if (options->replay)
        return stack_open(app, &REPLAY_SCREEN, &(ReplayRequest){options->replay}, err);
    if (options->race_at_once)
        return stack_open(app, options->city ? &CITY_SCREEN : &RACE_SCREEN, NULL, err);
    const ScreenType *asked = options->screen ? screen_named(options->screen) : &HOME_SCREEN;
    return stack_open(app, &HOME_SCREEN, NULL, err) &&
           (asked == &HOME_SCREEN || stack_open(app, asked, NULL, err));
}

static bool open_window(App *app, Error *err) {
    if (!window_open(&app->window, &app->settings, err))
        return false;
    app->view = view_open(&(ViewDef){app->window.mixer, app->data->jobs,
                                     window_reachable_fps(&app->window, &app->settings)});
    AUTO_FREE char *fonts = shipped_path("fonts");
    return canvas_open(&app->canvas, fonts, err) &&
           live_settings_start(&app->shell->settings, app, err);
}

/* The first screens open before the window, so that their track is built while it does. */
static bool app_open(App *app, Error *err) {
    const Options *options = app->options;
    Shell *shell = app->shell;
    app->ui = (Ui){&app->canvas};
    reloader_open(app);
    if ((options->transcript &&
         !transcript_open(&shell->transcript, options->transcript, &app->canvas, err)) ||
        !live_settings_load(&shell->settings, app, err))
        return false;
    online_open(&app->online, &app->settings, options->server);
    if (!open_first_screens(app, err) || !open_window(app, err))
        return false;
    stack_settle(app);
    return true;
}

static void keep_to_cap(const App *app, double began_s) {
    /* Vsync does not hold back a window that cannot be seen. */
    bool unseen = SDL_GetWindowFlags(app->window.window) & SDL_WINDOW_MINIMIZED;
    float cap = unseen ? LOWEST_FRAME_CAP : app->settings.frame_cap;
    if (cap <= 0)
        return;
    double left_s = began_s + 1.0 / fmaxf(cap, LOWEST_FRAME_CAP) - clock_seconds();
    if (left_s > 0)
        clock_sleep(left_s);
}

static bool run(App *app, FrameLog *log, double start_s, Error *err) {
    double benchmark_s = app->options->benchmark_s, seconds = 0;
    double patience_s = benchmark_s > 0 ? FULL_PATIENCE_S : PATIENCE_S;
    if (app->options->race_at_once && !frame_prepare(app, patience_s, err))
        return false;
    for (double last_s = clock_seconds(); benchmark_s == 0 || log->total_ms < benchmark_s * 1000;) {
        if (!frame_draw(app, seconds, err))
            return false;
        if (app->screen_count == 0)
            break;
        double drawn_s = clock_seconds();
        SDL_GL_SwapWindow(app->window.window);
        keep_to_cap(app, last_s);
        double now_s = clock_seconds();
        float frame_ms = (float)(now_s - last_s) * 1000;
        view_end_frame(app->view, frame_ms, (float)(drawn_s - last_s) * 1000);
        seconds = fmin(now_s - last_s, LONGEST_FRAME_S);
        if (log->load_ms == 0) {
            log->load_ms = (float)(now_s - start_s) * 1000;
            /* Looking for pads can be slow, so the first picture does not wait for it. */
            pads_open(&app->pads);
            now_s = clock_seconds();
        } else if (benchmark_s > 0) {
            frame_log_add(log, frame_ms);
        }
        last_s = now_s;
    }
    return true;
}

static bool draw_race_until(App *app, double at_s, Error *err) {
    Screen *top = stack_top(app);
    int frames = (int)ceil(at_s / SCREENSHOT_FRAME_S - 1e-6);
    int skipped = (int)(fmax(0, at_s - SCREENSHOT_RUN_UP_S) / SCREENSHOT_FRAME_S);
    top->type->skip(app, top->state, skipped * SCREENSHOT_FRAME_S);
    for (int frame = skipped; frame <= frames && app->screen_count > 0; frame++) {
        view_set_unseen(app->view, frame < frames);
        if (!frame_draw(app, SCREENSHOT_FRAME_S, err))
            return false;
    }
    return true;
}

/* In real time, since a menu may be waiting for a server. It needs one frame to lay itself out. */
static bool draw_menu_until(App *app, double at_s, Error *err) {
    double start_s = clock_seconds();
    for (int frame = 0; frame < 2 || clock_seconds() < start_s + at_s; frame++) {
        double next_s = clock_seconds() + LONGEST_FRAME_S;
        if (!frame_prepare(app, FULL_PATIENCE_S, err) || !frame_draw(app, LONGEST_FRAME_S, err))
            return false;
        clock_sleep(fmax(next_s - clock_seconds(), 0));
    }
    return true;
}

static bool take_screenshot(App *app, Error *err) {
    double at_s = app->options->screenshot_at_s;
    return frame_prepare(app, FULL_PATIENCE_S, err) &&
           (stack_top(app)->type->skip ? draw_race_until : draw_menu_until)(app, at_s, err) &&
           window_save_png(&app->window, app->options->screenshot, err);
}

bool app_run(const Options *options, GameData *data, double start_s, bool *restart, Error *err) {
    Shell shell = {0};
    AUTO(app_close) App app = {options, data, .shell = &shell};
    if (!app_open(&app, err))
        return false;
    if (options->screenshot)
        return take_screenshot(&app, err);
    FrameLog log = {0};
    bool ran = run(&app, &log, start_s, err);
    frame_log_print(&log, options->json);
    free(log.frames_ms.items);
    *restart = app.wants_restart;
    return ran && (!app.failure.message[0] || error_set(err, "%s", app.failure.message));
}
