/* A circuit from above, with north at the top. */
#pragma once

#include "game/sim/snapshot.h"
#include "game/view/ui/canvas.h"

/* Where a course lies on the canvas. */
typedef struct {
    Vec2 origin;
    float units_per_m;
} Minimap;

/* As large as fits, at the bottom left of the box. */
Minimap minimap_draw(Canvas *canvas, Box box, const Course *course);
/* The car that is followed is an arrow, and the others are dots. */
void minimap_mark_cars(Canvas *canvas, const Minimap *map, const Snapshot *snapshot, int followed);
/* A hollow diamond. */
void minimap_mark_ghost(Canvas *canvas, const Minimap *map, Vec3 position);
