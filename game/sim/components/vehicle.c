#include "game/sim/components/vehicle.h"

#include "game/sim/components/body.h"
#include "game/sim/components/racer.h"
#include "game/sim/components/transform.h"
#include "game/sim/race.h"
#include "game/sim/tyre.h"

/* From the centre to full lock, and back, on a keyboard. */
#define STEER_IN_S 0.22f
#define STEER_OUT_S 0.1f
/* Rays start this far above the spring, so that a wheel still finds the road after a hard landing.
 */
#define RAY_HEADROOM_M 0.3f
/* A little more grip at the rear makes a car at its limit run wide, and not spin. */
#define REAR_GRIP 1.14f

static const Field CONTROLS_FIELDS[] = {
    FIELD(Controls, steer, FIELD_INT, .min = INT8_MIN, .max = INT8_MAX),
    FIELD(Controls, throttle, FIELD_INT, .max = UINT8_MAX),
    FIELD(Controls, brake, FIELD_INT, .max = UINT8_MAX),
    FIELD(Controls, buttons, FIELD_INT, .max = UINT8_MAX),
    {0},
};
const Schema CONTROLS_STATE = {"controls", sizeof(Controls), CONTROLS_FIELDS};

static const Field WHEEL_FIELDS[] = {
    FIELD(WheelState, spring_m, FIELD_FLOAT, .min = -2, .max = 2),
    FIELD(WheelState, spin_rad, FIELD_FLOAT, .min = -7, .max = 7, .cosmetic = true),
    FIELD(WheelState, steer_rad, FIELD_FLOAT, .min = -2, .max = 2, .cosmetic = true),
    {0},
};
static const Schema WHEEL_SCHEMA = {"wheel", sizeof(WheelState), WHEEL_FIELDS};

static const Field VEHICLE_FIELDS[] = {
    /* Cosmetic in that the car's hash speaks for it: its file's name changes nothing. */
    FIELD(Vehicle, car, FIELD_REF, .required = true, .cosmetic = true, .kind = "cardata"),
    FIELD(Vehicle, steer, FIELD_FLOAT, .min = -1, .max = 1),
    FIELD(Vehicle, drivetrain, FIELD_STRUCT, .schema = &DRIVETRAIN_SCHEMA),
    FIELD(Vehicle, damage, FIELD_STRUCT, .schema = &DAMAGE_SCHEMA),
    FIELD(Vehicle, wheels, FIELD_ARRAY, .item = ITEM_STRUCT(WheelState, WHEEL_SCHEMA)),
    {0},
};
const Schema VEHICLE_STATE = {"vehicle", sizeof(Vehicle), VEHICLE_FIELDS};

void vehicle_start(World *world, Entity entity, const Spawn *spawn) {
    Vehicle *vehicle = world_state(world, entity, VEHICLE);
    const Car *car = spawn->details;
    vehicle->car = ref_to(car);
    vehicle_restored(world, entity);
    for (int i = 0; car && i < car->wheels.count; i++)
        vehicle->wheels[i].spring_m = car->wheels.items[i].rest_m - vehicle->physics.sag_m;
}

void vehicle_restored(World *world, Entity entity) {
    Vehicle *vehicle = world_state(world, entity, VEHICLE);
    const Car *car = vehicle_car(vehicle);
    if (!car)
        return;
    vehicle->physics = car_physics(car);
    if (vehicle->drivetrain.gear > car->gears.count)
        vehicle->drivetrain.gear = car->gears.count;
}

void vehicle_settle(Vehicle *vehicle) {
    vehicle->steer = 0;
    vehicle->drivetrain.gear = 1;
}

float vehicle_lock_rad(const Vehicle *vehicle, float speed_mps) {
    const Car *car = vehicle_car(vehicle);
    float grip_mps2 = GRAVITY_MPS2 * car_grip_g(car, &vehicle->physics, speed_mps);
    float tightest_curvature = grip_mps2 / maxf(speed_mps * speed_mps, 1);
    return minf(car->max_turn_rad,
                vehicle->physics.wheelbase_m * tightest_curvature + 0.42f * TYRE_PEAK_SLIP);
}

/* One car through one tick. */
typedef struct {
    const Car *car;
    Vehicle *vehicle;
    const Body *body;
    Pose pose;
    Vec3 center, up;
    float speed_mps; /* along its nose */
    float slide_rad; /* from its nose to the way it is going, positive to the left */
    float steer_rad;
    bool handbrake;
    DriveDemand demand;
    Vec3 force_n, torque_nm;
} Step;

static void push_at(Step *step, Vec3 force_n, Vec3 point) {
    step->force_n = vec3_add(step->force_n, force_n);
    step->torque_nm = vec3_add(step->torque_nm, vec3_cross(vec3_sub(point, step->center), force_n));
}

