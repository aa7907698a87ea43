/* What the story's own files share. */
#pragma once

#include "game/sim/city/scripts/run.h"
#include "game/sim/city/story/story.h"

enum { MAX_STAGE_TICKS = 24 * 3600 * TICKS_PER_SECOND };

struct Story {
    StoryPhase phase;
    const Mission *mission; /* NULL until the next one has been looked for */
    int phase_ticks;
    bool left_the_pin; /* since it was set aside */
    char reason[EVENT_TEXT_BYTES];
    const Mission *passed; /* while that is news */
    int passed_tick;

    Run run;
    int stage, checkpoint, stage_ticks;
    bool retry;
    bool contest_begun, contest_won; /* the stage's race, delivery or chase */
};

/* Makes the story's mission the one being played, with nobody on yet. */
void story_open_mission(City *city);

/* stage.c */
void stage_begin(City *city, int index, int task);
/* Once a tick. With RUN_FAILED, the story's `reason` says why. */
RunState stage_step(City *city);
/* Calls off its race, delivery or chase, and takes its goal away. */
void stage_end(City *city);
void stage_fill_status(const City *city, StoryStatus *status);
