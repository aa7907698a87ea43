#include "game/sim/city/people/walker.h"

#include "common/memory.h"
#include "game/engine/level.h"
#include "game/sim/units.h"

#define GRIP_MPS2 26.0f
#define AIR_GRIP_MPS2 6.0f
/* More than the real figure, which makes a jump feel floaty. */
#define FALL_MPS2 16.0f
#define FASTEST_FALL_MPS 30.0f
#define JUMP_MPS 5.4f
#define TURN_RADPS 13.0f
#define SWIM_MPS 2.6f
#define SWIM_DEPTH_M 1.05f
#define HIGHEST_QUAY_M 6.0f
/* The z of the normal of the steepest slope that is a floor. */
#define FLOOR_NORMAL_Z 0.6f
#define KNEE_M (WALKER_STEP_M + 0.01f)
#define FACE_M (WALKER_HEIGHT_M - 0.15f)

enum {
    /* A jump still counts this long after walking off an edge. */
    LATE_JUMP_TICKS = TICKS_PER_SECOND / 10,
    SOLID = GROUP_GROUND | GROUP_PROPS,
};

static const Vec3 AROUND[] = {
    {1, 0, 0},
    {-1, 0, 0},
    {0, 1, 0},
    {0, -1, 0},
    {0.707f, 0.707f, 0},
    {-0.707f, 0.707f, 0},
    {0.707f, -0.707f, 0},
    {-0.707f, -0.707f, 0},
};

Stride stride_from_input(const CityInput *input, uint8_t pressed) {
    Vec3 stick = {(float)input->walk_x / INPUT_FULL_STEER, (float)input->walk_y / INPUT_FULL_STEER};
    return (Stride){vec3_scale(at_most(stick, 1), input->keys & KEY_RUN ? RUN_MPS : WALK_MPS),
                    pressed & KEY_JUMP};
}

static Ray cast(const Physics *physics, Vec3 from, Vec3 to, uint32_t groups) {
    Ray ray = {from, to};
    physics_cast(physics, &ray, 1, groups);
    return ray;
}

static Vec3 hit_point(const Ray *ray) {
    return vec3_lerp(ray->from, ray->to, ray->fraction);
}

static bool is_wall(const Ray *ray) {
    return ray->hit && ray->normal.z < FLOOR_NORMAL_Z;
}

bool walker_find_floor(const Physics *physics, Vec3 *point, float above_m, float below_m) {
    Ray ray = cast(physics, raised(*point, above_m), raised(*point, -below_m), GROUP_GROUND);
    if (!ray.hit || is_wall(&ray))
        return false;
    point->z = hit_point(&ray).z;
    return true;
}

/* They feel all round at the knee, and then at the face. */
static Ray feel(const Physics *physics, Vec3 position, size_t feeler) {
    Vec3 from = raised(position, feeler < COUNT_OF(AROUND) ? KNEE_M : FACE_M);
    return cast(physics, from, vec3_step(from, AROUND[feeler % COUNT_OF(AROUND)], WALKER_RADIUS_M),
                SOLID);
}

enum { FEELERS = COUNT_OF(AROUND) + 4 };

bool walker_has_room(const Physics *physics, Vec3 position) {
    for (size_t feeler = 0; feeler < FEELERS; feeler++) {
        Ray ray = feel(physics, position, feeler);
        if (is_wall(&ray))
            return false;
    }
    return !cast(physics, raised(position, KNEE_M), raised(position, WALKER_HEIGHT_M), SOLID).hit;
}

static void stop_against(Walker *walker, Vec3 wall_normal) {
    float into_mps = minf(vec3_dot(walker->velocity_mps, wall_normal), 0);
    walker->velocity_mps = vec3_step(walker->velocity_mps, wall_normal, -into_mps);
}

/* The middle of them never crosses a wall, however fast they go and whatever pushes them. */
static void sweep(Walker *walker, Vec3 move_m, const Physics *physics) {
    const float SPARE_M = 0.1f;
    float length_m = vec3_length(move_m);
    if (length_m < 1e-6f)
        return;
    Vec3 from = raised(walker->position, KNEE_M), ahead = vec3_scale(move_m, 1 / length_m);
    Ray ray = cast(physics, from, vec3_step(from, ahead, length_m + SPARE_M), SOLID);
    if (is_wall(&ray)) {
        length_m = maxf(0, ray.fraction * (length_m + SPARE_M) - SPARE_M);
        stop_against(walker, level_unit(ray.normal));
    }
    walker->position = vec3_step(walker->position, ahead, length_m);
}

