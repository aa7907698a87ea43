/* People's names over their cars. */
#pragma once

#include "game/view/cameras/camera.h"
#include "game/view/ui/canvas.h"

/* Over a point in the world, if that is in front and near. `lines_up` stacks several. */
void name_tag_draw(Canvas *canvas, const Camera *camera, Vec3 at, const char *name, int lines_up);
/* A name, or NULL, for each of the snapshot's cars. */
void name_tags_draw(Canvas *canvas, const Snapshot *snapshot, const Camera *camera, float blend,
                    const char *const *names);
