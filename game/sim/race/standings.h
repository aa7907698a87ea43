/* The running order of a race, and the gaps in it. */
#pragma once

#include "game/sim/course/course.h"
#include "game/sim/race/setup.h"

/* When each car passed marks along the way. */
typedef struct Timesheet Timesheet;

Timesheet *timesheet_new(const RaceSetup *setup, const Course *course);
void timesheet_free(Timesheet **sheet);

void standings_system(void *game);
