/* Gives an imported track the run-off that its file says nothing of, and makes it all fit. */
#pragma once

#include "game/sim/course/track.h"

void track_lay_sides(Track *track);
