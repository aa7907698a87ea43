#include "game/sim/car/car_limits.h"

#include "game/sim/car/gearing.h"
#include "game/sim/car/grip.h"
#include "game/sim/units.h"

/* What each axle's tyres can give, as an acceleration of the whole car. */
typedef struct {
    float front, rear;
} AxleGrip;

typedef struct {
    const Car *car;
    const CarPhysics *physics;
    float friction;
    float pressed; /* its weight and downforce, in weights */
} Footing;

/* While it speeds up at `onward_mps2`, which moves weight to the rear. */
static AxleGrip axle_grip(const Footing *footing, float onward_mps2) {
    const CarPhysics *physics = footing->physics;
    float height_m = physics->center_of_mass.z - physics->ground_z;
    float moved = onward_mps2 / GRAVITY_MPS2 * height_m / physics->wheelbase_m;
    float front_share = footing->car->front_weight, rear_share = 1 - front_share;
    float front = maxf(0, front_share * footing->pressed - moved);
    float rear = maxf(0, rear_share * footing->pressed + moved);
    float grip_mps2 = footing->friction * GRAVITY_MPS2;
    return (AxleGrip){grip_mps2 * front * tyre_load_factor(front / front_share),
                      grip_mps2 * rear * tyre_load_factor(rear / rear_share) *
                          footing->car->rear_grip};
}

/* Each of these three depends on its own answer through weight transfer, and settles quickly. */
enum { ROUNDS = 4 };

static float traction_mps2(const Footing *footing, float engine_mps2) {
    float front_drive = car_front_drive_share(footing->car), found = 0;
    for (int round = 0; round < ROUNDS; round++) {
        AxleGrip grip = axle_grip(footing, found);
        found = minf(grip.front, engine_mps2 * front_drive) +
                minf(grip.rear, engine_mps2 * (1 - front_drive));
    }
    return found;
}

static float braking_mps2(const Footing *footing) {
    const Car *car = footing->car;
    float kept =
        car->abs > 0 ? car_abs_grip_share(car) : wheel_slide_grip(car, &car->wheels.items[0]);
    float found = 0;
    for (int round = 0; round < ROUNDS; round++) {
        AxleGrip grip = axle_grip(footing, -found);
        found = minf(kept * (grip.front + 0.92f * grip.rear),
                     car->brakes * BRAKES_MPS2 * footing->pressed);
    }
    return found;
}

static float cornering_mps2(const Footing *footing) {
    /* Steered wheels point partly backwards, and the driven ones must also keep the speed up. */
    const float STEADY_SHARE = 0.97f;
    float found = 0, pressed = footing->pressed;
    for (int round = 0; round < ROUNDS; round++) {
        float moved = minf(pressed, 2 * found / GRAVITY_MPS2 * footing->physics->lean_arm_m /
                                        footing->physics->track_m);
        float outer = pressed + moved, inner = pressed - moved;
        found = STEADY_SHARE * footing->friction * GRAVITY_MPS2 * minf(footing->car->rear_grip, 1) *
                (outer * tyre_load_factor(outer) + inner * tyre_load_factor(inner)) / 2;
    }
    return found;
}

CarLimits car_limits(const Car *car, const CarPhysics *physics, const Material *surface,
                     float speed_mps) {
    surface = surface ?: &DRY_ASPHALT;
    Footing footing = {car, physics, physics->friction * surface->grip,
                       car_grip_g(car, physics, speed_mps) / physics->friction};
    float resistance = physics->drag_n_per_mps2 * speed_mps * speed_mps / car->mass_kg +
                       GRAVITY_MPS2 * footing.pressed * surface_drag(surface, speed_mps);
    int gear = gearing_best_gear(car, physics, speed_mps);
    bool limited = gearing_rpm_per_mps(car, physics, gear) * speed_mps > car->max_rpm;
    float engine = limited ? 0 : gearing_pull_n(car, physics, gear, speed_mps) / car->mass_kg;
    return (CarLimits){traction_mps2(&footing, engine) - resistance,
                       braking_mps2(&footing) + resistance, cornering_mps2(&footing), resistance,
                       engine};
}
