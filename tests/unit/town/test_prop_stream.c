/* Props come and go around a visitor who crosses the town. */
#include "tests/unit/town/built_town.h"

#include "game/sim/components/transform.h"
#include "game/sim/town/prop_stream.h"

typedef struct {
    Sim sim;
    PropStream *stream;
} Street;

static void street_close(Street *street) {
    prop_stream_free(&street->stream);
    sim_close(&street->sim);
}

static void street_open(Street *street, Vec3 at) {
    *street = (Street){{assets, .unseen = true, .lowest_z = town->lowest_z}};
    sim_open(&street->sim, town->ground, 1);
    street->stream = prop_stream_new(&street->sim, town, 1);
    sim_seal(&street->sim);
    prop_stream_follow(street->stream, &at, 1, true);
    world_flush(street->sim.world);
}

static void visit(Street *street, Vec3 at, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        prop_stream_follow(street->stream, &at, 1, false);
        world_flush(street->sim.world);
    }
}

static Entity entity_on(const Street *street, const PropSpot *spot) {
    for (Table *const *table = world_occupied_tables(street->sim.world); *table; table++) {
        const Transform *transforms = (*table)->columns[TRANSFORM];
        for (int row = 0; (*table)->type == spot->type && row < (*table)->count; row++)
            if (vec3_distance(transforms[row].pose.position, spot->pose.position) < 0.01f)
                return (*table)->entities[row];
    }
    return (Entity){0};
}

TEST(whatever_a_fast_car_could_touch_is_solid_and_little_else_is) {
    const Vec3 FROM = {-900, -400}, TO = {900, 100};
    const int TICKS = 2400; /* 93 m/s */
    AUTO(street_close) Street street;
    street_open(&street, FROM);
    int checked = 0, most = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        Vec3 at = vec3_lerp(FROM, TO, (float)tick / (float)TICKS);
        visit(&street, at, 1);
        int population = world_population(street.sim.world);
        most = population > most ? population : most;
        for (int i = 0; tick % 20 == 0 && i < town->prop_count; i++) {
            Vec3 spot = town->props[i].pose.position;
            if (vec3_distance((Vec3){spot.x, spot.y}, at) > 30)
                continue;
            assert_at(entity_on(&street, &town->props[i]).generation, spot);
            checked++;
        }
    }
    assert_true(checked > 100);
    assert_true(most < town->prop_count / 5);
}

TEST(a_broken_prop_stays_broken_until_it_is_far_out_of_sight) {
    const PropSpot *spot = &town->props[town->prop_count / 2];
    Vec3 at = spot->pose.position, east = {1, 0, 0};
    AUTO(street_close) Street street;
    street_open(&street, at);
    world_destroy(street.sim.world, entity_on(&street, spot));
    visit(&street, vec3_step(at, east, 200), TICKS_PER_SECOND);
    visit(&street, at, TICKS_PER_SECOND);
    assert_int_equal(entity_on(&street, spot).generation, 0);

    visit(&street, vec3_step(at, east, 400), TICKS_PER_SECOND);
    visit(&street, at, TICKS_PER_SECOND);
    assert_int_not_equal(entity_on(&street, spot).generation, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whatever_a_fast_car_could_touch_is_solid_and_little_else_is),
        cmocka_unit_test(a_broken_prop_stays_broken_until_it_is_far_out_of_sight),
    };
    return cmocka_run_group_tests(tests, build_town, free_town);
}
