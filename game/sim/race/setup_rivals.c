/* Who the player races against, and in which cars. */
#include "common/memory.h"
#include "game/engine/random.h"
#include "game/sim/car/car_limits.h"
#include "game/sim/kart/rivals.h"

/* Cars whose laps differ by less than this share can race each other. */
#define COMPARABLE_PACE 0.06f

const char *driver_name(int number) {
    static const char *const DRIVERS[MAX_CARS] = {
        "You",         "Ada Apex",      "Rex Redline",  "Mika Mudflap",
        "Tess Torque", "Otto Octane",   "Cleo Camber",  "Gus Gasket",
        "Nia Nitro",   "Sol Sprocket",  "Hana Hairpin", "Baz Bumper",
        "Pia Piston",  "Duke Dipstick", "Chi Chicane",  "Wes Wheelnut",
    };
    return DRIVERS[number];
}

const Car *setup_find_car(const Assets *assets, Mode mode, const char *name, int number) {
    const AssetKind *kind = mode_kinds(mode).car;
    const Car *ours = number ? assets_find_shipped(assets, kind, name) : NULL;
    return ours ?: assets_find(assets, kind, name);
}

/* A right-angled corner, and the straight that leads to the next. */
static float sector_s(const Car *car, const CarPhysics *physics, float radius_m, float straight_m) {
    enum { ROUNDS = 4, STEPS = 16 };
    float corner_mps = 0;
    for (int round = 0; round < ROUNDS; round++)
        corner_mps = minf(sqrtf(car_limits(car, physics, NULL, corner_mps).corner * radius_m),
                          physics->top_speed_mps);
    float speed_mps = corner_mps, time_s = radius_m * PI / 2 / corner_mps,
          run_m = straight_m / STEPS;
    for (int step = 0; step < STEPS; step++) {
        float gain_mps2 = maxf(car_limits(car, physics, NULL, speed_mps).accelerate, 0);
        float next_mps = sqrtf(speed_mps * speed_mps + 2 * gain_mps2 * run_m);
        time_s += 2 * run_m / (speed_mps + next_mps);
        speed_mps = next_mps;
    }
    float shed_mps = speed_mps - corner_mps;
    return time_s +
           shed_mps * shed_mps / (2 * speed_mps * car_limits(car, physics, NULL, speed_mps).brake);
}

/* The time round a made-up lap, so that a field is the same on every circuit. */
static float pace_s(const Car *car) {
    CarPhysics physics = car_physics(car);
    return sector_s(car, &physics, 30, 250) + sector_s(car, &physics, 60, 100) +
           sector_s(car, &physics, 110, 200);
}

/* Each car's probability, or 0 if it is not one of ours or not of the player's pace. With none of
 * that pace, the nearest will do. */
static float *weigh_cars(AssetList cars, const Car *player) {
    float *weights = memory_zeroed(cars.count, sizeof *weights);
    AUTO_FREE float *apart = memory_zeroed(cars.count, sizeof *apart);
    float player_s = pace_s(player), nearest = INFINITY;
    for (int i = 0; i < cars.count; i++) {
        const Car *car = (const Car *)cars.items[i];
        if (!car->asset.shipped || car->probability == 0)
            continue;
        weights[i] = car->probability;
        apart[i] = fabsf(pace_s(car) / player_s - 1);
        nearest = minf(nearest, apart[i]);
    }
    for (int i = 0; i < cars.count; i++)
        if (apart[i] > maxf(nearest, COMPARABLE_PACE))
            weights[i] = 0;
    return weights;
}

void setup_draw_rivals(const Assets *assets, RaceSetup *setup) {
    if (setup->mode == MODE_KART)
        kart_draw_rivals(assets, setup);
    if (setup->mode == MODE_KART || setup->car_count == 1)
        return;
    AssetList cars = assets_of_kind(assets, &CAR_KIND);
    AUTO_FREE float *weights = weigh_cars(cars, setup->cars[0]);
    Random random = {(uint64_t)setup->seed};
    for (int rival = 1; rival < setup->car_count; rival++) {
        float total = 0;
        setup->cars[rival] = setup->cars[0];
        for (int i = 0; i < cars.count; i++) {
            total += weights[i];
            if (weights[i] > 0 && random_unit(&random) * total < weights[i])
                setup->cars[rival] = (const Car *)cars.items[i];
        }
    }
}
