#include "game/sim/race/checkpoint.h"

#include <string.h>

#include "common/memory.h"
#include "game/engine/ecs/codec.h"
#include "game/sim/components/body.h"
#include "game/sim/components/vehicle.h"
#include "game/sim/town/prop_stream.h"

/* A town's props come back from the town itself, mended. */
static bool is_streamed(const Race *race, Entity entity) {
    return race->props && prop_stream_holds(race->props, entity);
}

void checkpoint_save(const Race *race, Buffer *out) {
    binary_put_u32(out, (uint32_t)race->sim.tick);
    buffer_append(out, &race->sim.random, sizeof race->sim.random);
    binary_put_u32(out, race->gate_count * sizeof *race->splits_ms);
    buffer_append(out, race->splits_ms, race->gate_count * sizeof *race->splits_ms);
    const Table *tables = world_tables(race->sim.world);
    for (int t = 0; t < world_def(race->sim.world)->types.count; t++)
        for (int row = 0; !(tables[t].components & HAS(ATTACHMENT)) && row < tables[t].count; row++)
            if (!is_streamed(race, tables[t].entities[row]))
                entity_encode(race->sim.world, tables[t].entities[row], out);
}

static bool take_splits(Race *race, const void *splits_ms, size_t size, Error *err) {
    if (size == 0 || size != race->gate_count * sizeof *race->splits_ms)
        return error_set(err, "the race has another number of gates or laps");
    memcpy(race->splits_ms, splits_ms, size);
    return true;
}

bool checkpoint_restore(const RaceDef *def, const Buffer *saved, Race **out, Error *err) {
    AUTO(race_free) Race *race = race_new_empty(def);
    Reader reader = {(const uint8_t *)saved->data, saved->size};
    race->sim.tick = (int)reader_u32(&reader);
    reader_copy(&reader, &race->sim.random, sizeof race->sim.random);
    Reader splits = reader_take(&reader, reader_u32(&reader));
    if (!take_splits(race, splits.bytes, splits.left, err))
        return false;
    while (reader.left) {
        Entity entity = {0};
        if (!entity_decode(race->sim.world, race->sim.assets, &reader, &entity, err))
            return false;
        const Racer *racer = world_state(race->sim.world, entity, RACER);
        if (racer && vehicle_car(world_state(race->sim.world, entity, VEHICLE)))
            race->cars[racer->number] = entity;
    }
    for (int number = 0; number < race->setup.car_count; number++)
        if (!race_racer(race, number))
            return error_set(err, "car %d of the race is missing from it", number + 1);
    race_seal(race);
    *out = STEAL(race);
    return true;
}

/* The same distance round and across the new road, which may have moved. */
static void move_with_the_road(const Race *from, Race *to, int number) {
    const Racer *racer = race_racer(from, number);
    float lap_share = racer->distance_m / from->course->length_m;
    Station old = course_at(from->course, racer->distance_m);
    Station new = course_at(to->course, lap_share * to->course->length_m);
    Pose old_frame = {old.center, quat_facing(old.forward, old.up)};
    Pose new_frame = {new.center, quat_facing(new.forward, new.up)};
    Quat turn = quat_mul(new_frame.rotation, quat_inverse(old_frame.rotation));

    const Vehicle *old_vehicle = world_state(from->sim.world, from->cars[number], VEHICLE);
    const Vehicle *new_vehicle = world_state(to->sim.world, to->cars[number], VEHICLE);
    Pose pose = race_car_pose(from, number);
    Vec3 local = pose_to_local(old_frame, pose.position);
    local.x = clampf(local.x, 1.5f - new.barrier_m[RIGHT], new.barrier_m[LEFT] - 1.5f);
    local.z += old_vehicle->physics.ground_z - new_vehicle->physics.ground_z;
    Body *body = world_state(to->sim.world, to->cars[number], BODY);
    body_place(
        to->sim.world, to->cars[number],
        &(BodyMotion){{pose_to_world(new_frame, local), quat_unit(quat_mul(turn, pose.rotation))},
                      quat_rotate(turn, body->velocity_mps),
                      quat_rotate(turn, body->spin_radps)});
    race_racer(to, number)->station = course_wrap(to->course, (int)(lap_share * to->course->count));
}

bool checkpoint_carry_cars(const Race *from, Race *to, Error *err) {
    Selection in_motion;
    const char *const *paths =
        NAMES("transform", "body", "racer", "controls", "vehicle.steer", "vehicle.drivetrain",
              "vehicle.wheels", "vehicle.damage", "kart", "driver.craft", "driver.recovery");
    if (!selection_make(world_def(to->sim.world), paths, &in_motion, err) ||
        !take_splits(to, from->splits_ms, from->gate_count * sizeof *from->splits_ms, err))
        return false;
    to->sim.tick = from->sim.tick;
    for (int number = 0; number < from->setup.car_count && number < to->setup.car_count; number++) {
        AUTO(buffer_free) Buffer state = {0};
        entity_encode_selected(from->sim.world, from->cars[number], &in_motion, &state);
        Reader reader = {(const uint8_t *)state.data, state.size};
        if (!entity_decode_selected(to->sim.world, to->sim.assets, &reader, to->cars[number],
                                    &in_motion, err))
            return false;
        move_with_the_road(from, to, number);
    }
    return true;
}
