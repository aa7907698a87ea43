#include "tests/unit/town/built_town.h"

#include "common/file.h"
#include "common/text.h"
#include "game/sim/components/body.h"
#include "game/sim/race/checkpoint.h"
#include "game/sim/version.h"

static void check_course(const Course *course) {
    for (int i = 0; i < course->count; i++) {
        const Station *station = &course->stations[i];
        for (int side = -1; side <= 1; side++) {
            Vec3 at = station_point(station, station->line_offset_m + (float)side);
            assert_at(fabsf(ground_above_m(at)) < 0.13f, at);
        }
    }
    for (int slot = 0; slot < MAX_CARS; slot++) {
        Vec3 at = course_grid_slot(course, slot, MAX_CARS).position;
        assert_at(fabsf(ground_above_m(at)) < 0.03f, at);
    }
}

TEST(every_racing_line_and_grid_is_on_open_road) {
    AssetList tracks = assets_of_kind(assets, &TRACK_KIND);
    int checked = 0;
    for (int i = 0; i < tracks.count; i++) {
        const Track *track = (const Track *)tracks.items[i];
        if (!track->town.target)
            continue;
        AUTO(course_free) Course *course = course_in_town(track, town);
        check_course(course);
        checked++;
    }
    assert_true(checked >= 6);
}

TEST(a_car_that_cuts_across_the_infield_is_put_back_and_gains_nothing) {
    AUTO(scene_close) Scene scene = {0};
    scene_open(&scene, &(SceneDef){.track = "speedway_sprint"});
    scene_drive(&scene, (Input){0}, 3.5f);
    Pose pose = race_car_pose(scene.race, 0);
    pose.rotation = quat_mul(quat_around(VEC3_UP, PI / 2), pose.rotation);
    body_place(scene.race->sim.world, scene.race->cars[0], &(BodyMotion){pose});
    scene_drive(&scene, (Input){.throttle = UINT8_MAX}, 4);
    const Racer *racer = race_racer(scene.race, 0);
    assert_int_equal(racer->respawns, 1);
    assert_int_equal(racer->gates_passed, 0);
    assert_true(racer_progress_m(racer, scene.race) < 10);
}

TEST(a_lamp_breaks_when_it_is_hit_and_a_checkpoint_does_not_double_the_rest) {
    AUTO(scene_close) Scene scene = {0};
    scene_open(&scene, &(SceneDef){.track = "downtown_dash"});
    int lamps = scene_table(&scene, "street_lamp")->count;
    assert_true(lamps > 0);
    AUTO(buffer_free) Buffer saved = {0};
    checkpoint_save(scene.race, &saved);
    RaceDef def = scene_race_def(&scene);
    Scene restored = scene;
    Error err;
    assert_succeeds(checkpoint_restore(&def, &saved, &restored.race, &err));
    assert_int_equal(scene_table(&restored, "street_lamp")->count, lamps);
    race_free(&restored.race);

    scene_drive(&scene, (Input){0}, 3.5f);
    Pose car = race_car_pose(scene.race, 0);
    const Town *own = scene.course->town;
    const PropSpot *nearest = own->props;
    for (const PropSpot *prop = own->props; prop < own->props + own->prop_count; prop++)
        if (prop->type == scene_table(&scene, "street_lamp")->type &&
            vec3_distance(prop->pose.position, car.position) <
                vec3_distance(nearest->pose.position, car.position))
            nearest = prop;
    Vec3 forward = quat_rotate(car.rotation, VEC3_FORWARD);
    car.position = raised(vec3_step(nearest->pose.position, forward, -4), car.position.z);
    body_place(scene.race->sim.world, scene.race->cars[0],
               &(BodyMotion){car, vec3_scale(forward, 15)});
    scene_drive(&scene, (Input){0}, 0.4f);
    assert_int_equal(scene_table(&scene, "fallen_lamp")->count, 1);
    assert_true(race_car_speed_mps(scene.race, 0) > 10);
}

static Id ground_id(const Town *built) {
    AUTO(buffer_free) Buffer mesh = {0};
    for (int i = 0; i < 3 * built->triangle_count; i++)
        buffer_append(&mesh, &built->vertices[built->corners[i]], sizeof(Vec3));
    return id_of(&mesh);
}

/* A rules id covers a town's data, and relies on the simulation's version for how it is built. */
TEST(a_change_in_how_towns_are_built_needs_a_new_simulation_version) {
    ExtraFile files[] = {
        {"towns", "hamlet"}, {"road_classes", "hamlet_lane"}, {"buildings", "hamlet_hut"}, {0}};
    Buffer texts[COUNT_OF(files)] = {0};
    for (int i = 0; files[i].name; i++) {
        AUTO_FREE char *path = text_format(SOURCE_DIR "/tests/data/town-format-1/%s/%s.json",
                                           files[i].folder, files[i].name);
        Error err;
        assert_succeeds(file_read(AT_FDCWD, path, 1 << 16, &texts[i], &err));
        files[i].json = buffer_text(&texts[i]);
    }
    AUTO(assets_free) Assets *sample = scene_assets(files);
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        buffer_free(&texts[i]);
    AUTO(town_free) Town *hamlet = town_new(assets_find(sample, &TOWN_KIND, "hamlet"));
    assert_int_equal(SIMULATION_VERSION, 2);
    assert_string_equal(ground_id(hamlet).hex, "6c93fa878929548d");
}

/* The hamlet has no raceway, highway or bridge. A change to the town's own files moves this too,
 * and opens new boards by itself. */
TEST(the_ground_under_the_ranked_street_races_is_as_it_was_released) {
    assert_int_equal(SIMULATION_VERSION, 2);
    assert_string_equal(ground_id(town).hex, "519c01f26c95acd1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_racing_line_and_grid_is_on_open_road),
        cmocka_unit_test(a_change_in_how_towns_are_built_needs_a_new_simulation_version),
        cmocka_unit_test(the_ground_under_the_ranked_street_races_is_as_it_was_released),
        cmocka_unit_test(a_car_that_cuts_across_the_infield_is_put_back_and_gains_nothing),
        cmocka_unit_test(a_lamp_breaks_when_it_is_hit_and_a_checkpoint_does_not_double_the_rest),
    };
    return cmocka_run_group_tests(tests, build_town, free_town);
}
