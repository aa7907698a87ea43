#include "tests/support/unit.h"

#include "game/engine/ecs/codec.h"
#include "game/sim/components/children.h"
#include "game/sim/components/transform.h"
#include "game/sim/race/checkpoint.h"
#include "game/sim/snapshot.h"
#include "tests/support/allocations.h"
#include "tests/support/scene.h"

static const Input FLAT_OUT = {.throttle = 255};

/* Fireworks in the car's way, a crate within their blast and one outside it, and a crowd. */
static const ExtraFile FILES[] = {
    {"tracks", "range",
     "{'extends': 'bay', 'decorations': [], 'props': [{'entity': 'firework_crate', 'point': 1.2}, "
     "{'entity': 'crate', 'point': 1.2, 'offset_m': 4}, {'entity': 'cone', 'point': 1.2, "
     "'offset_m': -4}, "
     "{'entity': 'crate', 'point': 1.6, 'offset_m': 7}]}"},
    {"tracks", "crowd",
     "{'extends': 'bay', 'props': [{'entity': 'firework_crate', 'point': 1.2, 'count': 30, "
     "'step_m': 5, "
     "'scatter_m': 4}, {'entity': 'finish_party', 'point': 1}], "
     "'decorations': [{'entity': 'gull', 'point': 1, 'count': 900, 'scatter_m': 50}]}"},
    {0},
};

static Vec3 position_of(const Table *table, int row) {
    return ((const Transform *)table->columns[TRANSFORM])[row].pose.position;
}

static void drive_until_gone(Scene *scene, const char *type) {
    while (scene_table(scene, type)->count > 0 && scene->race->sim.tick < 2000)
        race_step(scene->race, &FLAT_OUT);
}

TEST(sockets_fill_with_parts_that_ride_along_and_go_with_their_parent) {
    AUTO(scene_close) Scene scene = {0};
    scene_open(&scene, &(SceneDef){0});
    const Table *wheels = scene_table(&scene, "wheel");
    assert_int_equal(wheels->count, 4);
    assert_int_equal(scene_table(&scene, "exhaust")->count, 2);
    assert_int_equal(scene_table(&scene, "spoiler")->count, 1);
    scene_drive(&scene, FLAT_OUT, 6);
    unsigned taken = 0;
    for (int row = 0; row < 4; row++) {
        int index = ((const Wheel *)wheels->columns[WHEEL])[row].index;
        Vec3 local = pose_to_local(race_car_pose(scene.race, 0), position_of(wheels, row));
        Vec3 from_mount = vec3_sub(local, scene.setup.cars[0]->wheels.items[index].mount);
        assert_true(fabsf(from_mount.x) < 0.01f && fabsf(from_mount.y) < 0.01f && from_mount.z < 0);
        taken |= 1U << index;
    }
    assert_int_equal(taken, 15);
    world_destroy(scene.race->sim.world, scene.race->cars[0]);
    world_flush(scene.race->sim.world);
    assert_int_equal(wheels->count + scene_table(&scene, "exhaust")->count, 0);
}

TEST(a_breakable_plays_its_effect_and_its_blast_pushes_and_breaks_what_is_near) {
    AUTO(scene_close) Scene scene = {0};
    scene_open(&scene, &(SceneDef){FILES, "range"});
    Vec3 cone = position_of(scene_table(&scene, "cone"), 0);
    drive_until_gone(&scene, "firework_crate");
    assert_int_equal(scene.race->sim.effects.played_count, 1);
    assert_string_equal(scene.race->sim.effects.played[0].effect->asset.name, "fireworks");
    scene_drive(&scene, (Input){.brake = 100}, 0.3f);
    assert_int_equal(scene_table(&scene, "crate")->count, 1);
    assert_int_equal(scene_table(&scene, "plank")->count, 12);
    assert_true(position_of(scene_table(&scene, "cone"), 0).z > cone.z + 0.5f);
    scene_drive(&scene, (Input){.brake = 100}, 6);
    assert_int_equal(scene_table(&scene, "plank")->count, 0);
}

TEST(a_trigger_fires_once_as_the_car_passes_through) {
    AUTO(scene_close) Scene scene = {0};
    scene_open(&scene, &(SceneDef){0});
    scene_drive(&scene, FLAT_OUT, 3.5f);
    assert_int_equal(scene_table(&scene, "balloon")->count, 0);
    scene_drive(&scene, FLAT_OUT, 3);
    assert_int_equal(scene_table(&scene, "balloon")->count, 28);
}

