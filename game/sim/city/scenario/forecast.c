#include "game/sim/city/scenario/forecast.h"

static const Lane *turn_shown(const Town *town, const Sighting *seen) {
    if (seen->kind != SEEN_TRAFFIC)
        return NULL;
    int number = seen->intent.crossing != NO_LANE ? seen->intent.crossing : seen->intent.wanted;
    bool turns = number != NO_LANE && town->lanes[number].turn != TURN_STRAIGHT;
    return turns ? &town->lanes[number] : NULL;
}

/* Negative before the lane begins. */
static float progress_m(const Lane *turn, const Sighting *seen) {
    if (seen->intent.crossing == NO_LANE)
        return -level_distance_m(turn->points[0], seen->center);
    return lane_follow(turn, turn->length_m / 2, seen->center);
}

void forecast_make(const Town *town, const Sighting *seen, Forecast *out) {
    const Lane *turn = turn_shown(town, seen);
    float along_m = turn ? progress_m(turn, seen) : 0;
    out->seen = seen;
    for (int step = 0; step <= FORECAST_STEPS; step++) {
        float time_s = (float)step * FORECAST_STEP_S;
        float then_m = along_m + vec3_dot(seen->velocity_mps, seen->nose) * time_s;
        Outlook *outlook = &out->steps[step];
        *outlook = (Outlook){vec3_step(seen->center, seen->velocity_mps, time_s), seen->nose};
        if (!turn || then_m <= maxf(along_m, 0))
            continue;
        /* From where it is, which need not be the middle of the lane. */
        Vec3 astray = along_m > 0 ? level_between(lane_pose(turn, along_m).position, seen->center)
                                  : (Vec3){0};
        Pose pose = lane_pose(turn, then_m);
        Vec3 at = vec3_step(vec3_add(pose.position, astray), pose_heading(pose),
                            maxf(then_m - turn->length_m, 0));
        *outlook = (Outlook){{at.x, at.y, outlook->center.z}, pose_heading(pose)};
    }
}
