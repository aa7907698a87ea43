/* Where each wheel meets the ground, and what its spring and tyre do to the body. */
#include "game/sim/car/grip.h"
#include "game/sim/car/tyre.h"
#include "game/sim/components/vehicle_step.h"
#include "game/sim/units.h"

/* Rays start this far above the spring, so that a wheel finds the road after a hard landing. */
#define RAY_HEADROOM_M 0.3f
/* Stiffer rear tyres make the tail follow the nose at once, without swaying. */
#define REAR_PEAK_SLIP 0.75f
#define HANDBRAKE_G 4.0f

static float peak_slip_on(const Material *surface) {
    return TYRE_PEAK_SLIP * (1 + (surface ? 0.6f * surface->looseness : 0));
}

float wheels_peak_slip(const Vehicle *vehicle) {
    int count = vehicle_car(vehicle)->wheels.count;
    float sum = 0;
    for (int i = 0; i < count; i++)
        sum += peak_slip_on(vehicle->wheels[i].surface);
    return sum / (float)count;
}

float wheels_spin_mps(const VehicleStep *step) {
    float slip_mps = 0;
    for (int i = 0; i < step->car->wheels.count; i++)
        slip_mps += step->vehicle->physics.drive_share[i] * step->vehicle->wheels[i].slip_mps;
    if (step->vehicle->drivetrain.gear == GEAR_REVERSE)
        slip_mps = -slip_mps;
    return maxf(0, slip_mps - step->peak_slip * fabsf(step->speed_mps));
}

static float reach_of(const CarWheel *wheel) {
    return RAY_HEADROOM_M + wheel->rest_m + wheel->radius_m;
}

/* The same at one place for every wheel that passes over it. */
static float bump_m(const Material *surface, Vec3 point) {
    if (surface->roughness_m == 0)
        return 0;
    return surface->roughness_m / 2 *
           (zigzag(0.53f * point.x + 0.19f * point.y) + zigzag(0.41f * point.y - 0.23f * point.x));
}

int wheels_find_ground(VehicleStep *step) {
    Ray rays[MAX_WHEELS];
    for (int i = 0; i < step->car->wheels.count; i++) {
        const CarWheel *wheel = &step->car->wheels.items[i];
        Vec3 down = step_to_world(step, step->vehicle->physics.wheel_down[i]);
        Vec3 mount = vec3_add(step->motion.pose.position, step_to_world(step, wheel->mount));
        rays[i].from = vec3_step(mount, down, -RAY_HEADROOM_M);
        rays[i].to = vec3_step(rays[i].from, down, reach_of(wheel));
    }
    physics_cast(step->world, rays, step->car->wheels.count, GROUP_GROUND);
    int touching = 0;
    for (int i = 0; i < step->car->wheels.count; i++) {
        const CarWheel *wheel = &step->car->wheels.items[i];
        WheelState *state = &step->vehicle->wheels[i];
        bool on_ground = rays[i].hit && vec3_dot(rays[i].normal, step->up) > 0.5f;
        float fraction = on_ground ? rays[i].fraction : 1;
        state->surface = on_ground ? rays[i].material : NULL;
        state->point = vec3_lerp(rays[i].from, rays[i].to, fraction);
        state->normal = rays[i].normal;
        state->spring_m = maxf(wheel->rest_m - (1 - fraction) * reach_of(wheel), -1);
        if (state->surface)
            state->spring_m -= bump_m(state->surface, state->point);
        touching += state->surface != NULL;
    }
    return touching;
}

/* One wheel's meeting with the ground. */
typedef struct {
    Vec3 arm; /* from the centre of mass */
    Vec3 velocity_mps;
    float load_n;
} Patch;

