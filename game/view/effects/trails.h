/* Marks that are left along the ground, such as a sliding tyre's. */
#pragma once

#include "game/engine/defs/effect.h"
#include "game/view/cameras/camera.h"
#include "game/view/effects/quad.h"

enum { MAX_TRAIL_PIECES = 4096 };

typedef struct {
    Quad quad;
    float ends_s, fade_s;
} TrailPiece;

/* When it is full, the oldest pieces go. */
typedef struct {
    TrailPiece *pieces;
    size_t laid;
    float now_s;
} Trails;

/* Where one source's trail has got to. */
typedef struct {
    bool started;
    QuadCorner left, right;
} TrailEnd;

/* Carries the trail on to `pose`, which lies on the ground and faces the way that it moves. */
void trails_lay(Trails *trails, TrailEnd *end, const TrailCue *cue, Pose pose, float strength);
void trails_show(const Trails *trails, const Camera *camera, float reach_m, Quads *quads);
void trails_free(Trails *trails);
