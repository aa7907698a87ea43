#include "game/sim/city/people/car_boxes.h"

#include "common/memory.h"
#include "game/engine/level.h"
#include "game/sim/city/people/walker.h"
#include "game/sim/components/body.h"
#include "game/sim/components/transform.h"

/* A car on its side or its roof gets the upright box that holds it. */
static CarBox box_around(Entity car, Pose pose, const Vehicle *vehicle, const Body *body) {
    Vec3 half_m = vec3_scale(vehicle->physics.hull_size_m, 0.5f);
    Vec3 nose = quat_rotate(pose.rotation, VEC3_FORWARD), up = quat_rotate(pose.rotation, VEC3_UP);
    Vec3 edges[] = {vec3_scale(vec3_cross(up, nose), half_m.x), vec3_scale(nose, half_m.y),
                    vec3_scale(up, half_m.z)};
    CarBox box = {car, pose_to_world(pose, vehicle->physics.hull_center), level_unit(nose),
                  .velocity_mps = body->velocity_mps};
    for (size_t i = 0; i < COUNT_OF(edges); i++)
        box.half_m =
            vec3_add(box.half_m, (Vec3){fabsf(vec3_dot(edges[i], level_left(box.ahead))),
                                        fabsf(vec3_dot(edges[i], box.ahead)), fabsf(edges[i].z)});
    box.reach_m = vec3_length(level(box.half_m));
    return box;
}

bool car_box_of(const World *world, Entity car, CarBox *box) {
    const Vehicle *vehicle = world_state(world, car, VEHICLE);
    if (!vehicle)
        return false;
    const Transform *transform = world_state(world, car, TRANSFORM);
    *box = box_around(car, transform->pose, vehicle, world_state(world, car, BODY));
    return true;
}

void car_boxes_gather(CarBoxes *boxes, const World *world) {
    const Table *tables = world_tables(world);
    if (!boxes->items) {
        for (int t = 0; t < world_def(world)->types.count; t++)
            boxes->capacity += tables[t].components & HAS(VEHICLE) ? tables[t].capacity : 0;
        boxes->items = memory_zeroed((size_t)boxes->capacity + 1, sizeof(CarBox));
    }
    boxes->count = 0;
    for (Table *const *next = world_occupied_tables(world); *next; next++) {
        const Table *table = *next;
        const Transform *transforms = table->columns[TRANSFORM];
        const Vehicle *vehicles = table->columns[VEHICLE];
        const Body *bodies = table->columns[BODY];
        for (int row = 0; vehicles && row < table->count; row++)
            boxes->items[boxes->count++] = box_around(table->entities[row], transforms[row].pose,
                                                      &vehicles[row], &bodies[row]);
    }
}

Vec3 car_box_local(const CarBox *box, Vec3 point) {
    Vec3 away = vec3_sub(point, box->center);
    return (Vec3){vec3_dot(away, level_left(box->ahead)), vec3_dot(away, box->ahead), away.z};
}

Vec3 car_box_escape(const CarBox *box, Vec3 feet, float margin_m) {
    Vec3 local = car_box_local(box, feet);
    float across_m = box->half_m.x + margin_m - fabsf(local.x);
    float along_m = box->half_m.y + margin_m - fabsf(local.y);
    /* Whoever is above its waist is on its bonnet or its roof. */
    if (across_m <= 0 || along_m <= 0 || local.z > 0.1f * box->half_m.z ||
        local.z < -box->half_m.z - WALKER_HEIGHT_M)
        return (Vec3){0};
    return across_m < along_m ? vec3_scale(level_left(box->ahead), signf(local.x) * across_m)
                              : vec3_scale(box->ahead, signf(local.y) * along_m);
}

const CarBox *car_boxes_at(const CarBoxes *boxes, Vec3 feet) {
    for (const CarBox *box = boxes->items; box != boxes->items + boxes->count; box++)
        if (level_within(box->center, feet, box->reach_m + 2 * WALKER_RADIUS_M) &&
            vec3_length(car_box_escape(box, feet, WALKER_RADIUS_M)) > 0)
            return box;
    return NULL;
}