static bool slide(Walker *walker, Vec3 move_m, const Physics *physics) {
    bool touched = false;
    sweep(walker, move_m, physics);
    for (size_t feeler = 0; feeler < FEELERS; feeler++) {
        Ray ray = feel(physics, walker->position, feeler);
        if (!is_wall(&ray))
            continue;
        Vec3 out = level_unit(ray.normal);
        float depth_m = vec3_dot(vec3_sub(hit_point(&ray), ray.to), out);
        sweep(walker, vec3_scale(out, depth_m), physics);
        stop_against(walker, out);
        touched = true;
    }
    return touched;
}

void walker_shove(Walker *walker, Vec3 level_m, const Physics *physics) {
    slide(walker, level_m, physics);
}

bool walker_turn(Walker *walker, Vec3 direction) {
    float left_rad = shorter_turn(heading_along(direction) - walker->heading_rad, 2 * PI);
    float most_rad = TURN_RADPS * TICK_S * lerpf(0.15f, 1, rampf(0, 1.2f, fabsf(left_rad)));
    walker->heading_rad =
        shorter_turn(walker->heading_rad + clampf(left_rad, -most_rad, most_rad), 2 * PI);
    return fabsf(left_rad) <= most_rad;
}

static void take_off(Walker *walker, float up_mps) {
    walker->velocity_mps.z = up_mps;
    walker->air_ticks = LATE_JUMP_TICKS;
    walker->swimming = false;
}

/* A swimmer who pushes against a quay leaps out on to it. */
static void leap_ashore(Walker *walker, Vec3 ahead, const Physics *physics) {
    Vec3 top = vec3_step(walker->position, ahead, WALKER_RADIUS_M + 0.15f);
    if (walker_find_floor(physics, &top, SWIM_DEPTH_M + HIGHEST_QUAY_M, 0))
        take_off(walker, sqrtf(2 * FALL_MPS2 * (top.z - walker->position.z + 0.3f)));
}

static void rise(Walker *walker, const Physics *physics) {
    Vec3 from = raised(walker->position, KNEE_M);
    if (cast(physics, from, raised(walker->position, WALKER_HEIGHT_M), GROUP_GROUND).hit)
        walker->velocity_mps.z = 0;
    walker->position.z += walker->velocity_mps.z * TICK_S;
}

static void fall(Walker *walker, const Physics *physics, float water_z) {
    bool standing = walker->air_ticks == 0;
    walker->velocity_mps.z = maxf(walker->velocity_mps.z - FALL_MPS2 * TICK_S, -FASTEST_FALL_MPS);
    Vec3 top = raised(walker->position, WALKER_STEP_M);
    if (walker->velocity_mps.z > 0)
        rise(walker, physics);
    else
        walker->position.z += walker->velocity_mps.z * TICK_S;
    /* Someone who was standing keeps to the ground down a stair. */
    Ray ray = cast(physics, top, raised(walker->position, standing ? -WALKER_STEP_M : 0),
                   SOLID | GROUP_CARS);
    float floor_z = ray.hit ? hit_point(&ray).z : -INFINITY, afloat_z = water_z - SWIM_DEPTH_M;
    walker->swimming = floor_z < afloat_z && (ray.hit || walker->position.z <= afloat_z);
    bool steep = is_wall(&ray) && !walker->swimming;
    if (steep)
        walker->velocity_mps =
            vec3_step(walker->velocity_mps, level_unit(ray.normal), 2 * FALL_MPS2 * TICK_S);
    if (ray.hit || walker->swimming)
        walker->position.z = maxf(floor_z, afloat_z);
    if ((ray.hit || walker->swimming) && walker->velocity_mps.z <= 0) {
        walker->velocity_mps.z = steep ? maxf(walker->velocity_mps.z, -3) : 0;
        walker->air_ticks = steep ? LATE_JUMP_TICKS : 0;
    } else {
        walker->swimming = false;
        walker->air_ticks++;
    }
}

void walker_step(Walker *walker, Stride stride, const Physics *physics, float water_z) {
    Vec3 wanted = walker->swimming ? at_most(stride.velocity_mps, SWIM_MPS) : stride.velocity_mps;
    float grip_mps2 = walker->air_ticks > 0 || walker->swimming ? AIR_GRIP_MPS2 : GRIP_MPS2;
    walker->velocity_mps =
        vec3_add(walker->velocity_mps,
                 at_most(level_between(walker->velocity_mps, wanted), grip_mps2 * TICK_S));
    bool pushing = vec3_length(wanted) > 0.05f;
    if (pushing)
        walker_turn(walker, wanted);
    if (stride.jump && walker->air_ticks < LATE_JUMP_TICKS)
        take_off(walker, JUMP_MPS);
    Vec3 move_m = vec3_scale(level(walker->velocity_mps), TICK_S);
    if (vec3_length(move_m) > 0 && slide(walker, move_m, physics) && walker->swimming && pushing)
        leap_ashore(walker, level_unit(wanted), physics);
    fall(walker, physics, water_z);
}
