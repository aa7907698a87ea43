/* Keeps an eye out of a static world's walls, floors and ceilings. */
#pragma once

#include "game/engine/physics/physics.h"

/* The point, moved to CAMERA_CLEARANCE_M from all that is around it, where there is room. */
Vec3 eye_clear_of_walls(const Physics *walls, Vec3 eye);
/* The share of the way from `pivot`, which is clear, that an eye can go and still be. */
float eye_free_share(const Physics *walls, Vec3 pivot, Vec3 eye);
/* Whether no wall stands between the two. */
bool eye_can_see(const Physics *walls, Vec3 eye, Vec3 point);
