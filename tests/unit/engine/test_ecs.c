#include "tests/support/unit.h"

#include <sched.h>

#include "common/clock.h"
#include "common/memory.h"
#include "common/unused.h"
#include "game/engine/ecs/codec.h"
#include "game/engine/ecs/systems.h"
#include "tests/support/allocations.h"

enum { HEALTH, TAG, POOL = 5000 };

typedef struct {
    int32_t points, armour;
} Health;

typedef struct {
    char text[16];
} Tag;

static const Field HEALTH_FIELDS[] = {
    FIELD(Health, points, FIELD_INT, .max = 1000, .fallback = {100}),
    FIELD(Health, armour, FIELD_INT, .max = 10),
    {0},
};
static const Field TAG_FIELDS[] = {FIELD(Tag, text, FIELD_TEXT), {0}};
static const Schema HEALTH_STATE = {"health", sizeof(Health), HEALTH_FIELDS};
static const Schema TAG_STATE = {"tag", sizeof(Tag), TAG_FIELDS};
static const Component COMPONENTS[] = {{"health", &HEALTH_STATE}, {"tag", &TAG_STATE}};

static EntityType KNIGHT = {{.name = "knight", .index = 0}, POOL, {"", ""}};
static EntityType WALL = {{.name = "wall", .index = 1}, 2, {""}};
static Asset *const TYPES[] = {&KNIGHT.asset, &WALL.asset};
static const Assets NO_ASSETS = {0};

static World *sealed_world(void) {
    World *world = world_new(&(WorldDef){COMPONENTS, 2, {TYPES, 2}});
    world_seal(world);
    return world;
}

static Entity born(World *world, const EntityType *type) {
    Entity entity = world_spawn(world, &(Spawn){type});
    world_flush(world);
    return entity;
}

static Health *health_of(const World *world, Entity entity) {
    return world_state(world, entity, HEALTH);
}

TEST(an_old_id_never_finds_the_entity_that_took_its_place) {
    AUTO(world_free) World *world = sealed_world();
    Entity first = born(world, &WALL), kept = born(world, &WALL);
    health_of(world, kept)->points = 7;
    world_destroy(world, first);
    world_flush(world);
    Entity second = born(world, &WALL);
    assert_int_equal(second.index, first.index);
    assert_null(health_of(world, first));
    assert_int_equal(health_of(world, second)->points, 100);
    assert_int_equal(health_of(world, kept)->points, 7);
    assert_null(world_state(world, kept, TAG));
    world_destroy(world, first);
    world_flush(world);
    assert_int_equal(world_population(world), 2);
}

static void split_in_two(const Rows *rows) {
    int before = world_population(rows->world);
    for (int i = 0; i < rows->count; i++) {
        world_destroy(rows->world, rows->entities[i]);
        assert_non_null(health_of(rows->world, rows->entities[i]));
        assert_null(health_of(rows->world, world_spawn(rows->world, &(Spawn){rows->type})));
        world_spawn(rows->world, &(Spawn){rows->type});
    }
    assert_int_equal(world_population(rows->world), before);
}

TEST(spawning_and_destroying_wait_for_the_end_of_the_system) {
    AUTO(world_free) World *world = sealed_world();
    born(world, &KNIGHT);
    static const System SYSTEMS[] = {{"split", HAS(TAG), 0, HAS(TAG), split_in_two}, {0}};
    for (int expected = 2; expected <= 64; expected *= 2) {
        systems_run(SYSTEMS, world, NULL, NULL);
        assert_int_equal(world_population(world), expected);
    }
}

TEST(a_sealed_world_spawns_without_allocating_until_its_pool_is_used_up) {
    allocations = 0;
    AUTO(world_free) World *world = sealed_world();
    assert_true(allocations > 0);
    allocations = 0;
    static Entity knights[POOL];
    for (int round = 0; round < 3; round++) {
        for (int i = 0; i < POOL; i++)
            assert_true((knights[i] = world_spawn(world, &(Spawn){&KNIGHT})).generation > 0);
        assert_int_equal(world_spawn(world, &(Spawn){&KNIGHT}).generation, 0);
        world_destroy(world, knights[0]); /* before it was born */
        world_flush(world);
        assert_int_equal(world_population(world), POOL - 1);
        for (int i = 0; i < POOL; i++)
            world_destroy(world, knights[i]);
        world_flush(world);
    }
    assert_int_equal(allocations, 0);
}

static atomic_int arrived, met;

/* Both systems wait here for each other, which they can only do at the same time. */
static void meet(const Rows *rows UNUSED) {
    arrived++;
    for (double start_s = clock_seconds(); arrived < 2 && clock_seconds() - start_s < 20;)
        sched_yield();
    met += arrived == 2;
}

static void wound(const Rows *rows) {
    for (int i = 0; i < rows->count; i++)
        ((Health *)rows->columns[HEALTH])[i].points -= rows->entities[i].index % 7;
}

static void bury(const Rows *rows) {
    for (int i = 0; i < rows->count; i++)
        if (((const Health *)rows->columns[HEALTH])[i].points < 70)
            world_destroy(rows->world, rows->entities[i]);
}

