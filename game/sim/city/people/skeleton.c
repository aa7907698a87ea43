#include "game/sim/city/people/skeleton.h"

#define LEG_BONE_M 0.365f /* the thigh, and the shin */
#define UPPER_ARM_M 0.23f
#define HIP_X 0.1f

static const Vec3 WAIST = {0, 0, 0.08f};
static const Vec3 NECK = {0, 0, 0.38f}, SHOULDER = {SHOULDER_X, 0, 0.3f}; /* from the waist */
static const Vec3 DOWN = {0, 0, -1}, BACKWARD = {0, 1, 0};

static Vec3 on_side(Vec3 left, float side) {
    return (Vec3){left.x * side, left.y, left.z};
}

static void pose_arm(Skeleton *skeleton, const ArmPosture *arm, int index, float girth) {
    float side = index ? -1 : 1;
    Quat swung = quat_mul(quat_around(VEC3_LEFT, -arm->forward * DEGREES),
                          quat_around(BACKWARD, -side * arm->outward * DEGREES));
    Pose upper = {on_side(SHOULDER, side * girth),
                  quat_mul(swung, quat_around(VEC3_UP, -side * arm->inturn * DEGREES))};
    Pose lower = {{0, 0, -UPPER_ARM_M}, quat_around(VEC3_LEFT, -arm->elbow * DEGREES)};
    skeleton->bones[BONE_ARM][index] = pose_compose(skeleton->bones[BONE_CHEST][0], upper);
    skeleton->bones[BONE_FOREARM][index] = pose_compose(skeleton->bones[BONE_ARM][index], lower);
}

/* The knee bends forward by as much as takes the ankle to its place, or towards it. */
static void pose_leg(Skeleton *skeleton, const LegPosture *leg, int index, float girth) {
    float side = index ? -1 : 1;
    Vec3 hip = pose_to_world(skeleton->bones[BONE_HIPS][0], (Vec3){side * HIP_X * girth, 0, 0});
    Vec3 ankle = on_side(vec3_add(leg->ankle, (Vec3){HIP_X * girth, 0, ANKLE_Z}), side);
    Vec3 reach = vec3_sub(ankle, hip);
    float bend_rad = acosf(minf(vec3_length(reach) / (2 * LEG_BONE_M), 1));
    Quat aim = quat_between(DOWN, vec3_unit(reach));
    Pose thigh = {hip, quat_mul(aim, quat_around(VEC3_LEFT, -bend_rad))};
    Pose shin =
        pose_compose(thigh, (Pose){{0, 0, -LEG_BONE_M}, quat_around(VEC3_LEFT, 2 * bend_rad)});
    skeleton->bones[BONE_THIGH][index] = thigh;
    skeleton->bones[BONE_SHIN][index] = shin;
    skeleton->bones[BONE_FOOT][index] = (Pose){pose_to_world(shin, (Vec3){0, 0, -LEG_BONE_M}),
                                               quat_around(VEC3_LEFT, leg->toe_down_deg * DEGREES)};
}

static void roll_about_hips(Skeleton *skeleton, Vec3 roll_deg) {
    Vec3 pivot = skeleton->bones[BONE_HIPS][0].position;
    Quat turn = quat_from_degrees(roll_deg);
    Pose rolled = {vec3_sub(pivot, quat_rotate(turn, pivot)), turn};
    for (int bone = 0; bone < BONE_COUNT; bone++)
        for (int index = 0; index <= (bone >= BONE_ARM); index++)
            skeleton->bones[bone][index] = pose_compose(rolled, skeleton->bones[bone][index]);
}

Skeleton skeleton_pose(const Posture *posture, float girth) {
    Skeleton skeleton = {0};
    Pose hips = {vec3_step(posture->shift, VEC3_UP, HIPS_Z), quat_from_degrees(posture->hips_deg)};
    Pose chest = pose_compose(hips, (Pose){WAIST, quat_from_degrees(posture->chest_deg)});
    skeleton.bones[BONE_HIPS][0] = hips;
    skeleton.bones[BONE_CHEST][0] = chest;
    skeleton.bones[BONE_HEAD][0] =
        pose_compose(chest, (Pose){NECK, quat_from_degrees(posture->head_deg)});
    for (int index = 0; index < 2; index++) {
        pose_arm(&skeleton, &posture->arms[index], index, girth);
        pose_leg(&skeleton, &posture->legs[index], index, girth);
    }
    if (vec3_length(posture->roll_deg) > 0)
        roll_about_hips(&skeleton, posture->roll_deg);
    return skeleton;
}
