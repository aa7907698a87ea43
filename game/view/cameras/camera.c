#include "game/view/cameras/camera.h"

#define HEADING_LAG_S 0.14f
#define HEIGHT_LAG_S 0.08f
#define PACE_LAG_S 0.5f
#define LIFT_LAG_S 0.25f
#define FULL_PACE_MPS 65.0f
#define FULL_KART_PACE_MPS 30.0f
#define ROLL_LAG_S 0.12f
#define NITRO_PACE 0.35f
#define NEAR_M 0.5f
#define FAR_M 6000.0f
#define LOWEST_EYE_M 1.5f
#define NARROWEST_ASPECT (4.0f / 3)
#define WIDEST_ASPECT (23.0f / 9)
/* The eye starts to duck this far from a bridge, and comes down at this slope. */
#define DUCK_FROM_M 30.0f
#define DUCK_SLOPE 0.2f

void camera_aim(Camera *camera, Vec3 eye, Vec3 target, Vec3 up, float vertical_fov_rad,
                float aspect) {
    Vec3 ahead = vec3_unit(vec3_sub(target, eye));
    up = vec3_unit(vec3_on_plane(up, ahead));
    float stretch = clampf(aspect, NARROWEST_ASPECT, WIDEST_ASPECT) / aspect;
    camera->pose = (Pose){eye, quat_facing(ahead, up)};
    camera->vertical_fov_rad =
        2 * atan2f(sinf(vertical_fov_rad / 2) * stretch, cosf(vertical_fov_rad / 2));
    mat4 view, projection;
    glm_look((vec3){eye.x, eye.y, eye.z}, (vec3){ahead.x, ahead.y, ahead.z},
             (vec3){up.x, up.y, up.z}, view);
    glm_perspective(camera->vertical_fov_rad, aspect, NEAR_M, FAR_M, projection);
    glm_mat4_mul(projection, view, camera->view_projection);
    glm_frustum_planes(camera->view_projection, camera->planes);
}

static float ceiling_m(const Course *course, int index, Vec3 eye) {
    int reach = (int)(DUCK_FROM_M / course->spacing_m);
    float lowest_m = INFINITY;
    for (int i = index - reach; i <= index + reach; i++) {
        const Station *station = course_station(course, i);
        float away_m = fabsf(vec3_dot(vec3_sub(eye, station->center), station->forward));
        lowest_m = minf(lowest_m, station->headroom_m - DECK_THICKNESS_M - CAMERA_CLEARANCE_M +
                                      DUCK_SLOPE * maxf(away_m - 2 * course->spacing_m, 0));
    }
    return lowest_m;
}

/* A barrier may run in at a slant, so the stations on both sides count. A junction has none. */
static float room_m(const Course *course, int index, int side) {
    float narrowest_m = INFINITY;
    for (int i = index - 1; i <= index + 1; i++)
        if (!course_station(course, i)->open[side])
            narrowest_m = minf(narrowest_m, course_station(course, i)->barrier_m[side]);
    return narrowest_m - CAMERA_CLEARANCE_M;
}

static Vec3 move_clear(const Course *lap, RoutePlace hint, Vec3 eye) {
    RoutePlace place = route_follow(lap, hint, eye);
    const Course *course = course_route(lap, place.route);
    int index = place.station;
    const Station *nearest = &course->stations[index];
    float past_m = vec3_dot(vec3_sub(eye, nearest->center), nearest->forward);
    Station road = course_at(course, (float)index * course->spacing_m + past_m);
    Vec3 away = vec3_sub(eye, road.center);
    float offset_m = vec3_dot(away, road.left), height_m = vec3_dot(away, road.up);
    float allowed_m = clampf(offset_m, -room_m(course, index, RIGHT), room_m(course, index, LEFT));
    /* An eye that a wall pushes towards the car rises, so that it still sees the road. */
    float wanted_m = maxf(height_m + 0.4f * minf(fabsf(allowed_m - offset_m), 5), LOWEST_EYE_M);
    eye = vec3_step(eye, road.left, allowed_m - offset_m);
    return vec3_step(eye, road.up, minf(wanted_m, ceiling_m(course, index, eye)) - height_m);
}

/* Twice, since in a tight bend the first move can end beside another station. */
Vec3 camera_keep_clear(const Course *course, RoutePlace hint, Vec3 eye) {
    return course ? move_clear(course, hint, move_clear(course, hint, eye)) : eye;
}

/* Half way between the nose and the direction of travel, so that a slide shows. In the air the
 * nose may tumble, so there it is the direction alone. */
static Vec3 wanted_heading(const CarStatus *car, Pose pose, Vec3 up) {
    Vec3 nose = quat_rotate(pose.rotation, VEC3_FORWARD);
    float onward = car->airborne ? rampf(3, 12, vec3_length(car->velocity_mps))
                                 : 0.5f * rampf(3, 12, vec3_dot(nose, car->velocity_mps));
    Vec3 heading = vec3_lerp(nose, vec3_unit(car->velocity_mps), onward);
    float rise = clampf(0.7f * vec3_dot(heading, up), -0.3f, 0.3f);
    return vec3_step(vec3_on_plane(heading, up), up, rise);
}

