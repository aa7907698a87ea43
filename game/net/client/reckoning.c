#include "game/net/client/reckoning.h"

#include "game/sim/units.h"

#define SMOOTHING_S 0.11f
#define TELEPORT_M 10.0f
/* Past this, a guess is worse than standing still. */
#define LONGEST_GUESS_S 0.8f
/* More than tyres or gravity can give is a crash, which is over by now. */
#define STRONGEST_MPS2 32.0f

static Quat turned(Quat rotation, Vec3 turn_rad) {
    float angle_rad = vec3_length(turn_rad);
    if (angle_rad < 1e-5f)
        return rotation;
    return quat_unit(quat_mul(quat_around(vec3_unit(turn_rad), angle_rad), rotation));
}

static Vec3 turn_between(Quat from, Quat to) {
    Quat turn = quat_mul(to, quat_inverse(from));
    Vec3 axis = vec3_scale((Vec3){turn.x, turn.y, turn.z}, turn.w < 0 ? -1 : 1);
    return vec3_scale(vec3_unit(axis), 2 * atan2f(vec3_length(axis), fabsf(turn.w)));
}

void smoothing_absorb(Smoothing *smoothing, Pose was, Pose is) {
    smoothing->offset_m = vec3_add(smoothing->offset_m, vec3_sub(was.position, is.position));
    smoothing->turn_rad = turn_between(is.rotation, turned(was.rotation, smoothing->turn_rad));
    if (vec3_length(smoothing->offset_m) > TELEPORT_M)
        *smoothing = (Smoothing){0};
}

static Vec3 faded(Vec3 left) {
    return vec3_dot(left, left) > 1e-10f ? vec3_scale(left, 1 - TICK_S / SMOOTHING_S) : (Vec3){0};
}

Pose smoothing_show(Smoothing *smoothing, Pose truth) {
    *smoothing = (Smoothing){faded(smoothing->offset_m), faded(smoothing->turn_rad)};
    return (Pose){vec3_add(truth.position, smoothing->offset_m),
                  turned(truth.rotation, smoothing->turn_rad)};
}

void reckoning_take(Reckoning *reckoning, const BodyMotion *motion, int tick, int now) {
    Pose was = reckoning_at(reckoning, now).pose;
    float apart_s = maxf((float)(tick - reckoning->tick), 1) * TICK_S;
    Vec3 gain_mps2 =
        vec3_scale(vec3_sub(motion->velocity_mps, reckoning->motion.velocity_mps), 1 / apart_s);
    /* What has stopped may never be heard of again. */
    bool steady = vec3_length(gain_mps2) < STRONGEST_MPS2 && vec3_length(motion->velocity_mps) > 1;
    *reckoning = (Reckoning){tick, *motion, steady ? gain_mps2 : (Vec3){0}, reckoning->smoothing};
    smoothing_absorb(&reckoning->smoothing, was, reckoning_at(reckoning, now).pose);
}

BodyMotion reckoning_at(const Reckoning *reckoning, int tick) {
    const BodyMotion *from = &reckoning->motion;
    float seconds = clampf((float)(tick - reckoning->tick) * TICK_S, 0, LONGEST_GUESS_S);
    Vec3 velocity_mps = vec3_step(from->velocity_mps, reckoning->gain_mps2, seconds);
    Vec3 mean_mps = vec3_lerp(from->velocity_mps, velocity_mps, 0.5f);
    return (BodyMotion){{vec3_step(from->pose.position, mean_mps, seconds),
                         turned(from->pose.rotation, vec3_scale(from->spin_radps, seconds))},
                        velocity_mps,
                        from->spin_radps};
}
