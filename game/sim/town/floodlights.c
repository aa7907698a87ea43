#include "game/sim/town/floodlights.h"

#include "game/sim/town/site_mesh.h"

#define STEP_M 60.0f
#define RUN_OFF_M 7.0f
#define MAST_RADIUS_M 0.3f
#define MAST_HEIGHT_M 20.0f

int floodlight_count(const TownRoad *road) {
    bool is_raceway = road->road_class->lines == LINES_RACEWAY && road->road_class->median_m <= 0;
    return is_raceway ? (int)maxf(road->length_m / STEP_M - 0.5f, 0) : 0;
}

/* On the outside of its bends, far enough off for the run-off to be clear. */
Pose floodlight_pose(const Town *town, const TownRoad *road, int index) {
    float along_m = (float)(index + 1) * STEP_M;
    Frame here = road_frame(road, along_m);
    Vec3 ahead = road_frame(road, along_m + 0.3f * STEP_M).at;
    bool bends_left = pose_to_local(frame_pose(here), ahead).x > 1;
    float aside_m = road_half_width_m(road->road_class) + RUN_OFF_M;
    Vec3 foot = frame_beside(here, bends_left ? -aside_m : aside_m);
    foot.z = town_land_z(town, foot);
    return frame_pose(frame_facing(foot, vec3_sub(here.at, foot)));
}

void site_raise_floodlights(Site *site) {
    const Town *town = site->town;
    for (const TownRoad *road = town->roads; road < town->roads + town->road_count; road++) {
        for (int i = 0; i < floodlight_count(road); i++) {
            Pose foot = floodlight_pose(town, road, i);
            Frame top = frame_facing(raised(foot.position, MAST_HEIGHT_M),
                                     quat_rotate(foot.rotation, VEC3_FORWARD));
            site_add_box(site, (Plot){top, MAST_RADIUS_M, MAST_RADIUS_M}, foot.position.z - 1,
                         site_concrete(site, SURFACE_HIDDEN));
        }
    }
}
