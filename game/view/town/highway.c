#include "game/view/town/highway.h"

#define LAMP_STEP_M 42.0f
#define SIGNS_FROM_END_M 90.0f
/* A road that keeps this high above water for this long each way is hung from pylons. */
#define PYLON_HEIGHT_M 15.0f
#define STAYS_REACH_M 75.0f
#define FLOODLIGHT_STEP_M 60.0f
#define RUN_OFF_M 7.0f

static Pose pose_along(const TownRoad *road, float along_m) {
    int index = (int)clampf(along_m / road->step_m, 0, (float)road->point_count - 2);
    const Vec3 *point = &road->points[index];
    return (Pose){point[0], quat_facing(vec3_sub(point[1], point[0]), VEC3_UP)};
}

static void add(Structures *furniture, const Assets *assets, const char *model, Pose pose) {
    *GROWING_PUSH(*furniture) =
        (Structure){assets_find(assets, &MODEL_KIND, model), pose, VEC3_ONE};
}

static bool soars_at(const Town *town, const TownRoad *road, float along_m) {
    for (int side = -1; side <= 1; side++) {
        Vec3 deck = pose_along(road, along_m + (float)side * STAYS_REACH_M).position;
        if (deck.z < town->water_z + PYLON_HEIGHT_M || town_land_z(town, deck) > town->water_z)
            return false;
    }
    return true;
}

static void furnish_road(const Assets *assets, const Town *town, const TownRoad *road,
                         Structures *furniture) {
    float start_m = road->mouth_m[0], end_m = road->length_m - road->mouth_m[1];
    int lamps = (int)((end_m - start_m) / LAMP_STEP_M);
    for (int i = 0; i < lamps; i++)
        add(furniture, assets, "town_highway_lamp",
            pose_along(road, lerpf(start_m, end_m, ((float)i + 0.5f) / (float)lamps)));
    for (int side = -1; side <= 1 && end_m - start_m > 3 * SIGNS_FROM_END_M; side += 2) {
        float middle_m = (start_m + end_m) / 2, pylon_m = middle_m + (float)side * STAYS_REACH_M;
        add(furniture, assets, "town_highway_sign",
            pose_along(road, side < 0 ? start_m + SIGNS_FROM_END_M : end_m - SIGNS_FROM_END_M));
        if (soars_at(town, road, pylon_m))
            add(furniture, assets, "town_bridge_pylon", pose_along(road, pylon_m));
    }
}

/* On the outside of its bends, far enough off for the run-off to be clear. */
static void floodlight(const Assets *assets, const Town *town, const TownRoad *road,
                       Structures *furniture) {
    for (int i = 1; (float)i < road->length_m / FLOODLIGHT_STEP_M - 0.5f; i++) {
        Pose here = pose_along(road, (float)i * FLOODLIGHT_STEP_M);
        Vec3 ahead = pose_along(road, ((float)i + 0.3f) * FLOODLIGHT_STEP_M).position;
        Vec3 outwards =
            quat_rotate(here.rotation, (Vec3){pose_to_local(here, ahead).x > 1 ? -1 : 1, 0, 0});
        Vec3 foot =
            vec3_step(here.position, outwards, road_half_width_m(road->road_class) + RUN_OFF_M);
        foot.z = town_land_z(town, foot);
        add(furniture, assets, "floodlight",
            (Pose){foot, quat_facing(vec3_scale(outwards, -1), VEC3_UP)});
    }
}

void highway_furnish(const Assets *assets, const Town *town, Structures *furniture) {
    for (int i = 0; i < town->road_count; i++)
        if (town->roads[i].road_class->median_m > 0)
            furnish_road(assets, town, &town->roads[i], furniture);
        else if (town->roads[i].road_class->lines == LINES_RACEWAY)
            floodlight(assets, town, &town->roads[i], furniture);
}
