#include "game/view/town/route_signs.h"

#define ARROW_STEP_M 22.0f
#define BOARD_STEP_M 5.0f
#define CORNER_RADIUS_M 45.0f
/* Between the legs of these models. */
#define GATE_SPAN_M 20.0f
#define GANTRY_SPAN_M 23.4f
#define START_LINE_M 12.0f
#define START_LIGHT_STEP_M 1.5f

typedef struct {
    const Assets *assets;
    const Course *course;
    Scenery *scenery;
} Signing;

static void add_sign(const Signing *signing, const char *name, Pose pose, float stretch,
                     int start_light) {
    static const Color TEAL = {0.03f, 0.6f, 0.5f, 1};
    const Model *model = assets_find(signing->assets, &MODEL_KIND, name);
    if (model)
        *GROWING_PUSH(*signing->scenery) = (Fixture){model,
                                                     pose,
                                                     {stretch, 1, 1},
                                                     .paint = TEAL,
                                                     .reach = 1,
                                                     .start_light = start_light,
                                                     .footing = FOOTING_AIR};
}

static Pose facing_drivers(const Station *station) {
    return (Pose){station->center, quat_facing(vec3_scale(station->forward, -1), VEC3_UP)};
}

static float span_m(const Station *station) {
    return 2 * (station->half_width_m + 1.2f);
}

static void mark_start(const Signing *signing) {
    const Station *start = signing->course->stations;
    Pose pose = facing_drivers(start);
    add_sign(signing, "gantry", pose, span_m(start) / GANTRY_SPAN_M, 0);
    add_sign(signing, "town_start_line",
             (Pose){start->center, quat_facing(start->forward, start->up)},
             2 * start->half_width_m / START_LINE_M, 0);
    for (int light = 1; light <= START_LIGHTS; light++) {
        float right_m = START_LIGHT_STEP_M * ((float)light - 0.5f * (START_LIGHTS + 1));
        add_sign(signing, "start_light",
                 (Pose){pose_to_world(pose, (Vec3){right_m, 0, 0}), pose.rotation}, 1, light);
    }
}

static void mark_gates(const Signing *signing) {
    const Course *course = signing->course;
    for (int gate = 1; gate < course->track->gates; gate++) {
        const Station *station = course_station(course, course_gate_station(course, gate));
        if (!isfinite(station->headroom_m))
            add_sign(signing, "town_route_gate", facing_drivers(station),
                     span_m(station) / GATE_SPAN_M, 0);
    }
}

static void mark_road(const Signing *signing) {
    const Course *course = signing->course;
    for (int i = 1; (float)i * ARROW_STEP_M < course->length_m - ARROW_STEP_M / 2; i++) {
        Station station = course_at(course, (float)i * ARROW_STEP_M);
        add_sign(signing, "town_route_arrow",
                 (Pose){station.center, quat_facing(station.forward, station.up)}, 1, 0);
    }
}

static void mark_corners(const Signing *signing) {
    Vec3 last = {INFINITY};
    for (int i = 0; i < signing->course->count; i++) {
        const Station *station = &signing->course->stations[i];
        float inwards = signf(station->curvature);
        Vec3 at = station_barrier(station, inwards > 0 ? RIGHT : LEFT);
        if (fabsf(station->curvature) < 1 / CORNER_RADIUS_M ||
            vec3_distance(at, last) < BOARD_STEP_M)
            continue;
        last = at;
        /* Turned a little towards those who are coming, and mirrored to point left. */
        Vec3 facing = vec3_step(vec3_scale(station->left, inwards), station->forward, -0.6f);
        add_sign(signing, "town_route_board", (Pose){at, quat_facing(facing, VEC3_UP)}, -inwards,
                 0);
    }
}

void route_signs_place(const Assets *assets, const Course *course, Scenery *scenery) {
    Signing signing = {assets, course, scenery};
    mark_start(&signing);
    mark_gates(&signing);
    mark_road(&signing);
    mark_corners(&signing);
}
