#include "game/view/geometry/scenery.h"

/* Groves keep this far from what the track places by hand. */
#define ELBOW_ROOM_M 15.0f

static void place(const Terrain *terrain, const Placement *placement, Random *random,
                  Scenery *scenery) {
    for (int copy = 0; copy < placement->count; copy++) {
        Pose pose = course_place(terrain->course, placement, copy, random);
        GroundSpot spot = terrain_spot(terrain, pose.position);
        bool off_the_road = spot.clearance_m > 0;
        if (off_the_road)
            pose.position.z = spot.position.z + placement->up_m;
        *GROWING_PUSH(*scenery) =
            (Fixture){placement->what.target, pose, random_in(random, placement->scale),
                      off_the_road ? spot.normal : (Vec3){0}};
    }
}

static bool is_free(const Terrain *terrain, const Grove *grove, GroundSpot spot,
                    const Scenery *scenery, size_t placed_count) {
    const Land *land = &terrain->course->track->land;
    if (spot.clearance_m < grove->distance_m.min ||
        (land->sea_from_m > 0 && spot.position.z < land->water_level_m + 1.8f))
        return false;
    for (size_t i = 0; i < placed_count; i++)
        if (vec3_distance(scenery->items[i].pose.position, spot.position) < ELBOW_ROOM_M)
            return false;
    return true;
}

static void grow_clump(const Terrain *terrain, const Grove *grove, Random *random, Scenery *scenery,
                       size_t placed_count) {
    const Station *station = course_station(terrain->course, (int)(random_next(random) >> 1));
    int side = (int)(random_next(random) & 1);
    /* Squared, so that most are near the road, where they give the sense of speed. */
    float far = random_unit(random);
    float offset_m =
        station->barrier_m[side] + lerpf(grove->distance_m.min, grove->distance_m.max, far * far);
    Vec3 center = station_point(station, side == LEFT ? offset_m : -offset_m);
    for (int i = 0; i < grove->per_clump; i++) {
        GroundSpot spot =
            terrain_spot(terrain, vec3_step(center, random_in_cone(random, PI), grove->spread_m));
        Quat turn = quat_around(VEC3_UP, random_between(random, 0, 2 * PI));
        float scale = random_in(random, grove->scale);
        if (is_free(terrain, grove, spot, scenery, placed_count))
            *GROWING_PUSH(*scenery) =
                (Fixture){grove->model.target, {spot.position, turn}, scale, spot.normal};
    }
}

void scenery_place(const Terrain *terrain, Scenery *scenery) {
    const Track *track = terrain->course->track;
    for (int i = 0; i < track->scenery.count; i++)
        place(terrain, &track->scenery.items[i], &(Random){(uint64_t)i}, scenery);
    size_t placed_count = scenery->count;
    for (int i = 0; i < track->groves.count; i++) {
        Random random = {(uint64_t)track->land.seed << 8 | (unsigned)i};
        for (int clump = 0; clump < track->groves.items[i].clumps; clump++)
            grow_clump(terrain, &track->groves.items[i], &random, scenery, placed_count);
    }
}
