#include "tests/support/test_car.h"

#include "common/memory.h"
#include "common/text.h"

const char *const OUR_CARS[] = {"arrow", "bison", "breeze", "button", "comet",
                                "fare",  "mule",  "pip",    "warden", NULL};

void test_car_open(TestCar *car, const TestCarDef *def) {
    AUTO_FREE char *json = text_format("{'extends': '%s'%s%s}", def->name ?: "comet",
                                       def->changes ? ", " : "", def->changes ?: "");
    car->assets = scene_assets((ExtraFile[]){{"cardata", "tested", json}, {0}});
    car->car = assets_find(car->assets, &CAR_KIND, "tested");
    car->pad =
        dyno_pad_new(car->car, assets_find(car->assets, &MATERIAL_KIND, def->surface ?: "asphalt"));
    car->vehicle = &car->pad->vehicle;
    dyno_pad_launch(car->pad, def->speed_mps);
}

void test_car_close(TestCar *car) {
    dyno_pad_free(&car->pad);
    assets_free(&car->assets);
}

void test_car_drive(TestCar *car, Input input, float seconds) {
    for (int tick = 0; (float)tick + 0.5f < seconds * TICKS_PER_SECOND; tick++)
        dyno_pad_step(car->pad, input);
}

float test_car_speed_mps(const TestCar *car) {
    return vec3_length(vec3_on_plane(car->pad->chassis.motion.velocity_mps, VEC3_UP));
}

Vec3 test_car_up(const TestCar *car) {
    return quat_rotate(car->pad->chassis.motion.pose.rotation, VEC3_UP);
}
