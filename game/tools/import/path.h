/* From a file's centre line to the middle of the road, in even steps and with its bridges. */
#pragma once

#include "game/tools/import/centre_line.h"

#define PATH_STEP_M 2.0f

/* Refuses a line that is no circuit: open, doubling back, too short or too long. */
bool path_trace(const CentreLine *line, CentreLine *path, Error *err);

/* Wherever the path crosses itself with too little headroom, lifts one of the two roads. */
bool path_raise_bridges(CentreLine *path, Buffer *notes, Error *err);
