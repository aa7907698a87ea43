#include "game/app/menus/choices.h"
#include "game/app/menus/screens.h"
#include "game/app/shell/shell.h"
#include "game/app/shell/soundtrack.h"

#define TRANSITION_S 0.16
#define TRANSITION_SHIFT 28.0f

static bool is_loading(const Screen *screen) {
    return screen->needs_track && !screen->arrived;
}

/* Returns whether the event is the shell's alone. */
static bool handle_own(App *app, const SDL_Event *event) {
    pads_handle(&app->pads, event);
    app->pads.in_use &= event->type != SDL_MOUSEBUTTONDOWN;
    transcript_note_event(&app->shell->transcript, event);
    if (event->type == SDL_QUIT) {
        app_quit(app);
        return true;
    }
    bool switches = event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_F11;
    app->settings.fullscreen ^= switches && !event->key.repeat;
    return switches;
}

/* A screen's own handler acts at once, so it must not get ahead of what its menu has queued. */
static bool next_event(App *app, SDL_Event *event) {
    const Screen *top = stack_top(app);
    return top && !(top->type->event && ui_has_choice_queued(&app->ui)) && SDL_PollEvent(event);
}

static void take_events(App *app) {
    Shell *shell = app->shell;
    for (SDL_Event event; next_event(app, &event); stack_settle(app)) {
        if (handle_own(app, &event))
            continue;
        Screen *top = stack_top(app);
        if (!is_loading(top) && top->type->event && top->type->event(app, top->state, &event))
            shell->input.held = UI_NOTHING;
        else
            menu_input_handle(&shell->input, &app->ui, &event);
    }
    menu_input_repeat(&shell->input, &app->ui);
}

bool frame_prepare(App *app, double patience_s, Error *err) {
    if (venue_wait(&app->venue, patience_s)) {
        backdrop_stop(&app->shell->backdrop);
        venue_install(&app->venue, app->view);
    }
    Screen *top = stack_top(app);
    if (!top || !is_loading(top) || !venue_is_ready(&app->venue))
        return true;
    backdrop_stop(&app->shell->backdrop);
    view_reset(app->view);
    top->arrived = true;
    if (!top->type->arrive || top->type->arrive(app, top->state, err))
        return true;
    /* With a menu to go back to, it is not the end of the game. */
    ui_toast(&app->ui, UI_BAD, "%s", err->message);
    app_pop(app);
    stack_settle(app);
    return app->screen_count > 0;
}

static void draw_behind_menu(App *app) {
    for (int i = app->screen_count - 1; i >= 0; i--) {
        const Screen *screen = &app->screens[i];
        if (screen->arrived && screen->type->draw_behind) {
            screen->type->draw_behind(app, screen->state);
            return;
        }
    }
    /* After a race the scene stays where that was, but the city has no race to show. */
    if (!app->venue.wanted)
        app_preview_track(app, chosen_track(app));
    backdrop_draw(&app->shell->backdrop, app, stack_top(app)->type->scene);
}

static void slide_in(App *app) {
    float left = 1 - (float)fmin(app->shell->page_age_s / TRANSITION_S, 1);
    if (app->ui.still)
        return;
    app->canvas.opacity = 1 - left * left;
    app->canvas.shift_x = TRANSITION_SHIFT * left * left;
}

static void show_settings_fault(App *app) {
    Error *fault = &app->shell->settings.fault;
    if (!fault->message[0])
        return;
    if (ui_dialog(&app->ui, "Your settings could not be read", fault->message,
                  NAMES("Go on with the defaults")) != DIALOG_OPEN)
        fault->message[0] = '\0';
}

static const char *show_top(App *app) {
    Screen *top = stack_top(app);
    const ScreenType *type = top->type;
    if (is_loading(top)) {
        loading_show(app);
        return "loading";
    }
    bool is_menu = !top->needs_track;
    if (is_menu) {
        draw_behind_menu(app);
        slide_in(app);
    }
    type->show(app, top->state);
    if (is_menu)
        show_settings_fault(app);
    return type->name;
}

void app_flush_canvas(App *app) {
    canvas_draw(&app->canvas, view_canvas_program(app->view, app->width, app->height));
}

static void fit_devices(Ui *ui) {
    AUTO_FREE char *copied = STEAL(ui->copied);
    if (copied)
        SDL_SetClipboardText(copied);
    /* An input method that was left on would swallow the keys that drive. */
    if (ui->has_field && !SDL_IsTextInputActive())
        SDL_StartTextInput();
    if (!ui->has_field && SDL_IsTextInputActive())
        SDL_StopTextInput();
    SDL_ShowCursor(ui->widgets.count > 0 || ui->shows_hints);
}

/* Handing the track to the view stalls the frame, so the loading page names that stage first. */
static bool awaits_last_stage(App *app) {
    bool named = app->shell->named_last_stage;
    bool building =
        app->screen_count > 0 && is_loading(stack_top(app)) && !venue_is_ready(&app->venue);
    app->shell->named_last_stage = building && venue_wait(&app->venue, 0);
    return building && !named;
}

bool frame_draw(App *app, double seconds, Error *err) {
    Shell *shell = app->shell;
    take_events(app);
    live_settings_update(&shell->settings, app);
    online_update(&app->online, &app->settings);
    for (int i = 0; i < app->screen_count; i++)
        if (app->screens[i].type->update)
            app->screens[i].type->update(app, app->screens[i].state);
    if (!awaits_last_stage(app) && !frame_prepare(app, 0, err))
        return false;
    if (app->screen_count == 0)
        return true;
    app->seconds = seconds;
    shell->page_age_s += seconds;
    SDL_GL_GetDrawableSize(app->window.window, &app->width, &app->height);
    view_set_world_scale(app->view, app->data->assets,
                         window_world_scale(&app->window, &app->settings));
    canvas_begin(&app->canvas, app->width, app->height);
    app->ui.text_size = app->settings.text_size;
    app->ui.still = app->options->screenshot || app->settings.no_shake;
    app->ui.on_pad = app->pads.in_use;
    ui_begin(&app->ui, (float)seconds);
    const char *name = show_top(app);
    ui_end(&app->ui);
    soundtrack_update(app);
    reloader_show(&app->reloader, &app->canvas);
    app_flush_canvas(app);
    fit_devices(&app->ui);
    transcript_end_frame(&shell->transcript, name, &app->ui);
    stack_settle(app);
    return true;
}
