#include "game/sim/components/transform.h"

#include "game/sim/units.h"

static bool check_pose(const void *value, Error *err) {
    Quat q = ((const Pose *)value)->rotation;
    float size = q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;
    return fabsf(size - 1) < 0.01f || error_set(err, "rotation is not a unit quaternion");
}

static const Field POSE_FIELDS[] = {
    FIELD(Pose, position, FIELD_FLOAT, .min = -1e6, .max = 1e6),
    FIELD(Pose, rotation, FIELD_FLOAT, .fallback = {0, 0, 0, 1}),
    {0},
};
const Schema POSE_SCHEMA = {"pose", sizeof(Pose), POSE_FIELDS, .check = check_pose};

static const Field TRANSFORM_FIELDS[] = {
    FIELD(Transform, pose, FIELD_STRUCT, .schema = &POSE_SCHEMA),
    {0},
};
const Schema TRANSFORM_STATE = {"transform", sizeof(Transform), TRANSFORM_FIELDS};

static const Field MOTION_TUNING_FIELDS[] = {
    FIELD(MotionTuning, velocity_mps, FIELD_FLOAT, "In its own frame, where -y is ahead", -200,
          200),
    FIELD(MotionTuning, turn_degps, FIELD_FLOAT, "To its left", -3600, 3600),
    FIELD(MotionTuning, damping_per_s, FIELD_FLOAT, "Wears away the throw it was spawned with", 0,
          50, .fallback = {1}),
    {0},
};
const Schema MOTION_TUNING = {"motion", sizeof(MotionTuning), MOTION_TUNING_FIELDS};

static const Field MOTION_FIELDS[] = {
    FIELD(Motion, thrown_mps, FIELD_FLOAT, .min = -1000, .max = 1000),
    {0},
};
const Schema MOTION_STATE = {"motion", sizeof(Motion), MOTION_FIELDS};

void transform_start(World *world, Entity entity, const Spawn *spawn) {
    *(Transform *)world_state(world, entity, TRANSFORM) = (Transform){spawn->pose, spawn->pose};
}

void transform_restored(World *world, Entity entity) {
    Transform *transform = world_state(world, entity, TRANSFORM);
    transform->previous = transform->pose;
}

void history_system(const Rows *rows) {
    Transform *transforms = rows->columns[TRANSFORM];
    for (int i = 0; i < rows->count; i++)
        transforms[i].previous = transforms[i].pose;
}

void motion_start(World *world, Entity entity, const Spawn *spawn) {
    ((Motion *)world_state(world, entity, MOTION))->thrown_mps = spawn->velocity_mps;
}

void motion_system(const Rows *rows) {
    const MotionTuning *tuning = rows->type->tuning[MOTION];
    Transform *transforms = rows->columns[TRANSFORM];
    Motion *motions = rows->columns[MOTION];
    Quat turn = quat_around(VEC3_UP, tuning->turn_degps * DEGREES * TICK_S);
    float kept = 1 - tuning->damping_per_s * TICK_S;
    for (int i = 0; i < rows->count; i++) {
        Pose *pose = &transforms[i].pose;
        Vec3 *thrown = &motions[i].thrown_mps;
        Vec3 velocity = vec3_add(quat_rotate(pose->rotation, tuning->velocity_mps), *thrown);
        pose->position = vec3_step(pose->position, velocity, TICK_S);
        pose->rotation = quat_unit(quat_mul(turn, pose->rotation));
        /* Stopped outright near zero: subnormal numbers are very slow to work with. */
        *thrown = vec3_dot(*thrown, *thrown) > 1e-8f ? vec3_scale(*thrown, kept) : (Vec3){0};
    }
}