TEST(spawning_bodies_and_models_in_a_race_does_not_allocate) {
    AUTO(scene_close) Scene scene = {0};
    scene_open(&scene, &(SceneDef){0});
    scene_drive(&scene, FLAT_OUT, 1);
    allocations = 0;
    for (const char *const *name = NAMES("plank", "balloon"); *name; name++) {
        const Table *table = scene_table(&scene, *name);
        for (int i = 0; i < table->capacity; i++)
            world_spawn(scene.race->sim.world,
                        &(Spawn){table->type, {{3 * (float)i, 0, 30}, QUAT_IDENTITY}, {0, 0, 1}});
        world_flush(scene.race->sim.world);
        assert_true(table->count >= 60);
    }
    assert_int_equal(allocations, 0);
}

static Id crowded_race(int threads, bool unseen) {
    AUTO(scene_close) Scene scene = {0};
    scene_open(&scene, &(SceneDef){FILES, "crowd", MAX_CARS, threads});
    RaceDef def = scene_race_def(&scene);
    def.unseen = unseen;
    AUTO(race_free) Race *race = race_new(&def);
    int effects = 0;
    for (int tick = 0; tick < 11 * TICKS_PER_SECOND; tick++) {
        race_step(race, NULL);
        effects += race->sim.effects.played_count;
    }
    assert_true(effects > 20);
    return race_state_hash(race);
}

TEST(the_state_hash_depends_on_neither_threads_nor_decorations) {
    Id alone = crowded_race(1, false);
    assert_string_equal(crowded_race(2, false).hex, alone.hex);
    assert_string_equal(crowded_race(5, false).hex, alone.hex);
    assert_string_equal(crowded_race(1, true).hex, alone.hex);
}

TEST(every_entity_of_a_race_decodes_to_the_same_bytes) {
    Error err;
    AUTO(scene_close) Scene scene = {0};
    scene_open(&scene, &(SceneDef){.cars = 3});
    scene_drive(&scene, FLAT_OUT, 7);
    World *world = scene.race->sim.world;
    int count = 0;
    for (const Table *table = world_tables(world);
         table != world_tables(world) + world_def(world)->types.count; table++) {
        for (int row = 0; row < table->count; row++, count++) {
            AUTO(buffer_free) Buffer before = {0};
            AUTO(buffer_free) Buffer after = {0};
            Entity entity = table->entities[row];
            entity_encode(world, entity, &before);
            *(Transform *)world_state(world, entity, TRANSFORM) = (Transform){POSE_IDENTITY};
            Reader reader = {(const uint8_t *)before.data, before.size};
            assert_succeeds(entity_decode(world, scene.assets, &reader, &entity, &err));
            entity_encode(world, entity, &after);
            assert_int_equal(before.size, after.size);
            assert_memory_equal(before.data, after.data, before.size);
        }
    }
    assert_int_equal(count, world_population(world));
    assert_true(count > 100);
}

TEST(a_checkpoint_restores_a_race_that_plays_on_as_the_first_does) {
    Error err;
    AUTO(scene_close) Scene scene = {0};
    scene_open(&scene, &(SceneDef){FILES, "range", .cars = 2});
    drive_until_gone(&scene, "firework_crate");
    scene_drive(&scene, FLAT_OUT, 1.5f);
    AUTO(buffer_free) Buffer saved = {0};
    AUTO(race_free) Race *restored = NULL;
    checkpoint_save(scene.race, &saved);
    RaceDef def = scene_race_def(&scene);
    scene.setup.laps++;
    assert_fails_with(checkpoint_restore(&def, &saved, &restored, &err), "another number of gates");
    scene.setup.laps--;
    assert_succeeds(checkpoint_restore(&def, &saved, &restored, &err));
    assert_string_equal(race_state_hash(restored).hex, race_state_hash(scene.race).hex);
    assert_int_equal(world_population(restored->sim.world),
                     world_population(scene.race->sim.world));
    for (int tick = 0; tick < 5 * TICKS_PER_SECOND; tick++) {
        race_step(scene.race, NULL);
        race_step(restored, NULL);
    }
    assert_true(race_car_speed_mps(restored, 1) > 10);
    assert_true(vec3_distance(race_car_pose(restored, 1).position,
                              race_car_pose(scene.race, 1).position) < 0.5f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sockets_fill_with_parts_that_ride_along_and_go_with_their_parent),
        cmocka_unit_test(a_breakable_plays_its_effect_and_its_blast_pushes_and_breaks_what_is_near),
        cmocka_unit_test(a_trigger_fires_once_as_the_car_passes_through),
        cmocka_unit_test(spawning_bodies_and_models_in_a_race_does_not_allocate),
        cmocka_unit_test(the_state_hash_depends_on_neither_threads_nor_decorations),
        cmocka_unit_test(every_entity_of_a_race_decodes_to_the_same_bytes),
        cmocka_unit_test(a_checkpoint_restores_a_race_that_plays_on_as_the_first_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
