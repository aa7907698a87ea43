#include "game/sim/car_limits.h"

#include "game/sim/version.h"

CarLimits car_limits(const Car *car, const CarPhysics *physics, const Material *surface,
                     float speed_mps) {
    float grip = GRAVITY_MPS2 * car_grip_g(car, physics, speed_mps) * (surface ? surface->grip : 1);
    float resistance = physics->drag_n_per_mps2 * speed_mps * speed_mps / car->mass_kg +
                       GRAVITY_MPS2 * (surface ? surface->rolling_drag : 0.012f);
    float engine = 0.92f * physics->wheel_power_w / car->mass_kg / maxf(speed_mps, 8);
    return (CarLimits){minf(engine, grip * (car->drive == DRIVE_ALL ? 1 : 0.6f)) - resistance,
                       minf(0.95f * grip, car->brakes * BRAKES_MPS2) + resistance, 0.95f * grip,
                       resistance, engine};
}
