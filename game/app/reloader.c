#include "game/app/reloader.h"

#include <string.h>

#include "common/clock.h"
#include "common/text.h"
#include "game/app/shell/app.h"

#define LOOK_EVERY_S 0.05
#define NOTICE_S 1.5
#define PLAYERS_PROBLEMS_S 8.0

static void list_problems(Reloader *reloader, const Library *library, bool print_new) {
    for (size_t i = 0; i < MAX_PROBLEMS_SHOWN; i++) {
        const char *problem = library_problem(library, i);
        char *kept = reloader->problems[i].message;
        if (problem && print_new && !text_equal(problem, kept))
            fprintf(stderr, PROGRAM ": keeping the last good version: %s\n", problem);
        text_store(kept, sizeof(Error), problem ?: "");
        reloader->problem_list[i] = problem ? kept : NULL;
    }
}

void reloader_open(App *app) {
    Reloader *reloader = &app->reloader;
    list_problems(reloader, app->data->library, false);
    if (app->options->developer)
        reloader->problems_until_s = INFINITY;
    else if (app->options->race_at_once)
        reloader->problems_until_s = clock_seconds() + PLAYERS_PROBLEMS_S;
    else
        for (const char **problem = reloader->problem_list; *problem; problem++)
            ui_toast(&app->ui, UI_BAD, "Left out %s", *problem);
}

typedef struct {
    const App *app;
    const Tenant *tenant;
} Audition;

static const Asset *same_venue(const App *app, const Assets *assets, Error *err) {
    const Asset *venue = venue_asset(&app->venue);
    return assets_require(assets, venue->kind, venue->name, err);
}

/* Shaders come last, since those that compile are put to use. */
static bool can_run_on(void *context, const Assets *assets, Error *err) {
    const Audition *audition = context;
    return audition->tenant->accepts(audition->tenant->context, assets, err) &&
           same_venue(audition->app, assets, err) &&
           view_load_shaders(audition->app->view, assets, err);
}

bool reloader_poll(App *app, const Tenant *tenant) {
    Reloader *reloader = &app->reloader;
    double start_s = clock_seconds();
    if (!app->options->developer || start_s < reloader->next_look_s)
        return false;
    reloader->next_look_s = start_s + LOOK_EVERY_S;
    Audition audition = {app, tenant};
    Assets *assets = library_reload(app->data->library, &(AssetJudge){can_run_on, &audition});
    list_problems(reloader, app->data->library, true);
    if (!assets)
        return false;
    Error none;
    AUTO(assets_free) Assets *old_assets = app->data->assets;
    AUTO(venue_free) Venue old_venue = {0};
    app->data->assets = assets;
    venue_rebuild(&app->venue, app->view, assets, same_venue(app, assets, &none), &old_venue);
    tenant->move(tenant->context);
    AUTO_FREE char *notice = text_format("reloaded in %.0f ms", (clock_seconds() - start_s) * 1000);
    reloader_tell(reloader, notice);
    return true;
}

void reloader_tell(Reloader *reloader, const char *notice) {
    error_format(&reloader->notice, "%s", notice);
    fprintf(stderr, PROGRAM ": %s\n", reloader->notice.message);
    reloader->notice_until_s = clock_seconds() + NOTICE_S + 0.03 * (double)strlen(notice);
}

void reloader_show(const Reloader *reloader, Canvas *canvas) {
    static const char *const NO_PROBLEMS[] = {NULL};
    double now_s = clock_seconds();
    messages_draw(canvas, now_s < reloader->problems_until_s ? reloader->problem_list : NO_PROBLEMS,
                  now_s < reloader->notice_until_s ? reloader->notice.message : NULL);
}