static void steer(Step *step, int input) {
    Vehicle *vehicle = step->vehicle;
    float wanted = clampf((float)input / INPUT_FULL_STEER, -1, 1);
    bool returning = (wanted - vehicle->steer) * vehicle->steer < 0;
    vehicle->steer =
        approachf(vehicle->steer, wanted, TICK_S / (returning ? STEER_OUT_S : STEER_IN_S));
    /* In a slide the front wheels swing towards the way the car is going, as caster makes real
     * ones do. Without it, keys could never catch one. */
    float excess_rad = step->slide_rad - clampf(step->slide_rad, -TYRE_PEAK_SLIP, TYRE_PEAK_SLIP);
    float caster_rad = 0.8f * excess_rad * rampf(6, 12, step->speed_mps);
    float limit_rad = step->car->max_turn_rad;
    step->steer_rad =
        clampf(vehicle->steer * vehicle_lock_rad(vehicle, step->speed_mps) + caster_rad, -limit_rad,
               limit_rad);
}

static float reach_of(const CarWheel *wheel) {
    return RAY_HEADROOM_M + wheel->rest_m + wheel->radius_m;
}

static void find_ground(Step *step, const Physics *physics) {
    Ray rays[MAX_WHEELS];
    for (int i = 0; i < step->car->wheels.count; i++) {
        const CarWheel *wheel = &step->car->wheels.items[i];
        Vec3 down = quat_rotate(step->pose.rotation, vec3_unit(wheel->down));
        rays[i].from = vec3_step(pose_to_world(step->pose, wheel->mount), down, -RAY_HEADROOM_M);
        rays[i].to = vec3_step(rays[i].from, down, reach_of(wheel));
    }
    physics_cast(physics, rays, step->car->wheels.count, GROUP_GROUND);
    for (int i = 0; i < step->car->wheels.count; i++) {
        const CarWheel *wheel = &step->car->wheels.items[i];
        WheelState *state = &step->vehicle->wheels[i];
        bool on_ground = rays[i].hit && vec3_dot(rays[i].normal, step->up) > 0.5f;
        float fraction = on_ground ? rays[i].fraction : 1;
        state->surface = on_ground ? rays[i].material : NULL;
        state->spring_m = wheel->rest_m - (1 - fraction) * reach_of(wheel);
        state->point = vec3_lerp(rays[i].from, rays[i].to, fraction);
        state->normal = rays[i].normal;
        state->skid = 0;
    }
}

static float spring_force_n(const Step *step, int index, float closing_mps) {
    const CarPhysics *physics = &step->vehicle->physics;
    float rest_m = step->car->wheels.items[index].rest_m;
    float pressed_m = rest_m - step->vehicle->wheels[index].spring_m;
    float into_bump_stop_m = maxf(0, pressed_m - 0.7f * rest_m);
    float lift_mps2 =
        GRAVITY_MPS2 +
        physics->spring_n_per_m_kg * (pressed_m - physics->sag_m + 3 * into_bump_stop_m) +
        physics->damper_ns_per_m_kg * closing_mps;
    return step->car->mass_kg * physics->load_share[index] *
           clampf(lift_mps2, 0, 12 * GRAVITY_MPS2);
}

static Tyre describe_tyre(const Step *step, int index, float load_n) {
    const Car *car = step->car;
    const CarWheel *wheel = &car->wheels.items[index];
    const CarPhysics *physics = &step->vehicle->physics;
    const Material *surface = step->vehicle->wheels[index].surface;
    float carried_kg = car->mass_kg * physics->load_share[index];
    /* Rubber gives less for each newton as it is pressed harder, so weight transfer costs grip. */
    float sensitivity = 1 - 0.06f * clampf(load_n / (carried_kg * GRAVITY_MPS2) - 1, -1, 3);
    /* The brakes are shared out as the weight is, as a proportioning valve would. */
    float brake_n = step->demand.brake * car->brakes * BRAKES_MPS2 * load_n / GRAVITY_MPS2;
    return (Tyre){
        .grip_n = load_n * physics->friction * surface->grip * sensitivity *
                  (wheel->front ? 1 : REAR_GRIP),
        .slide_grip = clampf(0.68f + 0.36f * wheel->drift_grip / car->grip, 0.68f, 1),
        .carried_kg = carried_kg,
        .drive_n = step->demand.drive_n * physics->drive_share[index],
        .brake_n = brake_n + load_n * surface->rolling_drag,
        .abs = car->abs,
        .locked = step->handbrake && !wheel->front,
    };
}