static Patch press_spring(const VehicleStep *step, int index) {
    const CarPhysics *physics = &step->vehicle->physics;
    const WheelState *state = &step->vehicle->wheels[index];
    Patch patch = {vec3_sub(state->point, step->center)};
    patch.velocity_mps =
        vec3_add(step->motion.velocity_mps, vec3_cross(step->motion.spin_radps, patch.arm));
    float closing_mps = -vec3_dot(patch.velocity_mps, state->normal);
    float rest_m = step->car->wheels.items[index].rest_m, pressed_m = rest_m - state->spring_m;
    /* The bump stop damps as well as pushes, or it would throw the car back up from a landing. */
    float into_stop_m = maxf(0, pressed_m - 0.7f * rest_m);
    float damper = physics->damper_ns_per_m_kg + 20 * rampf(0, 0.2f * rest_m, into_stop_m);
    float lift_mps2 = GRAVITY_MPS2 + damper * closing_mps +
                      physics->spring_n_per_m_kg * (pressed_m - physics->sag_m + 3 * into_stop_m);
    patch.load_n =
        step->car->mass_kg * physics->load_share[index] * clampf(lift_mps2, 0, 16 * GRAVITY_MPS2);
    return patch;
}

/* In a corner the front brakes do the slowing, and the rear tyres keep the tail in line. */
static SlipLimit abs_limit(const Car *car, bool front) {
    if (car->abs == 0)
        return (SlipLimit){0};
    float straight = 1 - sqrtf(1 - car_abs_grip_share(car));
    return front ? (SlipLimit){straight, straight} : (SlipLimit){0.8f * straight, 0.3f};
}

/* In a drift the rear wheels may spin, which is what keeps the tail out. */
static SlipLimit traction_limit(const VehicleStep *step, bool front) {
    if (!step->assisted)
        return (SlipLimit){0};
    return (SlipLimit){0.95f, front ? 0.45f : lerpf(0.45f, 1, step->vehicle->drift)};
}

/* `axle_share` is the wheel's part of the load on its axle, against an even part. */
static Tyre describe_tyre(const VehicleStep *step, int index, float load_n, float axle_share) {
    const Car *car = step->car;
    const CarWheel *wheel = &car->wheels.items[index];
    const CarPhysics *physics = &step->vehicle->physics;
    const Material *surface = step->vehicle->wheels[index].surface;
    float carried_kg = car->mass_kg * physics->load_share[index];
    /* A limited-slip differential sends more to the wheel that can use it. */
    float drive_share = physics->drive_share[index] * (1 + axle_share) / 2;
    Tyre tyre = {
        .grip_n = load_n * physics->friction * surface->grip * (wheel->front ? 1 : car->rear_grip) *
                  tyre_load_factor(load_n / (carried_kg * GRAVITY_MPS2)),
        .slide_grip = lerpf(wheel_slide_grip(car, wheel), 1, 0.7f * surface->looseness),
        .peak_slip = peak_slip_on(surface) * (wheel->front ? 1 : REAR_PEAK_SLIP),
        .carried_kg = carried_kg,
        .drive_n = step->demand.drive_n * drive_share,
        /* The brakes are shared out as the weight is, as a proportioning valve would. */
        .brake_n = step->demand.brake * car->brakes * (BRAKES_MPS2 / GRAVITY_MPS2) * load_n +
                   step->demand.engine_brake_n * drive_share,
        .driving = traction_limit(step, wheel->front),
        .braking = abs_limit(car, wheel->front),
    };
    if (step->handbrake && !wheel->front) {
        tyre.drive_n = 0;
        tyre.brake_n += HANDBRAKE_G * GRAVITY_MPS2 * carried_kg;
        tyre.braking = (SlipLimit){0};
    }
    return tyre;
}

static void push_at(VehicleStep *step, Vec3 force_n, Vec3 arm) {
    step->force_n = vec3_add(step->force_n, force_n);
    step->torque_nm = vec3_add(step->torque_nm, vec3_cross(arm, force_n));
}

