/* The physical figures that follow from a car's file. */
#include "game/sim/car/car.h"
#include "game/sim/car/gearing.h"
#include "game/sim/car/grip.h"
#include "game/sim/units.h"

#define AIR_DENSITY_KG_M3 1.2f
#define WATTS_PER_HP 745.7f
#define DRIVETRAIN_EFFICIENCY 0.9f
#define NITRO_MOST_MPS2 5.0f

/* The middle of the front wheels, or of the others. */
static Vec3 axle_center(const Car *car, bool front, int *count) {
    Vec3 sum = {0};
    *count = 0;
    for (const CarWheel *wheel = car->wheels.items; wheel != car->wheels.items + car->wheels.count;
         wheel++) {
        if (wheel->front == front) {
            sum = vec3_add(sum, wheel->mount);
            ++*count;
        }
    }
    return vec3_scale(sum, *count ? 1 / (float)*count : 0);
}

static void derive_geometry(const Car *car, CarPhysics *physics) {
    int front_count, rear_count;
    Vec3 front = axle_center(car, true, &front_count), rear = axle_center(car, false, &rear_count);
    float front_drive = car_front_drive_share(car);
    Vec3 low = car->wheels.items[0].mount, high = low;
    for (int i = 0; i < car->wheels.count; i++) {
        const CarWheel *wheel = &car->wheels.items[i];
        float on_axle = (float)(wheel->front ? front_count : rear_count);
        physics->load_share[i] =
            (wheel->front ? car->front_weight : 1 - car->front_weight) / on_axle;
        physics->drive_share[i] = (wheel->front ? front_drive : 1 - front_drive) / on_axle;
        physics->wheel_radius_m += wheel->radius_m * physics->drive_share[i];
        physics->ground_z += physics->load_share[i] *
                             (wheel->mount.z - wheel->rest_m + physics->sag_m - wheel->radius_m);
        physics->wheel_down[i] = vec3_unit(wheel->down);
        physics->wheel_left[i] = vec3_unit(vec3_scale(wheel->axle, signf(wheel->axle.x)));
        low = vec3_min(low, wheel->mount);
        high = vec3_max(high, wheel->mount);
    }
    physics->wheelbase_m = rear.y - front.y;
    physics->track_m = high.x - low.x;
    Vec3 size = car->size_m;
    physics->hull_size_m = (Vec3){
        size.x > 0.3f ? size.x : physics->track_m * 1.15f,
        size.y > 0.3f ? size.y : (high.y - low.y) * 1.55f,
        size.z > 0.3f ? size.z : physics->track_m * 0.6f,
    };
    Vec3 middle = vec3_lerp(front, rear, 0.5f);
    /* Clear of the road at full bump, and low enough to meet a cone. */
    float clearance_m = clampf(physics->wheel_radius_m * 0.6f, 0.16f, 0.5f);
    physics->hull_center =
        (Vec3){middle.x, middle.y, physics->ground_z + clearance_m + physics->hull_size_m.z / 2};
    physics->center_of_mass =
        (Vec3){middle.x, lerpf(rear.y, front.y, car->front_weight),
               physics->ground_z + minf(physics->track_m * 0.27f, physics->wheelbase_m * 0.17f)};
}

/* Cornering force acts above the road, at the roll centre, and that sets how far the car leans.
 * The arm is never so long that grip alone could tip it over. */
static float find_lean_arm_m(const Car *car, const CarPhysics *physics) {
    float lean = 1 + car->roll * (car->roll < 0 ? 1 : 0.3f);
    float height_m = physics->center_of_mass.z - physics->ground_z;
    float tipping_m = physics->track_m / 2 / physics->friction;
    return lean * minf(height_m, 0.56f * tipping_m);
}

static float find_top_speed(const Car *car, const CarPhysics *physics) {
    float slower = 0, faster = 300;
    for (int i = 0; i < 24; i++) {
        float speed = (slower + faster) / 2;
        float load_n = car->mass_kg * GRAVITY_MPS2 + physics->downforce_n_per_mps2 * speed * speed;
        float resistance_n =
            physics->drag_n_per_mps2 * speed * speed + DRY_ASPHALT.rolling_drag * load_n;
        *(resistance_n * speed < physics->wheel_power_w ? &slower : &faster) = speed;
    }
    return maxf(slower, 1);
}

CarPhysics car_physics(const Car *car) {
    /* The typical 200 bounces at 2.2 Hz, as a firm sports car does. */
    float bounce_radps = 2 * PI * 2.2f * sqrtf(car->spring / 200);
    float shortest_spring_m = 1;
    for (int i = 0; i < car->wheels.count; i++)
        shortest_spring_m = minf(shortest_spring_m, car->wheels.items[i].rest_m);
    CarPhysics physics = {
        .spring_n_per_m_kg = bounce_radps * bounce_radps,
        /* A stronger damper would overshoot within a tick. */
        .damper_ns_per_m_kg = minf(2 * car->damping * bounce_radps, 0.45f / TICK_S),
        /* A spring too soft for its length is preloaded, so that the car keeps some travel. */
        .sag_m = minf(GRAVITY_MPS2 / (bounce_radps * bounce_radps), shortest_spring_m * 0.4f),
        .friction = 0.7f + 2.5f * car->grip,
        .drag_n_per_mps2 =
            AIR_DENSITY_KG_M3 / 2 * (car->drag_area_m2 > 0 ? car->drag_area_m2 : 2.8f * car->drag),
        .downforce_n_per_mps2 = car->downforce * car->mass_kg * 2.2e-4f,
        .wheel_power_w = car->hp * WATTS_PER_HP * DRIVETRAIN_EFFICIENCY,
        .nitro_s = car->nitro_s,
        .nitro_most_mps2 = NITRO_MOST_MPS2,
    };
    physics.nitro_w = car->nitro * physics.wheel_power_w;
    derive_geometry(car, &physics);
    physics.lean_arm_m = find_lean_arm_m(car, &physics);
    physics.top_speed_mps = find_top_speed(car, &physics);
    physics.rpm_per_mps =
        car->final_drive > 0
            ? car->final_drive * 60 / (2 * PI * physics.wheel_radius_m)
            : car->redline_rpm / (physics.top_speed_mps * car->gears.items[car->gears.count - 1]);
    for (int gear = 1; gear < car->gears.count; gear++)
        physics.upshift_mps[gear - 1] = gearing_find_upshift_mps(car, &physics, gear);
    return physics;
}

float car_power_curve(const Car *car, float rpm) {
    float revs = rpm / car->redline_rpm;
    if (revs > 1)
        return maxf(0.2f, 1 - 1.5f * (revs - 1) * (revs - 1));
    /* Torque against the redline's: a hump that peaks at 60% of the redline. */
    float hump = car->torque / (car->torque + 480), from_peak = (revs - 0.6f) / 0.4f;
    return minf(1, revs * maxf(0.55f, 1 + hump * (1 - from_peak * from_peak)));
}

float car_grip_g(const Car *car, const CarPhysics *physics, float speed_mps) {
    float weight_n = car->mass_kg * GRAVITY_MPS2;
    return physics->friction *
           (1 + physics->downforce_n_per_mps2 * speed_mps * speed_mps / weight_n);
}
