#include "game/sim/components/vehicle.h"

#include "game/sim/components/body.h"
#include "game/sim/components/transform.h"
#include "game/sim/components/vehicle_step.h"
#include "game/sim/sim.h"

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
    FIELD(WheelState, slip_mps, FIELD_FLOAT, .min = -1e4, .max = 1e4),
    FIELD(WheelState, spin_rad, FIELD_FLOAT, .min = -7, .max = 7, .cosmetic = true),
    FIELD(WheelState, steer_rad, FIELD_FLOAT, .min = -2, .max = 2, .cosmetic = true),
    {0},
};
static const Schema WHEEL_SCHEMA = {"wheel", sizeof(WheelState), WHEEL_FIELDS};

static const Field VEHICLE_FIELDS[] = {
    /* Cosmetic in that the car's hash speaks for it: its file's name changes nothing. */
    FIELD(Vehicle, car, FIELD_REF, .cosmetic = true, .kind = "cardata"),
    FIELD(Vehicle, steer, FIELD_FLOAT, .min = -1, .max = 1),
    FIELD(Vehicle, drift, FIELD_FLOAT, .max = 1),
    FIELD(Vehicle, air_ticks, FIELD_INT, .max = 1e9),
    FIELD(Vehicle, last_velocity_mps, FIELD_FLOAT, .min = -1000, .max = 1000, .cosmetic = true),
    FIELD(Vehicle, scrape_ns, FIELD_FLOAT, .max = 1e9),
    FIELD(Vehicle, drivetrain, FIELD_STRUCT, .schema = &DRIVETRAIN_SCHEMA),
    FIELD(Vehicle, damage, FIELD_STRUCT, .schema = &DAMAGE_SCHEMA),
    FIELD(Vehicle, wheels, FIELD_ARRAY, .item = ITEM_STRUCT(WheelState, WHEEL_SCHEMA)),
    {0},
};
const Schema VEHICLE_STATE = {"vehicle", sizeof(Vehicle), VEHICLE_FIELDS};

void vehicle_fit(Vehicle *vehicle, const Car *car) {
    fields_set_defaults(&VEHICLE_STATE, vehicle);
    vehicle->car = ref_to(car);
    vehicle->physics = car_physics(car);
    for (int i = 0; i < car->wheels.count; i++)
        vehicle->wheels[i].spring_m = car->wheels.items[i].rest_m - vehicle->physics.sag_m;
    vehicle->drivetrain.rpm = car->idle_rpm;
    vehicle_settle(vehicle);
}

void vehicle_start(World *world, Entity entity, const Spawn *spawn) {
    if (spawn->details)
        vehicle_fit(world_state(world, entity, VEHICLE), spawn->details);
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
    vehicle->steer = vehicle->drift = vehicle->scrape_ns = 0;
    vehicle->last_velocity_mps = (Vec3){0};
    vehicle->drivetrain.gear = gearing_best_gear(vehicle_car(vehicle), &vehicle->physics, 0);
    for (int i = 0; i < MAX_WHEELS; i++)
        vehicle->wheels[i].slip_mps = 0;
}

Vec3 vehicle_inertia_box_m(const Vehicle *vehicle) {
    /* The overhangs are light. A hull smaller than the wheels' spread would shake on its springs.
     */
    const CarPhysics *physics = &vehicle->physics;
    return vec3_max(
        vec3_mul(physics->hull_size_m, (Vec3){1, 0.85f, 1}),
        (Vec3){physics->track_m, 1.2f * physics->wheelbase_m, 0.45f * physics->track_m});
}

static void sense_motion(VehicleStep *step) {
    Vehicle *vehicle = step->vehicle;
    Quat rotation = step->motion.pose.rotation;
    step->left = quat_rotate(rotation, VEC3_LEFT);
    step->up = quat_rotate(rotation, VEC3_UP);
    step->forward = vec3_cross(step->left, step->up);
    step->center =
        vec3_add(step->motion.pose.position, step_to_world(step, vehicle->physics.center_of_mass));
    step->speed_mps = vec3_dot(step->motion.velocity_mps, step->forward);
    float to_rear_axle_m = vehicle->physics.wheelbase_m * step->car->front_weight;
    float sideways_mps = vec3_dot(step->motion.velocity_mps, step->left) -
                         to_rear_axle_m * vec3_dot(step->motion.spin_radps, step->up);
    vehicle->slide_rad = atan2f(sideways_mps, maxf(fabsf(step->speed_mps), 3));
}

static void run_engine(VehicleStep *step, Controls controls, bool held) {
    Vehicle *vehicle = step->vehicle;
    float daring = vehicle->air_ticks > 0 ? 1 : rampf(0.15f, 0.3f, fabsf(vehicle->slide_rad));
    DriveRequest request = {
        .throttle = (float)controls.throttle / INPUT_FULL_PEDAL,
        .brake = (float)controls.brake / INPUT_FULL_PEDAL,
        .buttons = controls.buttons,
        .held = held,
        .speed_mps = step->speed_mps,
        .spin_mps = wheels_spin_mps(step),
        .power_share = damage_power_share(&vehicle->damage),
        .daring = daring * rampf(8, 16, step->speed_mps),
    };
    step->demand = drivetrain_step(&vehicle->drivetrain, step->car, &vehicle->physics, &request);
}

