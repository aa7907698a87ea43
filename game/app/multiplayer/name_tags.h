/* People's names over their cars. */
#pragma once

#include "game/view/cameras/camera.h"
#include "game/view/ui/canvas.h"

/* A name, or NULL, for each of the snapshot's cars. */
void name_tags_draw(Canvas *canvas, const Snapshot *snapshot, const Camera *camera, float blend,
                    const char *const *names);
