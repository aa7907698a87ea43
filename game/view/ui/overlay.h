/* For developers: what each system costs, and what is wrong with which file. */
#pragma once

#include "game/engine/ecs/systems.h"
#include "game/view/budget.h"
#include "game/view/ui/canvas.h"

typedef struct {
    const System *systems;
    const float *system_us; /* a tick, for each of them */
    const Budget *budget;
    int entities, particles, lights, triangles, calls, threads;
} OverlayInfo;

void overlay_draw(Canvas *canvas, const OverlayInfo *info);

/* `problems` ends with NULL. The notice is one line of good news, or NULL. */
void messages_draw(Canvas *canvas, const char *const *problems, const char *notice);