static void load_wheel(Step *step, int index) {
    const CarWheel *wheel = &step->car->wheels.items[index];
    WheelState *state = &step->vehicle->wheels[index];
    Vec3 velocity =
        vec3_add(step->body->velocity_mps,
                 vec3_cross(step->body->spin_radps, vec3_sub(state->point, step->center)));
    float load_n = spring_force_n(step, index, -vec3_dot(velocity, state->normal));
    push_at(step, vec3_scale(state->normal, load_n), state->point);

    Vec3 axle = vec3_scale(wheel->axle, signf(wheel->axle.x));
    if (wheel->front)
        axle = quat_rotate(quat_around(VEC3_UP, step->steer_rad), axle);
    Vec3 left = vec3_unit(vec3_on_plane(quat_rotate(step->pose.rotation, axle), state->normal));
    Vec3 ahead = vec3_cross(left, state->normal);
    Tyre tyre = describe_tyre(step, index, load_n);
    TyreForce force = tyre_force(&tyre, vec3_dot(velocity, ahead), vec3_dot(velocity, left));
    state->skid = force.skid;
    push_at(step, vec3_scale(ahead, force.along_n), state->point);

    /* Cornering force acts above the road, at the roll centre, and that sets how far it leans. */
    float lean = 1 + step->car->roll * (step->car->roll < 0 ? 1 : 0.3f);
    float center_height_m = vec3_dot(vec3_sub(step->center, state->point), step->up);
    push_at(step, vec3_scale(left, force.across_n),
            vec3_step(state->point, step->up, center_height_m * (1 - lean)));
}

static void turn_wheel(Step *step, int index) {
    const CarWheel *wheel = &step->car->wheels.items[index];
    WheelState *state = &step->vehicle->wheels[index];
    state->steer_rad = wheel->front ? step->steer_rad : 0;
    if (wheel->front || !step->handbrake)
        state->spin_rad =
            fmodf(state->spin_rad + step->speed_mps / wheel->radius_m * TICK_S, 2 * PI);
}

/* Once all four tyres slide, nothing in them stops a spin. This does what stability control would,
 * and eases off for a driver who holds the handbrake. */
static void steady_slide(Step *step) {
    float depth = rampf(0.15f, 0.6f, fabsf(step->slide_rad)) * rampf(2, 10, step->speed_mps);
    float toward_travel = signf(step->slide_rad);
    float spinning_out_radps = maxf(0, -toward_travel * vec3_dot(step->body->spin_radps, step->up));
    float correction_radps2 =
        depth * (1.5f + 7 * spinning_out_radps) * (step->handbrake ? 0.3f : 1);
    float length_m = step->vehicle->physics.hull_size_m.y;
    float inertia_kg_m2 = step->car->mass_kg * length_m * length_m / 13;
    step->torque_nm =
        vec3_step(step->torque_nm, step->up, toward_travel * correction_radps2 * inertia_kg_m2);
}

static void push_air(Step *step, bool on_ground) {
    const CarPhysics *physics = &step->vehicle->physics;
    Vec3 velocity = step->body->velocity_mps;
    step->force_n =
        vec3_step(step->force_n, velocity, -physics->drag_n_per_mps2 * vec3_length(velocity));
    if (on_ground)
        step->force_n =
            vec3_step(step->force_n, step->up,
                      -physics->downforce_n_per_mps2 * step->speed_mps * step->speed_mps);
}

static void drive(Step *step, const Physics *physics, Controls controls, bool held) {
    step->center = pose_to_world(step->pose, step->body->center);
    step->up = quat_rotate(step->pose.rotation, VEC3_UP);
    step->speed_mps =
        vec3_dot(step->body->velocity_mps, quat_rotate(step->pose.rotation, VEC3_FORWARD));
    float sideways_mps =
        vec3_dot(step->body->velocity_mps, quat_rotate(step->pose.rotation, VEC3_LEFT));
    step->slide_rad = atan2f(sideways_mps, maxf(fabsf(step->speed_mps), 1));
    step->handbrake = controls.buttons & BUTTON_HANDBRAKE;
    Pedals pedals = {(float)controls.throttle / INPUT_FULL_PEDAL,
                     (float)controls.brake / INPUT_FULL_PEDAL, held};
    step->demand = drivetrain_step(&step->vehicle->drivetrain, step->car, &step->vehicle->physics,
                                   pedals, step->speed_mps);
    steer(step, controls.steer);
    find_ground(step, physics);
    bool on_ground = false;
    for (int i = 0; i < step->car->wheels.count; i++) {
        turn_wheel(step, i);
        if (step->vehicle->wheels[i].surface) {
            load_wheel(step, i);
            on_ground = true;
        }
    }
    if (on_ground)
        steady_slide(step);
    push_air(step, on_ground);
    body_push(step->body->handle, step->force_n, step->torque_nm);
    body_limit_spin(step->body->handle, step->car->max_spin_radps);
}

void vehicle_system(const Rows *rows) {
    const Race *race = rows->game;
    const Transform *transforms = rows->columns[TRANSFORM];
    const Controls *controls = rows->columns[CONTROLS];
    const Racer *racers = rows->columns[RACER];
    const Body *bodies = rows->columns[BODY];
    Vehicle *vehicles = rows->columns[VEHICLE];
    for (int i = 0; i < rows->count; i++) {
        Step step = {vehicle_car(&vehicles[i]), &vehicles[i], &bodies[i], transforms[i].pose};
        if (step.car)
            drive(&step, race->physics, controls[i], racer_is_held(&racers[i], race));
    }
}
