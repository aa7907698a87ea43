#include "game/view/effects/trails.h"

#include <stdlib.h>

#define SHORTEST_PIECE_M 0.6f
/* Any further, and the source has jumped. */
#define LONGEST_PIECE_M 9.0f
/* Over the road's markings. */
#define LIFT_M 0.035f

void trails_lay(Trails *trails, TrailEnd *end, const TrailCue *cue, Pose pose, float strength) {
    Color color = cue->color;
    color.a *= minf(strength, 1);
    ScreenColor shown = color_to_screen(color);
    TrailEnd next = {true,
                     {pose_to_world(pose, (Vec3){cue->width_m / 2, 0, LIFT_M}), shown},
                     {pose_to_world(pose, (Vec3){-cue->width_m / 2, 0, LIFT_M}), shown}};
    float length_m = vec3_distance(end->left.position, next.left.position);
    if (!end->started || length_m > LONGEST_PIECE_M) {
        next.left.color.a = next.right.color.a = 0;
        *end = next;
        return;
    }
    if (length_m < SHORTEST_PIECE_M)
        return;
    if (!trails->pieces)
        trails->pieces = memory_zeroed(MAX_TRAIL_PIECES, sizeof(TrailPiece));
    trails->pieces[trails->laid++ % MAX_TRAIL_PIECES] =
        (TrailPiece){{{end->left, end->right, next.right, next.left}},
                     trails->now_s + cue->life_s,
                     cue->life_s / 3};
    *end = next;
}

void trails_show(const Trails *trails, const Camera *camera, float reach_m, Quads *quads) {
    for (size_t i = 0; i < trails->laid && i < MAX_TRAIL_PIECES; i++) {
        const TrailPiece *piece = &trails->pieces[i];
        Vec3 place = piece->quad.corners[0].position;
        float opacity = rampf(0, piece->fade_s, piece->ends_s - trails->now_s) *
                        rampf(reach_m, 0.7f * reach_m, vec3_distance(place, camera->pose.position));
        if (opacity <= 0 || !camera_sees(camera, place, LONGEST_PIECE_M))
            continue;
        Quad *quad = GROWING_PUSH(*quads);
        *quad = piece->quad;
        for (QuadCorner *corner = quad->corners; corner != quad->corners + 4; corner++)
            corner->color.a = (uint8_t)((float)corner->color.a * opacity);
    }
}

void trails_free(Trails *trails) {
    free(trails->pieces);
    *trails = (Trails){0};
}
