#include "game/sim/car/gearing.h"

#define REVERSE_TOP_MPS 14.0f
/* At the redline, the engine's turning parts hold this many seconds of its power. */
#define FLYWHEEL_S 0.36f

float gearing_rpm_per_mps(const Car *car, const CarPhysics *physics, int gear) {
    if (gear == GEAR_NEUTRAL)
        return 0;
    if (gear == GEAR_REVERSE)
        return car->redline_rpm / minf(REVERSE_TOP_MPS, physics->top_speed_mps / 3);
    return physics->rpm_per_mps * car->gears.items[gear - 1];
}

float gearing_engine_rpm(const Car *car, float wheel_rpm, float throttle) {
    return maxf(wheel_rpm,
                lerpf(car->idle_rpm, maxf(car->idle_rpm, 0.55f * car->redline_rpm), throttle));
}

float gearing_pull_n(const Car *car, const CarPhysics *physics, int gear, float speed_mps) {
    float rpm_per_mps = gearing_rpm_per_mps(car, physics, gear);
    float rpm = gearing_engine_rpm(car, rpm_per_mps * speed_mps, 1);
    /* The engine has to speed itself up too. In a low gear that is like hauling much more mass. */
    float revs_per_mps = rpm_per_mps / car->redline_rpm;
    float flywheel_kg = 2 * FLYWHEEL_S * physics->wheel_power_w * revs_per_mps * revs_per_mps;
    return physics->wheel_power_w * car_power_curve(car, rpm) * rpm_per_mps * car->mass_kg /
           (rpm * (car->mass_kg + flywheel_kg));
}

float gearing_find_upshift_mps(const Car *car, const CarPhysics *physics, int gear) {
    enum { STEPS = 50 };
    float limiter_mps = car->max_rpm / gearing_rpm_per_mps(car, physics, gear);
    /* From the top down, since a gear too low to be of any use never pulls harder. */
    for (int step = STEPS - 1; step > 0; step--) {
        float speed_mps = limiter_mps * (float)step / STEPS;
        if (gearing_pull_n(car, physics, gear, speed_mps) >
            gearing_pull_n(car, physics, gear + 1, speed_mps))
            return speed_mps;
    }
    return 0;
}

int gearing_best_gear(const Car *car, const CarPhysics *physics, float speed_mps) {
    int gear = 1;
    while (gear < car->gears.count && speed_mps >= physics->upshift_mps[gear - 1])
        gear++;
    return gear;
}
