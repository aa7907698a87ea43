#include "game/app/workshop.h"

#include <string.h>

#include "common/clock.h"
#include "common/text.h"

#define LOOK_EVERY_S 0.05
#define NOTICE_S 1.5
#define PLAYERS_PROBLEMS_S 8.0

static void list_problems(Workshop *workshop, const Library *library, bool print_new) {
    for (size_t i = 0; i < MAX_PROBLEMS_SHOWN; i++) {
        const char *problem = library_problem(library, i);
        char *kept = workshop->problems[i].message;
        if (problem && print_new && !text_equal(problem, kept))
            fprintf(stderr, PROGRAM ": keeping the last good version: %s\n", problem);
        text_store(kept, sizeof(Error), problem ?: "");
        workshop->problem_list[i] = problem ? kept : NULL;
    }
}

void workshop_open(Workshop *workshop, const Game *game) {
    list_problems(workshop, game->library, false);
    workshop->problems_until_s =
        game->options->developer ? INFINITY : clock_seconds() + PLAYERS_PROBLEMS_S;
}

static bool shaders_compile(void *view, const Assets *assets, Error *err) {
    return view_load_shaders(view, assets, err);
}

bool workshop_poll(Workshop *workshop, Game *game, View *view) {
    double start_s = clock_seconds();
    if (!game->options->developer || start_s < workshop->next_look_s)
        return false;
    workshop->next_look_s = start_s + LOOK_EVERY_S;
    AUTO(stage_free) Stage retired = {0};
    bool reloaded = game_reload(game, &(AssetJudge){shaders_compile, view}, &retired);
    list_problems(workshop, game->library, true);
    if (!reloaded)
        return false;
    view_set_scene(view, landscape_new(game->stage.assets, game->stage.course));
    AUTO_FREE char *notice = text_format("reloaded in %.0f ms", (clock_seconds() - start_s) * 1000);
    workshop_tell(workshop, notice);
    return true;
}

void workshop_tell(Workshop *workshop, const char *notice) {
    error_format(&workshop->notice, "%s", notice);
    fprintf(stderr, PROGRAM ": %s\n", workshop->notice.message);
    workshop->notice_until_s = clock_seconds() + NOTICE_S + 0.03 * (double)strlen(notice);
}

void workshop_show(const Workshop *workshop, Canvas *canvas) {
    static const char *const NO_PROBLEMS[] = {NULL};
    double now_s = clock_seconds();
    messages_draw(canvas, now_s < workshop->problems_until_s ? workshop->problem_list : NO_PROBLEMS,
                  now_s < workshop->notice_until_s ? workshop->notice.message : NULL);
}
