/* What is set flat on a building: windows and lettering. */
#pragma once

#include "game/view/geometry/mesh.h"

/* Level 0 has frames and shutters, level 1 only panes, and the others bands. */
void windows_build(const Shape *shape, int level, Mesh *mesh);

/* Capitals a metre high, centred on the origin and seen only from the front. */
void lettering_build(const Shape *shape, Mesh *mesh);
