/* One car on the dyno's pad, for tests of how it drives. */
#pragma once

#include "common/memory.h"
#include "game/sim/dyno/dyno_pad.h"
#include "tests/support/scene.h"

static const Input COAST = {0}, FLAT_OUT = {.throttle = 255};

typedef struct {
    Assets *assets;
    const Car *car;
    DynoPad *pad;
    Vehicle *vehicle;
} TestCar;

typedef struct {
    const char *name;    /* NULL means comet */
    const char *changes; /* members of its file, with ' for " */
    const char *surface; /* NULL means asphalt */
    float speed_mps;
} TestCarDef;

/* The names of all our cars, ending with NULL. */
extern const char *const OUR_CARS[];

void test_car_open(TestCar *car, const TestCarDef *def);
void test_car_close(TestCar *car);
void test_car_drive(TestCar *car, Input input, float seconds);

/* Over the ground, whichever way it faces. */
float test_car_speed_mps(const TestCar *car);
Vec3 test_car_up(const TestCar *car);
