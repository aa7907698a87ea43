/* What the HUD and the menus are told of the story. */
#pragma once

#include "game/sim/city/events.h"

typedef enum {
    STORY_OVER,      /* or not told in this city */
    STORY_WAITING,   /* for the next call */
    STORY_PLAYING,   /* REQUEST_ABANDON_MISSION sets it aside */
    STORY_FAILED,    /* for a while, KEY_SKIP tries again; then it is set aside */
    STORY_SET_ASIDE, /* until REQUEST_START_MISSION, or the player stops at its pin */
} StoryPhase;

typedef struct {
    StoryPhase phase;
    char title[NAME_BYTES];
    char objective[EVENT_TEXT_BYTES]; /* or why it failed */
    bool timed;
    float seconds_left;
    /* Of a car that must come to no harm: from 1 down to 0, when the mission fails. */
    bool fragile;
    float condition;
    /* The mission that has just been passed, or "". */
    char passed[NAME_BYTES], reward_car[NAME_BYTES];
    int reward_money;
} StoryStatus;
