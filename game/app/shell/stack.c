#include "game/app/menus/screens.h"
#include "game/app/shell/shell.h"

Screen *stack_top(App *app) {
    return app->screen_count ? &app->screens[app->screen_count - 1] : NULL;
}

static void remove_screen(App *app, int index) {
    Screen screen = app->screens[index];
    memmove(&app->screens[index], &app->screens[index + 1],
            (size_t)(--app->screen_count - index) * sizeof screen);
    if (screen.type->close)
        screen.type->close(app, screen.state);
    free(screen.state);
}

bool stack_open(App *app, const ScreenType *type, const void *argument, Error *err) {
    if (app->screen_count == MAX_SCREENS)
        return error_set(err, "too many screens are open; go back first");
    int index = app->screen_count++;
    app->screens[index] = (Screen){type, memory_zeroed(1, type->size ?: 1)};
    if (type->open && !type->open(app, app->screens[index].state, argument, err)) {
        remove_screen(app, index);
        return false;
    }
    Screen *under = index > 0 ? &app->screens[index - 1] : NULL;
    if (under && !under->covered) {
        under->covered = true;
        if (!app->shell->stack_changed)
            under->focus = app->ui.last_dialog ? app->ui.focus_under_dialog : app->ui.focus;
    }
    app->shell->stack_changed = true;
    return true;
}

bool app_push(App *app, const ScreenType *type, const void *argument) {
    Error err;
    if (stack_open(app, type, argument, &err))
        return true;
    ui_toast(&app->ui, UI_BAD, "%s", err.message);
    app->ui.cue = CUE_REFUSE;
    return false;
}

void app_pop(App *app) {
    for (int i = app->screen_count - 1; i >= 0; i--)
        if (!app->screens[i].leaving) {
            app->screens[i].leaving = true;
            return;
        }
}

void app_quit(App *app) {
    for (int i = 0; i < app->screen_count; i++)
        app->screens[i].leaving = true;
}

/* There is one venue at a time, so a screen that is using another cannot stay. */
static void claim_venue(App *app, const void *wanted) {
    for (int i = 0; wanted != venue_asset(&app->venue) && i < app->screen_count - 1; i++)
        app->screens[i].leaving |= app->screens[i].needs_track;
    stack_top(app)->needs_track = true;
}

void app_need_track(App *app, const Track *track) {
    claim_venue(app, track);
    venue_want(&app->venue, app->data->assets, track);
}

void app_need_town(App *app, const TownPlan *plan) {
    claim_venue(app, plan);
    venue_want_town(&app->venue, app->data->assets, plan);
}

void app_preview_track(App *app, const Track *track) {
    for (int i = 0; i < app->screen_count; i++)
        if (app->screens[i].needs_track && !app->screens[i].leaving)
            return;
    venue_want(&app->venue, app->data->assets, track);
}

static void close_those_leaving(App *app) {
    for (int i = app->screen_count - 1; i >= 0; i--)
        if (app->screens[i].leaving) {
            app->shell->stack_changed |= i == app->screen_count - 1;
            remove_screen(app, i);
        }
}

void stack_settle(App *app) {
    Shell *shell = app->shell;
    /* A screen that resumes may open or close another. */
    for (close_those_leaving(app); shell->stack_changed && app->screen_count > 0;
         close_those_leaving(app)) {
        Screen *top = stack_top(app);
        bool resumed = top->covered;
        shell->stack_changed = top->covered = false;
        shell->page_age_s = 0;
        shell->input = (MenuInput){0};
        backdrop_follow_choice(&shell->backdrop, app);
        ui_turn_page(&app->ui, top->focus);
        if (resumed && top->type->resume)
            top->type->resume(app, top->state);
    }
}