TEST(independent_systems_run_at_the_same_time) {
    AUTO(world_free) World *world = sealed_world();
    AUTO(jobs_stop) Jobs *jobs = jobs_start(2);
    born(world, &KNIGHT);
    static const System SYSTEMS[] = {{"a", HAS(TAG), 0, HAS(TAG), meet, .rows_per_task = 1},
                                     {"b", HAS(TAG), 0, HAS(HEALTH), meet, .rows_per_task = 1},
                                     {0}};
    systems_run(SYSTEMS, world, jobs, NULL);
    assert_int_equal(met, 2);
}

static void run_battle(int threads, Buffer *order) {
    static const System SYSTEMS[] = {
        {"wound", HAS(HEALTH), 0, HAS(HEALTH), wound, .rows_per_task = 9},
        {"bury", HAS(HEALTH), HAS(HEALTH), 0, bury, .rows_per_task = 13},
        {0}};
    AUTO(world_free) World *world = sealed_world();
    AUTO(jobs_stop) Jobs *jobs = jobs_start(threads);
    for (int tick = 0; tick < 40; tick++) {
        for (int i = 0; i < 300; i++)
            world_spawn(world, &(Spawn){&KNIGHT});
        systems_run(SYSTEMS, world, jobs, NULL);
    }
    assert_in_range(world_population(world), 1000, 4999);
    const Table *table = world_tables(world);
    buffer_append(order, table->entities, table->count * sizeof(Entity));
    world_encode_physical(world, HAS(HEALTH), order);
}

TEST(rows_and_ids_come_out_the_same_on_any_number_of_threads) {
    AUTO(buffer_free) Buffer alone = {0};
    run_battle(1, &alone);
    for (int threads = 2; threads <= 5; threads++) {
        AUTO(buffer_free) Buffer shared = {0};
        run_battle(threads, &shared);
        assert_int_equal(shared.size, alone.size);
        assert_memory_equal(shared.data, alone.data, alone.size);
    }
}

static Reader reader_of(const Buffer *bytes, size_t size) {
    return (Reader){(const uint8_t *)bytes->data, size};
}

TEST(a_whole_entity_is_decoded_and_bad_bytes_change_nothing) {
    Error err;
    AUTO(world_free) World *world = sealed_world();
    AUTO(buffer_free) Buffer bytes = {0};
    Entity knight = born(world, &KNIGHT), copy = {0};
    *health_of(world, knight) = (Health){42, 3};
    *(Tag *)world_state(world, knight, TAG) = (Tag){"Ana"};
    entity_encode(world, knight, &bytes);
    for (size_t size = 0; size < bytes.size; size++) {
        Reader cut = reader_of(&bytes, size);
        assert_false(entity_decode(world, &NO_ASSETS, &cut, &copy, &err));
    }
    assert_int_equal(world_population(world), 1);
    Reader whole = reader_of(&bytes, bytes.size);
    assert_succeeds(entity_decode(world, &NO_ASSETS, &whole, &copy, &err));
    assert_memory_equal(health_of(world, copy), health_of(world, knight), sizeof(Health));
    assert_string_equal(world_state(world, copy, TAG), "Ana");

    /* A field that this version does not know is skipped, and the missing one is left as spawned.
     */
    *(char *)memmem(bytes.data, bytes.size, "points", 6) = 'j';
    whole = reader_of(&bytes, bytes.size);
    copy = (Entity){0};
    assert_succeeds(entity_decode(world, &NO_ASSETS, &whole, &copy, &err));
    assert_true(health_of(world, copy)->points == 100 && health_of(world, copy)->armour == 3);
}

TEST(chosen_fields_travel_alone_and_are_checked) {
    Error err;
    AUTO(world_free) World *world = sealed_world();
    AUTO(buffer_free) Buffer bytes = {0};
    Entity from = born(world, &KNIGHT), to = born(world, &KNIGHT);
    Selection chosen;
    assert_fails_with(selection_make(world_def(world), NAMES("health.mana"), &chosen, &err),
                      "health.mana");
    assert_succeeds(selection_make(world_def(world), NAMES("tag", "health.armour"), &chosen, &err));
    *health_of(world, from) = (Health){1, 9};
    *(Tag *)world_state(world, from, TAG) = (Tag){"Bo"};
    entity_encode_selected(world, from, &chosen, &bytes);
    assert_int_equal(bytes.size, 3 + 4);

    bytes.data[3] = 11;
    Reader reader = reader_of(&bytes, bytes.size);
    assert_fails_with(entity_decode_selected(world, &NO_ASSETS, &reader, to, &chosen, &err),
                      "health.armour is 11");
    assert_string_equal(world_state(world, to, TAG), "");
    bytes.data[3] = 9;
    reader = reader_of(&bytes, bytes.size);
    assert_succeeds(entity_decode_selected(world, &NO_ASSETS, &reader, to, &chosen, &err));
    assert_true(health_of(world, to)->points == 100 && health_of(world, to)->armour == 9);
    assert_string_equal(world_state(world, to, TAG), "Bo");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_old_id_never_finds_the_entity_that_took_its_place),
        cmocka_unit_test(spawning_and_destroying_wait_for_the_end_of_the_system),
        cmocka_unit_test(a_sealed_world_spawns_without_allocating_until_its_pool_is_used_up),
        cmocka_unit_test(independent_systems_run_at_the_same_time),
        cmocka_unit_test(rows_and_ids_come_out_the_same_on_any_number_of_threads),
        cmocka_unit_test(a_whole_entity_is_decoded_and_bad_bytes_change_nothing),
        cmocka_unit_test(chosen_fields_travel_alone_and_are_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
