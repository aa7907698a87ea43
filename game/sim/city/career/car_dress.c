#include "game/sim/city/career/car_dress.h"

#include "game/sim/components/bodywork.h"
#include "game/sim/components/children.h"
#include "game/sim/components/look.h"
#include "game/sim/components/vehicle.h"
#include "game/sim/sim.h"

static bool rides_in(const Attachment *attachment, Entity car, const Socket *socket) {
    return entity_equal(attachment->parent, car) &&
           (vec3_distance(attachment->socket_at, socket->at) == 0 ||
            vec3_distance(attachment->socket_at, socket_position(socket, socket->mirror)) == 0);
}

void car_empty_socket(World *world, Entity car, const Socket *socket) {
    for (Table *const *table = world_occupied_tables(world); *table; table++) {
        const Attachment *attachments = (*table)->columns[ATTACHMENT];
        for (int row = 0; attachments && row < (*table)->count; row++)
            if (rides_in(&attachments[row], car, socket))
                world_destroy(world, (*table)->entities[row]);
    }
    world_flush(world);
}

void car_fill_socket(World *world, Entity car, const Socket *socket, const CarPart *part) {
    car_empty_socket(world, car, socket);
    Socket filled = *socket;
    if (part) {
        filled.entity = part->entity;
        filled.model = part->model;
    }
    if (sim_of(world)->unseen || !filled.entity.target)
        return;
    for (int side = 0; side <= socket->mirror; side++)
        world_spawn(world,
                    &(Spawn){filled.entity.target, POSE_IDENTITY, .parent = car, &filled, side});
    world_flush(world);
}

void car_dress(World *world, const Assets *assets, Entity car, const CarRecord *record) {
    Vehicle *vehicle = world_state(world, car, VEHICLE);
    vehicle->damage = record->damage;
    vehicle->physics = car_record_physics(record, assets);
    Look *look = world_state(world, car, LOOK);
    if (!look)
        return;
    look->main = record->main;
    look->secondary = record->secondary;
    /* The bodywork finds every dent new, and bends the sockets to suit. */
    for (int morph = 0; morph < MAX_MORPHS; morph++)
        look->morphs[morph] = 0;
    if (world_state(world, car, BODYWORK))
        bodywork_restored(world, car);
    const Model *model = look->model.target;
    /* Parts take their paint as they are born. */
    if (world_state(world, car, CHILDREN)) {
        children_stop(world, car);
        world_flush(world);
        children_start(world, car, NULL);
        world_flush(world);
    }
    for (int i = 0; i < model->sockets.count; i++) {
        const Socket *socket = &model->sockets.items[i];
        const CarPart *part = car_record_part(record, assets, socket);
        if (part)
            car_fill_socket(world, car, socket, part);
    }
}

void car_parts_reserve(World *world, const Assets *assets, int cars) {
    enum { PLACES_FOR_ONE_PART = 3 };
    AssetList parts = assets_of_kind(assets, &CAR_PART_KIND);
    for (int i = 0; i < parts.count; i++)
        world_reserve(world, ((const CarPart *)parts.items[i])->entity.target,
                      cars * PLACES_FOR_ONE_PART);
}
