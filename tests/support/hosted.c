#include "tests/support/hosted.h"

#include <stdio.h>
#include <stdlib.h>

void hosted_open(Hosted *hosted, const Assets *assets, GameSettings settings, int people) {
    enum { SEED = 7 };
    Error err;
    Choice choice = {0};
    Entrant entrants[MAX_SEATS];
    *hosted = (Hosted){mode_named(settings.mode)};
    mode_check_choice(hosted->mode, assets, &choice, &err);
    for (int i = 0; i < people; i++)
        entrants[i] = (Entrant){"Person", &choice};
    AUTO_JSON json_t *setup = hosted->mode->arrange(assets, &settings, SEED, entrants, people);
    hosted->game = hosted->mode->prepare(assets, setup, &err);
    if (!hosted->game || !lineup_from_json(setup, assets, &hosted->lineup, &err)) {
        fprintf(stderr, "%s\n", err.message);
        abort();
    }
    for (int i = 0; i < people; i++)
        hosted->seats[i] = entrants[i].seat;
    hosted->course = course_new(hosted->lineup.setup.track);
    hosted->match = match_new(hosted->mode, hosted->game);
    match_start(hosted->match);
}

void hosted_close(Hosted *hosted) {
    match_free(&hosted->match);
    course_free(&hosted->course);
}
