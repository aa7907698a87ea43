/* People's names over their cars. */
#pragma once

#include "game/engine/physics/physics.h"
#include "game/view/cameras/camera.h"
#include "game/view/ui/canvas.h"

typedef struct {
    const Camera *camera;
    const Physics *walls; /* that hide a name; NULL for none */
} Onlooker;

/* Over a point in the world, if that is in sight and near. `lines_up` stacks several. */
void name_tag_draw(Canvas *canvas, Onlooker onlooker, Vec3 at, const char *name, int lines_up);
/* A name, or NULL, for each of the snapshot's cars. */
void name_tags_draw(Canvas *canvas, const Snapshot *snapshot, Onlooker onlooker, float blend,
                    const char *const *names);