/* Downforce and nitro need the road: in the air they would spoil every jump's arc. */
static void push_body(VehicleStep *step, bool on_ground) {
    const CarPhysics *physics = &step->vehicle->physics;
    Vec3 velocity = step->motion.velocity_mps;
    float drag_ns_per_m =
        minf(physics->drag_n_per_mps2 * vec3_length(velocity), 0.5f * step->car->mass_kg / TICK_S);
    step->force_n = vec3_step(step->force_n, velocity, -drag_ns_per_m);
    if (!on_ground)
        return;
    step->force_n = vec3_step(step->force_n, step->up,
                              -physics->downforce_n_per_mps2 * step->speed_mps * step->speed_mps);
    step->force_n = vec3_step(step->force_n, step->forward, step->demand.thrust_n);
}

/* The hull has no friction, which would hook a corner on a wall and spin the car. It is slowed
 * through its middle instead, so that riding the wall is no way round a bend. */
static void scrape(VehicleStep *step) {
    const float FRICTION = 0.5f;
    if (step->vehicle->scrape_ns == 0)
        return;
    Vec3 velocity = step->motion.velocity_mps;
    float impulse_ns = minf(FRICTION * step->vehicle->scrape_ns,
                            0.5f * step->car->mass_kg * vec3_length(velocity));
    step->force_n = vec3_step(step->force_n, vec3_unit(velocity), -impulse_ns / TICK_S);
    step->vehicle->scrape_ns = 0;
}

static void shake_flaps(const VehicleStep *step) {
    Vehicle *vehicle = step->vehicle;
    Vec3 velocity = step->motion.velocity_mps;
    Vec3 felt_mps2 =
        vec3_step(vec3_scale(vec3_sub(vehicle->last_velocity_mps, velocity), 1 / TICK_S), VEC3_UP,
                  -GRAVITY_MPS2);
    damage_swing_flaps(&vehicle->damage, step_to_local(step, felt_mps2),
                       step_to_local(step, vec3_scale(velocity, -1)));
    vehicle->last_velocity_mps = velocity;
}

void vehicle_drive(Vehicle *vehicle, const Chassis *chassis, Controls controls, bool held) {
    VehicleStep step = {vehicle_car(vehicle),
                        vehicle,
                        chassis->world,
                        chassis->motion,
                        .handbrake = controls.buttons & BUTTON_HANDBRAKE,
                        .assisted = !(controls.buttons & BUTTON_NO_ASSIST)};
    sense_motion(&step);
    int touching = wheels_find_ground(&step);
    bool on_ground = touching > 0;
    vehicle->air_ticks = on_ground ? 0 : vehicle->air_ticks + 1;
    step.peak_slip = wheels_peak_slip(vehicle);
    run_engine(&step, controls, held);
    steering_turn(&step, controls.steer);
    wheels_push(&step);
    push_body(&step, on_ground);
    if (on_ground)
        steering_steady_slide(&step);
    else
        steering_level_flight(&step);
    if (on_ground && touching < step.car->wheels.count)
        steering_keep_upright(&step);
    scrape(&step);
    shake_flaps(&step);
    body_push(chassis->body, step.force_n, step.torque_nm);
    body_limit_spin(chassis->body, step.car->max_spin_radps);
}

void vehicle_drive_row(const Rows *rows, int row, bool held) {
    const Sim *sim = rows->game;
    const Transform *transform = (const Transform *)rows->columns[TRANSFORM] + row;
    const Controls *controls = (const Controls *)rows->columns[CONTROLS] + row;
    const Body *body = (const Body *)rows->columns[BODY] + row;
    Vehicle *vehicle = (Vehicle *)rows->columns[VEHICLE] + row;
    if (rows->columns[KART] || !vehicle_car(vehicle) || !body_is_moving(body->handle))
        return;
    Chassis chassis = {
        sim->physics, body->handle, {transform->pose, body->velocity_mps, body->spin_radps}};
    vehicle_drive(vehicle, &chassis, *controls, held);
}

void vehicle_system(const Rows *rows) {
    for (int row = 0; row < rows->count; row++)
        vehicle_drive_row(rows, row, false);
}

void vehicle_take_contact(Vehicle *vehicle, Pose pose, const Contact *contact, int side) {
    const CarPhysics *physics = &vehicle->physics;
    Vec3 offset = vec3_sub(pose_to_local(pose, contact->point), physics->hull_center);
    Vec3 size = physics->hull_size_m;
    Hit hit = {
        {2 * offset.x / size.x, 2 * offset.y / size.y, 2 * offset.z / size.z},
        quat_rotate(quat_inverse(pose.rotation), vec3_scale(contact->normal, side ? 1 : -1)),
        contact->impulse_ns,
        contact->slide_mps,
    };
    damage_take_hit(&vehicle->damage, vehicle_car(vehicle), &hit);
    if (contact->owners[1 - side].generation == 0)
        vehicle->scrape_ns += contact->impulse_ns;
}

void damage_system(void *game) {
    const Sim *sim = game;
    int count;
    const Contact *contacts = physics_contacts(sim->physics, &count);
    for (const Contact *contact = contacts; count--; contact++) {
        for (int side = 0; side < 2 && !contact->sensor; side++) {
            Entity entity = contact_entity(contact, side);
            Vehicle *vehicle = world_state(sim->world, entity, VEHICLE);
            const Transform *transform = world_state(sim->world, entity, TRANSFORM);
            if (vehicle && !world_tuning(sim->world, entity, KART))
                vehicle_take_contact(vehicle, transform->previous, contact, side);
        }
    }
}
