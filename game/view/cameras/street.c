#include "game/view/cameras/street.h"

#include "game/engine/level.h"
#include "game/view/cameras/walls.h"

#define BOOM_M 4.7f
#define HEAD_M 1.5f
#define USUAL_PITCH_RAD (13 * DEGREES)
#define LOWEST_PITCH_RAD (-22 * DEGREES)
#define HIGHEST_PITCH_RAD (62 * DEGREES)
#define ON_FOOT_FOV_RAD (52 * DEGREES)
/* After the player has turned it, it stays put this long before it eases behind them again. */
#define HANDS_OFF_S 1.2f
#define EASING_RAD_PER_M 0.16f
#define HEIGHT_LAG_S 0.16f
#define LETTING_OUT_LAG_S 0.35f
#define CHANGE_OVER_LAG_S 0.3f
/* An eye that a wall has forced right in looks down over the head from this much higher. */
#define CROWDED_LIFT_M 1.7f
/* A player who has moved further than this in a frame was put there. */
#define CUT_M 12.0f

typedef struct {
    Vec3 eye, target, up;
    float fov_rad;
} Aim;

void street_camera_open(StreetCamera *camera, const Town *town) {
    *camera = (StreetCamera){physics_new(town->ground, (Vec3){0})};
}

void street_camera_close(StreetCamera *camera) {
    physics_free(&camera->walls);
}

/* It trails as if on a lead, so walking towards it does not swing it round. */
static void turn_on_foot(StreetCamera *camera, const StreetShot *shot) {
    Vec3 velocity = level(shot->snapshot->status.velocity_mps);
    bool turned = shot->turn_rad.x != 0 || shot->turn_rad.y != 0;
    camera->hands_off_s = turned ? HANDS_OFF_S : maxf(0, camera->hands_off_s - shot->seconds);
    float easing = camera->hands_off_s > 0 ? 0 : EASING_RAD_PER_M * shot->seconds;
    float turn_rad = shot->turn_rad.x + easing * vec3_dot(velocity, level_left(camera->facing));
    camera->facing = level_unit(quat_rotate(quat_around(VEC3_UP, turn_rad), camera->facing));
    camera->pitch_rad =
        lerpf(camera->pitch_rad, USUAL_PITCH_RAD, minf(easing * vec3_length(velocity), 1));
    camera->pitch_rad =
        clampf(camera->pitch_rad - shot->turn_rad.y, LOWEST_PITCH_RAD, HIGHEST_PITCH_RAD);
}

static Aim aim_on_foot(StreetCamera *camera, const StreetShot *shot) {
    camera->rig = (CameraRig){0};
    turn_on_foot(camera, shot);
    Vec3 ahead = vec3_scale(camera->facing, shot->looking_back ? -1 : 1);
    Vec3 boom = raised(vec3_scale(ahead, -cosf(camera->pitch_rad)), sinf(camera->pitch_rad));
    return (Aim){vec3_step(camera->head, boom, BOOM_M), vec3_step(camera->head, ahead, 0.6f),
                 VEC3_UP, ON_FOOT_FOV_RAD};
}

static Aim aim_in_car(StreetCamera *camera, const StreetShot *shot) {
    const Camera *rigged = rig_shoot(
        &camera->rig, &(Shot){shot->mode, shot->snapshot->world.cars, NULL, shot->blend,
                              shot->seconds, shot->aspect, shot->looking_back, shot->steady});
    camera->facing = level_unit(camera->rig.chase.heading);
    camera->pitch_rad = USUAL_PITCH_RAD;
    return (Aim){rigged->pose.position, pose_to_world(rigged->pose, vec3_scale(VEC3_FORWARD, 12)),
                 quat_rotate(rigged->pose.rotation, VEC3_UP), chase_fov_rad(&camera->rig.chase)};
}

/* From the feet to the wheel and back, the picture glides and does not cut. */
static void change_over(StreetCamera *camera, Aim *aim, bool changed, float seconds) {
    Vec3 eye = vec3_sub(aim->eye, camera->head), target = vec3_sub(aim->target, camera->head);
    if (changed) {
        camera->eye_drift = vec3_sub(camera->last_eye, eye);
        camera->target_drift = vec3_sub(camera->last_target, target);
    }
    float kept = 1 - catch_up(seconds, CHANGE_OVER_LAG_S);
    camera->eye_drift = vec3_scale(camera->eye_drift, kept);
    camera->target_drift = vec3_scale(camera->target_drift, kept);
    camera->last_eye = vec3_add(eye, camera->eye_drift);
    camera->last_target = vec3_add(target, camera->target_drift);
    aim->eye = vec3_add(camera->head, camera->last_eye);
    aim->target = vec3_add(camera->head, camera->last_target);
}

