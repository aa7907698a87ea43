/* Plays the missions, one at a time, for the player who has the career. A mission that has been
 * passed is a flag of the same name in that career. */
#pragma once

#include "game/sim/city/career/save.h"
#include "game/sim/city/status.h"
#include "game/sim/city/story/mission.h"

typedef struct Story Story;

/* Before the world is sealed. */
Story *story_new(City *city);
void story_free(Story **handle);
/* Runs alone, after the career and the police. */
void story_system(void *game);

/* Fills in `status->story`, and adds the mission's pin. */
void story_fill_status(const City *city, CityStatus *status);

/* The stage that is being played, or NULL. */
const Stage *story_stage(const City *city);
/* The car that the stage wants the player to drive, or {0}. */
Entity story_car(const City *city);
/* A mission has failed, and the use key would try it again. */
bool story_offers_retry(const City *city);

/* For a new game: counts every mission before that one as passed, and gives their rewards. */
void story_skip_to(City *city, const Mission *mission);

/* A mission goes on from the same task of the same stage, with its cast where they were. */
extern const SaveSection STORY_SAVE;