/* A car on its nose has no heading to speak of, and then the last one stays. */
static Vec3 turn_towards(Vec3 heading, Vec3 wanted, Vec3 up, float share) {
    Vec3 turned = vec3_lerp(heading, wanted, share);
    return vec3_length(vec3_on_plane(turned, up)) > 0.5f ? vec3_unit(turned) : heading;
}

/* After a fall from a ceiling the way round is undecided, so it rolls about the heading. */
static Vec3 roll_towards(const Camera *camera, Vec3 wanted, float share) {
    if (vec3_dot(camera->up, wanted) < -0.9f)
        wanted = vec3_step(wanted, vec3_cross(camera->heading, camera->up), 1);
    return vec3_unit(vec3_lerp(camera->up, wanted, share));
}

static float pace_of(const CarStatus *car) {
    bool boosted = car->nitro_burning || car->kart.boost_ticks > 0;
    float full_mps = car->kart_tuning ? FULL_KART_PACE_MPS : FULL_PACE_MPS;
    return rampf(0, full_mps, vec3_length(car->velocity_mps)) + (boosted ? NITRO_PACE : 0);
}

/* Behind the car, and above its road. */
static Vec2 chase_distance_m(const Camera *camera, const CarStatus *car) {
    Vec2 beyond = car->kart_tuning ? (Vec2){3.5f, 2.15f} : (Vec2){3.9f, 1.55f};
    return (Vec2){car->size_m.y * 0.5f + car->size_m.z + beyond.x + 0.2f * camera->pace,
                  car->size_m.z + beyond.y};
}

float chase_fov_rad(const Camera *camera) {
    return lerpf(50.5f, 60, camera->pace) * DEGREES;
}

static void catch_up_with(Camera *camera, const CarStatus *car, const Course *course, Pose pose,
                          float seconds) {
    Vec3 target = pose_to_world(pose, car->ground_offset);
    Vec3 up = car->kart.cling_ticks > 0 ? car->kart.up : VEC3_UP;
    bool jumped = vec3_distance(target, camera->target) > 3 + 150 * seconds;
    Vec3 onward = course ? racer_station(&car->racer, course)->forward : VEC3_FORWARD;
    if (!camera->placed || jumped)
        *camera = (Camera){.placed = true,
                           .heading = turn_towards(onward, wanted_heading(car, pose, up), up, 1),
                           .up = up,
                           .target = target,
                           .pace = pace_of(car)};
    up = camera->up = roll_towards(camera, up, catch_up(seconds, ROLL_LAG_S));
    camera->heading = turn_towards(camera->heading, wanted_heading(car, pose, up), up,
                                   catch_up(seconds, HEADING_LAG_S));
    camera->pace = lerpf(camera->pace, pace_of(car), catch_up(seconds, PACE_LAG_S));
    /* It trails in height alone, which takes the edge off bumps. */
    float trailing_m = vec3_dot(vec3_sub(camera->target, target), up);
    camera->target = vec3_step(target, up, trailing_m * (1 - catch_up(seconds, HEIGHT_LAG_S)));
}

void camera_follow(Camera *camera, const CarStatus *car, const Course *course, float blend,
                   float seconds, float aspect) {
    catch_up_with(camera, car, course, pose_lerp(car->previous, car->pose, blend), seconds);
    Vec3 target = camera->target, up = camera->up;
    Vec2 away_m = chase_distance_m(camera, car);
    Vec3 eye = vec3_step(vec3_step(target, camera->heading, -away_m.x), up, away_m.y);
    Vec3 ahead = vec3_step(vec3_step(target, camera->heading, 6), up, 0.25f + car->size_m.z);
    /* What lifts the eye does so at once, but it sinks back gently, as past the lip of a jump. */
    RoutePlace near = car_place(car);
    float needed_m = vec3_dot(vec3_sub(camera_keep_clear(course, near, eye), eye), up);
    camera->lift_m = maxf(needed_m, lerpf(camera->lift_m, 0, catch_up(seconds, LIFT_LAG_S)));
    eye = vec3_step(eye, up, camera->lift_m - maxf(needed_m, 0));
    camera_aim(camera, camera_keep_clear(course, near, eye), ahead, up, chase_fov_rad(camera),
               aspect);
}

bool camera_sees(const Camera *camera, Vec3 center, float radius_m) {
    for (int i = 0; i < 6; i++) {
        const float *plane = camera->planes[i];
        if (plane[0] * center.x + plane[1] * center.y + plane[2] * center.z + plane[3] < -radius_m)
            return false;
    }
    return true;
}
