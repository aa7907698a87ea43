#include "game/view/scene/goal_marker.h"

/* A far beam is drawn nearer, in the same direction, where the fog cannot swallow it. */
#define FARTHEST_M 170.0f
#define WIDEST_RING_M 9.0f

int goal_marker_place(GoalMarker *marker, const Assets *assets, const Goal *goal, Vec3 eye) {
    static const char *const MODELS[GOAL_PARTS] = {"goal_beam", "goal_ring"};
    float away_m = vec3_distance(eye, goal->at), shrink = minf(1, FARTHEST_M / maxf(away_m, 1));
    float width_m = 0.5f + 0.008f * minf(away_m, FARTHEST_M);
    float ring_m = minf(goal->radius_m, WIDEST_RING_M);
    const Vec3 scales[GOAL_PARTS] = {{width_m, width_m, maxf(shrink, 0.5f)}, {ring_m, ring_m, 1}};
    /* Close to, the beam would hide what it marks. */
    const float opacities[GOAL_PARTS] = {0.55f * rampf(12, 30, away_m),
                                         0.7f * rampf(FARTHEST_M, 100, away_m)};
    int count = 0;
    for (int part = 0; part < GOAL_PARTS && goal->set; part++) {
        const Model *model = assets_find(assets, &MODEL_KIND, MODELS[part]);
        if (!model)
            continue;
        marker->drawables[count] =
            (Drawable){model, POSE_IDENTITY, POSE_IDENTITY, .scale = scales[part]};
        marker->figures[count] = (Figure){{&marker->drawables[count], 1}};
        marker->ghosts[count] = (Ghost){&marker->figures[count],
                                        {vec3_lerp(eye, goal->at, shrink), QUAT_IDENTITY},
                                        opacities[part]};
        count++;
    }
    return count;
}
