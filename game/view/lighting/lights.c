#include "game/view/lighting/lights.h"

#include "game/sim/kart/character.h"

#define HEADLIGHT_REACH_M 55.0f
#define HEADLIGHT_HEIGHT_M 0.9f

static float importance_of(const PointLight *light, Vec3 eye) {
    return vec3_length(light->color) * light->radius_m / (1 + vec3_distance(light->position, eye));
}

int lights_offer(PointLight *lights, int count, int capacity, PointLight light, Vec3 eye) {
    if (count < capacity) {
        lights[count] = light;
        return count + 1;
    }
    PointLight *least = lights;
    for (int i = 1; i < count; i++)
        if (importance_of(&lights[i], eye) < importance_of(least, eye))
            least = &lights[i];
    if (count > 0 && importance_of(&light, eye) > importance_of(least, eye))
        *least = light;
    return count;
}

int headlights_count(const Snapshot *snapshot) {
    return snapshot->car_count > 0 && character_of(snapshot->cars[0].car) ? 1 : snapshot->car_count;
}

PointLight headlights_of(const CarStatus *car, float blend, float night) {
    Pose road = pose_lerp(car->previous, car->pose, blend);
    road.position = pose_to_world(road, car->ground_offset);
    return (PointLight){pose_to_world(road, (Vec3){0, -car->size_m.y / 2, HEADLIGHT_HEIGHT_M}),
                        HEADLIGHT_REACH_M, vec3_scale((Vec3){1, 0.9f, 0.68f}, 2.6f * night * night),
                        quat_rotate(road.rotation, vec3_unit((Vec3){0, -1, -0.08f}))};
}
