#include "game/view/cameras/camera.h"

#define HEADING_LAG_S 0.14f
#define HEIGHT_LAG_S 0.08f
#define PACE_LAG_S 0.5f
#define FULL_PACE_MPS 65.0f
#define NEAR_M 0.5f
#define FAR_M 6000.0f

static float catch_up(float seconds, float lag_s) {
    return seconds / (seconds + lag_s);
}

/* Half way between the nose and the direction of travel, so that a slide shows. */
static Vec3 wanted_heading(const CarStatus *car, Pose pose) {
    Vec3 nose = quat_rotate(pose.rotation, VEC3_FORWARD);
    float onward = 0.5f * rampf(3, 12, vec3_dot(nose, car->velocity_mps));
    Vec3 heading = vec3_lerp(nose, vec3_unit(car->velocity_mps), onward);
    heading.z = clampf(0.7f * heading.z, -0.3f, 0.3f);
    return vec3_unit(heading);
}

static Vec3 keep_on_circuit(const Course *course, int hint, Vec3 eye) {
    const Station *station = &course->stations[course_follow(course, hint, eye)];
    Vec3 away = vec3_sub(eye, station->center);
    float offset_m = vec3_dot(away, station->left), height_m = vec3_dot(away, station->up);
    /* Over the barrier is fine, since it is low; behind it stand boards and trees. */
    float allowed_m =
        clampf(offset_m, -station->barrier_m[RIGHT] - 0.3f, station->barrier_m[LEFT] + 0.3f);
    eye = vec3_step(eye, station->left, allowed_m - offset_m);
    return vec3_step(eye, station->up, maxf(0, 1.6f - height_m));
}

static void aim(Camera *camera, Vec3 eye, Vec3 target, float aspect) {
    Vec3 ahead = vec3_unit(vec3_sub(target, eye));
    Vec3 up = vec3_unit(vec3_on_plane(VEC3_UP, ahead));
    camera->pose = (Pose){eye, quat_facing(ahead, up)};
    mat4 view, projection;
    glm_look((vec3){eye.x, eye.y, eye.z}, (vec3){ahead.x, ahead.y, ahead.z},
             (vec3){up.x, up.y, up.z}, view);
    glm_perspective(camera->vertical_fov_rad, aspect, NEAR_M, FAR_M, projection);
    glm_mat4_mul(projection, view, camera->view_projection);
    glm_frustum_planes(camera->view_projection, camera->planes);
}

void camera_follow(Camera *camera, const CarStatus *car, const Course *course, float blend,
                   float seconds, float aspect) {
    Pose pose = pose_lerp(car->previous, car->pose, blend);
    Vec3 target = pose_to_world(pose, car->ground_offset), heading = wanted_heading(car, pose);
    float pace = rampf(0, FULL_PACE_MPS, vec3_length(car->velocity_mps));
    bool jumped = vec3_distance(target, camera->last_target) > 3 + 150 * seconds;
    if (!camera->placed || jumped)
        *camera = (Camera){.placed = true, .heading = heading, .pace = pace, .height_z = target.z};
    camera->last_target = target;
    camera->heading =
        vec3_unit(vec3_lerp(camera->heading, heading, catch_up(seconds, HEADING_LAG_S)));
    camera->pace = lerpf(camera->pace, pace, catch_up(seconds, PACE_LAG_S));
    target.z = camera->height_z =
        lerpf(camera->height_z, target.z, catch_up(seconds, HEIGHT_LAG_S));
    /* 80 degrees across a 16:9 window at rest, and wider with speed. */
    camera->vertical_fov_rad = lerpf(50.5f, 64, camera->pace) * DEGREES;

    float back_m = car->size_m.y * 0.5f + car->size_m.z + lerpf(4.1f, 3.6f, camera->pace);
    Vec3 eye =
        vec3_step(vec3_step(target, camera->heading, -back_m), VEC3_UP, 1.25f + car->size_m.z);
    Vec3 ahead = vec3_step(vec3_step(target, camera->heading, 6), VEC3_UP, 0.35f + car->size_m.z);
    aim(camera, keep_on_circuit(course, car->racer.station, eye), ahead, aspect);
}

bool camera_sees(const Camera *camera, Vec3 center, float radius_m) {
    for (int i = 0; i < 6; i++) {
        const float *plane = camera->planes[i];
        if (plane[0] * center.x + plane[1] * center.y + plane[2] * center.z + plane[3] < -radius_m)
            return false;
    }
    return true;
}