/* `steering` is the cosine and sine of the wheel's angle. */
static void push_wheel(VehicleStep *step, int index, const Patch *patch, const Tyre *tyre,
                       Vec2 steering) {
    WheelState *state = &step->vehicle->wheels[index];
    Vec3 axle = step->vehicle->physics.wheel_left[index];
    /* The inner wheel turns further, or the pair would scrub against each other in a tight turn. */
    float aside_m = step->car->wheels.items[index].mount.x - step->vehicle->physics.hull_center.x;
    steering.x -= steering.y * aside_m / step->vehicle->physics.wheelbase_m;
    axle = (Vec3){axle.x * steering.x - axle.y * steering.y,
                  axle.x * steering.y + axle.y * steering.x, axle.z};
    Vec3 left = vec3_unit(vec3_on_plane(step_to_world(step, axle), state->normal));
    Vec3 ahead = vec3_cross(left, state->normal);
    float along_mps = vec3_dot(patch->velocity_mps, ahead);
    TyreForce force =
        tyre_step(tyre, along_mps, vec3_dot(patch->velocity_mps, left), &state->slip_mps);
    state->skid = patch->load_n > 0 ? force.skid : 0;
    float drag_n = signf(along_mps) * patch->load_n * surface_drag(state->surface, along_mps);
    push_at(step,
            vec3_step(vec3_scale(state->normal, patch->load_n), ahead, force.along_n - drag_n),
            patch->arm);
    push_at(step, vec3_scale(left, force.across_n),
            vec3_step(vec3_on_plane(patch->arm, step->up), step->up,
                      -step->vehicle->physics.lean_arm_m));
}

/* With nothing to push against, a driven wheel races ahead and the engine flares. */
static void hang_wheel(const VehicleStep *step, int index) {
    WheelState *state = &step->vehicle->wheels[index];
    bool driven = step->demand.drive_n * step->vehicle->physics.drive_share[index] > 0;
    state->slip_mps = approachf(state->slip_mps, driven ? 0.3f * step->speed_mps : 0, 40 * TICK_S);
    state->skid = 0;
}

static void roll_wheel(const VehicleStep *step, int index) {
    const CarWheel *wheel = &step->car->wheels.items[index];
    WheelState *state = &step->vehicle->wheels[index];
    state->steer_rad = wheel->front ? step->steer_rad : 0;
    state->spin_rad += (step->speed_mps + state->slip_mps) / wheel->radius_m * TICK_S;
    state->spin_rad -= 2 * PI * (float)(int)(state->spin_rad * (1 / (2 * PI)));
}

/* Tyres grip by slipping, so a parked car would creep down any slope without this. */
static void hold_on_slope(VehicleStep *step) {
    const float PARKED_MPS = 0.3f;
    Vec3 velocity = step->motion.velocity_mps;
    if (step->demand.brake == 0 || step->demand.drive_n != 0 || step->up.z < 0.95f ||
        vec3_dot(velocity, velocity) > PARKED_MPS * PARKED_MPS)
        return;
    for (int i = 0; i < step->car->wheels.count; i++) {
        const WheelState *state = &step->vehicle->wheels[i];
        float weight_n = step->car->mass_kg * step->vehicle->physics.load_share[i] * GRAVITY_MPS2;
        if (state->surface)
            step->force_n =
                vec3_step(step->force_n, vec3_on_plane(VEC3_UP, state->normal), weight_n);
    }
}

void wheels_push(VehicleStep *step) {
    const CarWheel *wheels = step->car->wheels.items;
    Patch patches[MAX_WHEELS];
    float axle_load_n[2] = {0}, axle_wheels[2] = {0};
    for (int i = 0; i < step->car->wheels.count; i++) {
        patches[i] = step->vehicle->wheels[i].surface ? press_spring(step, i) : (Patch){0};
        axle_load_n[wheels[i].front] += patches[i].load_n;
        axle_wheels[wheels[i].front]++;
    }
    const Vec2 steering[2] = {{1, 0}, {cosf(step->steer_rad), sinf(step->steer_rad)}};
    for (int i = 0; i < step->car->wheels.count; i++) {
        int axle = wheels[i].front;
        if (step->vehicle->wheels[i].surface) {
            float share = patches[i].load_n * axle_wheels[axle] / maxf(axle_load_n[axle], 1);
            Tyre tyre = describe_tyre(step, i, patches[i].load_n, share);
            push_wheel(step, i, &patches[i], &tyre, steering[axle]);
        } else {
            hang_wheel(step, i);
        }
        roll_wheel(step, i);
    }
    hold_on_slope(step);
}
