#include "game/view/cameras/rig.h"

#include "common/unused.h"

#define POST_SPACING_M 85.0f
#define POST_HEIGHT_M 4.2f
#define HARDEST_JOLT_MPS 9.0f
#define SHAKE_LAG_S 0.16f
#define WIDEST_SHAKE_RAD (1.1f * DEGREES)

typedef struct {
    Vec3 eye, target, up;
    float vertical_fov_rad;
} Framing;

const char *rig_mode_title(RigMode mode) {
    static const char *const TITLES[RIG_MODE_COUNT] = {"Chase", "Bonnet", "Trackside", "Overhead"};
    return TITLES[mode];
}

/* `on_ground` is the car's pose, moved to the road under its middle. */
typedef Framing Framer(const Camera *chase, const Shot *shot, Pose on_ground);

static Framing frame_chase(const Camera *chase, const Shot *shot, Pose on_ground) {
    Vec3 eye = chase->pose.position;
    Vec3 target = pose_to_world(chase->pose, vec3_scale(VEC3_FORWARD, 20));
    if (shot->looking_back) {
        Vec3 middle = vec3_step(on_ground.position, chase->up, shot->car->size_m.z + 0.3f);
        eye = vec3_step(vec3_step(middle, chase->heading, shot->car->size_m.y / 2 + 4.2f),
                        chase->up, 0.9f);
        eye = camera_keep_clear(shot->course, car_place(shot->car), eye);
        target = vec3_step(middle, chase->heading, -6);
    }
    return (Framing){eye, target, chase->up, chase_fov_rad(chase)};
}

/* It leans half as much as the car, since all of its roll makes people queasy. */
static Framing frame_bonnet(const Camera *chase, const Shot *shot, Pose on_ground) {
    Vec3 size_m = shot->car->size_m;
    float way = shot->looking_back ? 1 : -1;
    /* A loose bonnet would swing up into the picture, so the eye goes in front of it. */
    bool at_the_end =
        shot->looking_back || shot->car->damage.flaps[FLAP_BONNET].state == FLAP_LOOSE;
    Vec3 eye = {0, way * size_m.y * (at_the_end ? 0.42f : 0.17f), size_m.z + 0.22f};
    Vec3 target = {0, way * 40, eye.z - 1.6f};
    Vec3 up = quat_rotate(on_ground.rotation, VEC3_UP);
    return (Framing){pose_to_world(on_ground, eye), pose_to_world(on_ground, target),
                     vec3_lerp(up, chase->up, 0.5f * rampf(0.3f, 0.7f, vec3_dot(up, chase->up))),
                     chase_fov_rad(chase) + 4 * DEGREES};
}

/* Posts stand on the outside of bends, where they see most, and just inside the barrier, where
 * nothing is built. Each zooms to keep the car the same size. */
static Framing frame_trackside(UNUSED const Camera *chase, const Shot *shot, Pose on_ground) {
    const Course *course = shot->course;
    float spacing_m = course->length_m / ceilf(course->length_m / POST_SPACING_M);
    float post_m = (floorf(shot->car->racer.distance_m / spacing_m) + 0.7f) * spacing_m;
    RoutePlace post = {0, course_wrap(course, (int)(post_m / course->spacing_m))};
    int route = shot->car->racer.route;
    post = (RoutePlace){route, route_station_at(course, post, route)};
    const Station *station = &course_route(course, route)->stations[post.station];
    float offset_m = station->curvature > 0 ? -station->barrier_m[RIGHT] : station->barrier_m[LEFT];
    Vec3 eye =
        vec3_step(station_point(station, clampf(offset_m, -16, 16)), station->up, POST_HEIGHT_M);
    eye = camera_keep_clear(course, post, eye);
    Vec3 target = vec3_step(on_ground.position, VEC3_UP, shot->car->size_m.z * 0.8f);
    float fov_rad = 2 * atan2f(shot->car->size_m.y, vec3_distance(eye, target));
    return (Framing){eye, target, VEC3_UP, clampf(fov_rad, 11 * DEGREES, 50 * DEGREES)};
}

static Framing frame_overhead(const Camera *chase, const Shot *shot, Pose on_ground) {
    Vec3 heading = vec3_unit(vec3_on_plane(chase->heading, VEC3_UP));
    Vec3 ground = {on_ground.position.x, on_ground.position.y, chase->target.z};
    Vec3 eye = vec3_step(vec3_step(ground, heading, -16), VEC3_UP, lerpf(34, 46, chase->pace));
    /* Beside a street there may be a tower. */
    if (shot->course->town) {
        Vec3 clear = camera_keep_clear(shot->course, car_place(shot->car), eye);
        eye = (Vec3){clear.x, clear.y, eye.z};
    }
    return (Framing){eye, vec3_step(ground, heading, 5), VEC3_UP, 42 * DEGREES};
}

static float wanted_shake(const Shot *shot) {
    const CarStatus *car = shot->car;
    float speed = rampf(5, 45, vec3_length(car->velocity_mps));
    float ground = car_is_off_road(car, shot->course) ? 0.2f * speed : 0;
    return maxf(rampf(0.6f, HARDEST_JOLT_MPS, car->jolt_mps),
                maxf(ground, car->nitro_burning || car->kart.boost_ticks > 0 ? 0.1f : 0));
}

/* Only the aim shakes, so it can never carry the eye into anything. */
static Vec3 shaken_target(const CameraRig *rig, Framing framing) {
    Vec3 ahead = vec3_unit(vec3_sub(framing.target, framing.eye));
    Vec3 side = vec3_unit(vec3_cross(ahead, framing.up));
    float angle_rad = rig->shake * WIDEST_SHAKE_RAD, t = rig->clock_s;
    ahead = vec3_step(ahead, side, angle_rad * sinf(47 * t) * cosf(19 * t));
    ahead = vec3_step(ahead, framing.up, angle_rad * sinf(61 * t + 1));
    return vec3_step(framing.eye, ahead, 20);
}

const Camera *rig_shoot(CameraRig *rig, const Shot *shot) {
    static Framer *const FRAMERS[RIG_MODE_COUNT] = {frame_chase, frame_bonnet, frame_trackside,
                                                    frame_overhead};
    const CarStatus *car = shot->car;
    camera_follow(&rig->chase, car, shot->course, shot->blend, shot->seconds, shot->aspect);
    Pose on_ground = pose_lerp(car->previous, car->pose, shot->blend);
    on_ground.position = pose_to_world(on_ground, car->ground_offset);
    Framing framing = FRAMERS[shot->mode](&rig->chase, shot, on_ground);

    bool shakes = !shot->steady && shot->mode <= RIG_BONNET;
    rig->clock_s += shot->seconds;
    rig->shake = lerpf(rig->shake, 0, catch_up(shot->seconds, SHAKE_LAG_S));
    rig->shake = shakes ? maxf(rig->shake, wanted_shake(shot)) : 0;
    camera_aim(&rig->camera, framing.eye, shaken_target(rig, framing), framing.up,
               framing.vertical_fov_rad, shot->aspect);
    return &rig->camera;
}