/* From each shoulder too, or the edge of a doorway could hide half of them. */
static float boom_free_share(const Physics *walls, Vec3 pivot, Vec3 eye) {
    const float SHOULDER_M = 0.35f;
    Vec3 left = level_left(level_unit(vec3_sub(eye, pivot)));
    float share = 1;
    for (int side = -1; side <= 1; side++)
        share = minf(share,
                     eye_free_share(walls, vec3_step(pivot, left, (float)side * SHOULDER_M), eye));
    return share;
}

/* A wall brings the eye in at once, and it goes back out gently. */
static Vec3 guarded(StreetCamera *camera, Vec3 from, Vec3 eye, float seconds) {
    const Physics *walls = camera->walls;
    Vec3 pivot = eye_clear_of_walls(walls, from);
    camera->boom_share = minf(boom_free_share(walls, pivot, eye),
                              lerpf(camera->boom_share, 1, catch_up(seconds, LETTING_OUT_LAG_S)));
    Vec3 near = vec3_lerp(pivot, eye, camera->boom_share);
    Vec3 lifted = raised(near, CROWDED_LIFT_M * rampf(3, 0.5f, vec3_distance(pivot, near)));
    return eye_clear_of_walls(walls, vec3_lerp(near, lifted, eye_free_share(walls, near, lifted)));
}

static float room_behind(const StreetCamera *camera, Vec3 head, Vec3 facing) {
    return eye_free_share(camera->walls, head, raised(vec3_step(head, facing, -BOOM_M), 1));
}

/* As near to straight behind them as the walls leave room for. */
static Vec3 roomy_facing(const StreetCamera *camera, Pose person, Vec3 head) {
    const float STEP_RAD = PI / 12;
    for (int step = 0; (float)step * STEP_RAD <= PI; step++)
        for (int side = -1; side <= 1; side += 2) {
            Vec3 facing = heading_ahead(heading_of(person) + (float)(side * step) * STEP_RAD);
            if (room_behind(camera, head, facing) > 0.95f)
                return facing;
        }
    return heading_ahead(heading_of(person));
}

static bool follow_head(StreetCamera *camera, Pose person, Vec3 head, float seconds) {
    bool cut = vec3_length(camera->facing) == 0;
    cut |= vec3_distance(head, camera->head) > CUT_M + 80 * seconds;
    if (cut)
        *camera = (StreetCamera){camera->walls, .facing = roomy_facing(camera, person, head),
                                 .head = head, .pitch_rad = USUAL_PITCH_RAD, .boom_share = 1};
    /* It trails in height alone, which takes the edge off stairs and jumps. */
    float z = lerpf(camera->head.z, head.z, catch_up(seconds, HEIGHT_LAG_S));
    camera->head = (Vec3){head.x, head.y, clampf(z, head.z - 1, head.z + 1)};
    return cut;
}

const Camera *street_camera_shoot(StreetCamera *camera, const StreetShot *shot) {
    const CityStatus *status = &shot->snapshot->status;
    Pose person = pose_lerp(status->previous, status->pose, shot->blend);
    Vec3 head = raised(person.position, HEAD_M);
    bool cut = follow_head(camera, person, head, shot->seconds);
    bool changed = !cut && status->in_car != camera->in_car;
    camera->in_car = status->in_car;
    Aim aim = status->in_car ? aim_in_car(camera, shot) : aim_on_foot(camera, shot);
    change_over(camera, &aim, changed, shot->seconds);
    if (status->in_car && shot->mode == RIG_BONNET) {
        camera->camera = camera->rig.camera;
        return &camera->camera;
    }
    Vec3 eye = guarded(camera, head, aim.eye, shot->seconds);
    /* An eye that was pushed past them still looks the way that the keys go. */
    Vec3 ahead = level_unit(vec3_sub(aim.target, aim.eye));
    float short_m = maxf(0, 1.5f - vec3_dot(vec3_sub(aim.target, eye), ahead));
    camera_aim(&camera->camera, eye, vec3_step(aim.target, ahead, short_m), aim.up, aim.fov_rad,
               shot->aspect);
    return &camera->camera;
}
