#include "game/view/cameras/street.h"

#define ON_FOOT_BEHIND_M 4.6f
#define ON_FOOT_ABOVE_M 2.4f
#define HEAD_M 1.5f
#define ON_FOOT_FOV_RAD (52 * DEGREES)

void street_camera_open(StreetCamera *camera, const Town *town) {
    *camera = (StreetCamera){physics_new(town->ground, (Vec3){0})};
}

void street_camera_close(StreetCamera *camera) {
    physics_free(&camera->walls);
}

static Vec3 short_of_walls(const StreetCamera *camera, Vec3 from, Vec3 eye) {
    Vec3 out = vec3_unit(vec3_sub(eye, from));
    Ray ray = {from, vec3_step(eye, out, CAMERA_CLEARANCE_M)};
    physics_cast(camera->walls, &ray, 1, GROUP_GROUND);
    return ray.hit ? vec3_step(vec3_lerp(ray.from, ray.to, ray.fraction), out, -CAMERA_CLEARANCE_M)
                   : eye;
}

const Camera *street_camera_shoot(StreetCamera *camera, const StreetShot *shot) {
    const CityStatus *status = &shot->snapshot->status;
    Pose person = pose_lerp(status->previous, status->pose, shot->blend);
    Vec3 head = vec3_step(person.position, VEC3_UP, HEAD_M), eye, target = head;
    float fov_rad = ON_FOOT_FOV_RAD;
    if (vec3_length(camera->facing) == 0)
        camera->facing = quat_rotate(person.rotation, VEC3_FORWARD);
    if (status->in_car) {
        const Camera *chase = rig_shoot(
            &camera->rig, &(Shot){shot->mode, shot->snapshot->world.cars, NULL, shot->blend,
                                  shot->seconds, shot->aspect, shot->looking_back, shot->steady});
        eye = chase->pose.position;
        target = pose_to_world(chase->pose, vec3_scale(VEC3_FORWARD, 20));
        fov_rad = chase_fov_rad(&camera->rig.chase);
        camera->facing = vec3_unit(vec3_on_plane(camera->rig.chase.heading, VEC3_UP));
    } else {
        camera->rig = (CameraRig){0};
        camera->facing = quat_rotate(quat_around(VEC3_UP, shot->turn_rad.x), camera->facing);
        eye = vec3_step(vec3_step(person.position, VEC3_UP, ON_FOOT_ABOVE_M), camera->facing,
                        -ON_FOOT_BEHIND_M);
    }
    camera_aim(&camera->camera, short_of_walls(camera, head, eye), target, VEC3_UP, fov_rad,
               shot->aspect);
    return &camera->camera;
}
