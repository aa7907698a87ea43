/* Flat outlines, as data files give them. */
#pragma once

#include "common/error.h"
#include "game/engine/vec.h"

/* Positive if the outline runs anticlockwise, with y up. */
float outline_area(const Vec2 *corners, int count);

/* Either way round will do. */
bool outline_check_convex(const Vec2 *corners, int count, Error *err);
