#include "tests/support/unit.h"

#include "common/memory.h"
#include "common/unused.h"
#include "game/sim/components/body.h"
#include "game/sim/components/vehicle.h"
#include "game/sim/course/course_check.h"
#include "tests/support/circuits.h"

static void for_each_circuit(void (*check)(const Course *course, const Physics *physics)) {
    AUTO(assets_free) Assets *assets = scene_assets(EIGHT);
    for (size_t i = 0; i < COUNT_OF(CIRCUITS); i++) {
        AUTO(course_free)
        Course *course = course_new(assets_find(assets, &TRACK_KIND, CIRCUITS[i]));
        AUTO(physics_free) Physics *physics = physics_new(course->ground, (Vec3){0});
        check(course, physics);
    }
}

static Ray cast(const Physics *physics, Vec3 from, Vec3 direction, float length_m) {
    Ray ray = {from, vec3_step(from, direction, length_m)};
    physics_cast(physics, &ray, 1, GROUP_GROUND);
    return ray;
}

/* From 3 m up, so that anything standing in the road is met first. */
static float ground_above_m(const Physics *physics, Vec3 at) {
    Ray ray = cast(physics, vec3_step(at, VEC3_UP, 3), VEC3_UP, -4);
    assert_true(ray.hit && ray.normal.z > 0.8f);
    return 3 - 4 * ray.fraction;
}

static void check_ground(const Course *course, const Physics *physics) {
    Random random = {1};
    for (int i = 0; i < 4 * course->count; i++) {
        /* Every other ray falls exactly on a seam. */
        Station station = course_at(course, (float)i / 4 * course->spacing_m);
        float edge_m = station.half_width_m;
        float on_road_m =
            i % 2 ? random_between(&random, -edge_m, edge_m) : (float)(i % 3 - 1) * edge_m;
        float crease_m = station.jump > JUMP_RUN_UP ? 0.02f : 0.008f;
        assert_float_equal(ground_above_m(physics, station_point(&station, on_road_m)), 0,
                           crease_m);
        float anywhere_m = random_between(&random, 0.7f - station.barrier_m[RIGHT],
                                          station.barrier_m[LEFT] - 0.7f);
        assert_float_equal(ground_above_m(physics, station_point(&station, anywhere_m)), 0, 0.05f);
    }
}

TEST(the_ground_is_whole_and_smooth_from_barrier_to_barrier) {
    for_each_circuit(check_ground);
}

static void check_walls(const Course *course, const Physics *physics) {
    for (int i = 0; i < course->count; i++) {
        const Station *station = &course->stations[i];
        for (int side = LEFT; side <= RIGHT; side++) {
            Ray ray = cast(physics, vec3_step(station->center, station->up, 0.5f), station->left,
                           side_sign(side) * (station->barrier_m[side] + 1));
            assert_true(ray.hit && side_sign(side) * vec3_dot(ray.normal, station->left) < -0.5f);
            assert_float_equal(ray.fraction * (station->barrier_m[side] + 1),
                               station->barrier_m[side], 0.02f);
        }
    }
}

TEST(nothing_stands_between_the_road_and_its_own_barriers) {
    for_each_circuit(check_walls);
}

static void check_triangles(const Course *course, const Physics *physics UNUSED) {
    for (int i = 0; i < course->triangle_count; i++) {
        Vec3 corners[3];
        for (int c = 0; c < 3; c++)
            corners[c] = course->vertices[course->corners[3 * i + c]];
        for (int c = 0; c < 3; c++)
            assert_true(vec3_distance(corners[c], corners[(c + 1) % 3]) < 11.5f);
        Vec3 area = vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]));
        bool wall = course->materials[i] == course->track->barrier.target &&
                    fabsf(vec3_unit(area).z) < 0.4f;
        assert_true(vec3_length(area) > 0.01f && (wall || vec3_unit(area).z > 0.8f));
    }
    assert_false(course_find_clash(course, (int[2]){0}));
}

TEST(no_triangle_is_large_or_folded_and_no_road_runs_into_another) {
    for_each_circuit(check_triangles);
}

static void check_nearest(const Course *course, const Physics *physics UNUSED) {
    for (int i = 0; i < course->count; i++) {
        const Station *station = &course->stations[i];
        for (int side = LEFT; side <= RIGHT; side++) {
            Vec3 car = station_point(station, side_sign(side) * station->half_width_m);
            int nearest = course_nearest(course, vec3_step(car, VEC3_UP, 0.6f));
            assert_in_range(course_wrap(course, nearest - i + 1), 0, 2);
        }
    }
}

TEST(the_two_levels_of_a_bridge_are_never_confused) {
    for_each_circuit(check_nearest);
}

TEST(a_road_that_crosses_over_another_is_a_bridge_there_and_nowhere_else) {
    AUTO(assets_free) Assets *assets = scene_assets(EIGHT);
    AUTO(course_free) Course *course = course_survey(assets_find(assets, &TRACK_KIND, "eight"));
    const Station *under = &course->stations[course_nearest(course, (Vec3){0, 0, 900})];
    const Station *over = &course->stations[course_nearest(course, (Vec3){0, 0, 904.6f})];
    assert_true(over->bridge && !under->bridge && isinf(over->headroom_m));
    assert_float_equal(under->headroom_m, 4.6f, 0.01f);
    for (const Station *station = course->stations; station < course->stations + course->count;
         station++)
        if (station->bridge || isfinite(station->headroom_m))
            assert_true(vec3_distance(station->center, over->center) < 110);
}

static void check_grid(const Course *course, const Physics *physics) {
    for (int slot = 0; slot < MAX_CARS; slot++) {
        Vec3 at = course_grid_slot(course, slot, MAX_CARS).position;
        const Station *station = &course->stations[course_nearest(course, at)];
        assert_float_equal(ground_above_m(physics, at), 0, 0.01f);
        assert_true(fabsf(station->curvature) < 0.01f && station->jump == JUMP_NONE);
    }
}

TEST(sixteen_cars_start_on_straight_road) {
    for_each_circuit(check_grid);
}

static void throw_car(Scene *scene, const Station *station, Vec3 direction, float speed_mps) {
    Body *body = world_state(scene->race->sim.world, scene->race->cars[0], BODY);
    const Vehicle *vehicle = world_state(scene->race->sim.world, scene->race->cars[0], VEHICLE);
    Pose pose = {vec3_step(station->center, station->up, -vehicle->physics.ground_z),
                 quat_facing(direction, station->up)};
    physics_set_motion(scene->race->sim.physics, body->handle,
                       &(BodyMotion){pose, vec3_scale(direction, speed_mps)});
    racer_relocate(world_state(scene->race->sim.world, scene->race->cars[0], RACER), scene->race,
                   (int)(station - scene->course->stations), station->center);
}

TEST(barriers_hold_at_300_kmh_from_any_angle) {
    Random random = {2};
    for (size_t circuit = 0; circuit < COUNT_OF(CIRCUITS); circuit++) {
        AUTO(scene_close) Scene scene = {0};
        scene_open(&scene, &(SceneDef){EIGHT, CIRCUITS[circuit]});
        scene_drive(&scene, (Input){0}, 3);
        const Course *course = scene.course;
        for (int crash = 0; crash < 40; crash++) {
            int index = (int)(random_next(&random) % (uint32_t)course->count);
            while (course_station(course, index + 12)->jump || course_station(course, index)->jump)
                index += 12;
            const Station *station = course_station(course, index);
            float angle_rad = (crash % 2 ? 1.0f : -1.0f) * random_between(&random, 0.2f, PI / 2);
            throw_car(&scene, station,
                      quat_rotate(quat_around(station->up, angle_rad), station->forward),
                      300 / KMH_PER_MPS);
            for (int tick = 0; tick < TICKS_PER_SECOND; tick++) {
                race_step(scene.race, &(Input){0});
                Vec3 car = race_car_pose(scene.race, 0).position;
                index = course_follow(course, index, car);
                station = &course->stations[index];
                Vec3 away = vec3_sub(car, station->center);
                float aside_m = fabsf(vec3_dot(away, station->left));
                if (aside_m > station->barrier_m[station_side_of(station, car)] + 0.5f ||
                    vec3_dot(away, station->up) < -0.5f)
                    fail_msg("crash %d left %s at station %d", crash, CIRCUITS[circuit], index);
            }
        }
    }
}

static int first_station_of(const Course *course, JumpPart part) {
    int index = 0;
    while (course->stations[index].jump != part)
        index++;
    return index;
}

/* Drives straight on from the foot of the first ramp to its landing. */
static int ticks_in_the_air(float speed_mps, uint8_t throttle) {
    AUTO(scene_close) Scene scene = {0};
    scene_open(&scene, &(SceneDef){.track = "mesa"});
    scene_drive(&scene, (Input){0}, 3);
    const Course *course = scene.course;
    int index = first_station_of(course, JUMP_RAMP), in_the_air = 0;
    throw_car(&scene, &course->stations[index], course->stations[index].forward, speed_mps);
    const Vehicle *vehicle = world_state(scene.race->sim.world, scene.race->cars[0], VEHICLE);
    while (course->stations[index].jump != JUMP_LANDING || vehicle->air_ticks) {
        assert_true(scene.race->sim.tick < 30 * TICKS_PER_SECOND);
        bool slow = race_car_speed_mps(scene.race, 0) < speed_mps;
        race_step(scene.race, &(Input){.throttle = slow ? throttle : 0});
        index = course_follow(course, index, race_car_pose(scene.race, 0).position);
        in_the_air += vehicle->air_ticks > 0;
    }
    scene_drive(&scene, (Input){0}, 0.5f);
    assert_true(quat_rotate(race_car_pose(scene.race, 0).rotation, VEC3_UP).z > 0.9f);
    return in_the_air;
}

TEST(a_fast_car_flies_over_a_jump_and_a_slow_one_drives_through_it) {
    assert_in_range(ticks_in_the_air(32, 255), 0.8 * TICKS_PER_SECOND, 2 * TICKS_PER_SECOND);
    assert_int_equal(ticks_in_the_air(3, 160), 0);
}

TEST(a_car_respawns_behind_a_jump_with_room_for_a_run_up) {
    AUTO(assets_free) Assets *assets = scene_assets(NULL);
    AUTO(course_free) Course *course = course_survey(assets_find(assets, &TRACK_KIND, "mesa"));
    int ramp = first_station_of(course, JUMP_RAMP);
    for (int i = ramp; course->stations[i].jump != JUMP_NONE; i++)
        assert_in_range((float)(ramp - course_respawn_station(course, i)) * course->spacing_m, 35,
                        45);
    assert_int_equal(course_respawn_station(course, 5), 5);
}

TEST(one_point_changes_its_corner_and_leaves_the_rest_of_the_lap) {
    AUTO(assets_free) Assets *assets = scene_assets(NULL);
    Track edited = *(const Track *)assets_find(assets, &TRACK_KIND, "bay");
    AUTO(course_free) Course *before = course_survey(assets_find(assets, &TRACK_KIND, "bay"));
    AUTO_FREE TrackPoint *points =
        memory_copy(edited.points.items, edited.points.count * sizeof(TrackPoint));
    edited.points.items = points;
    points[10].at.x += 30;
    points[10].bank_deg += 15;
    AUTO(course_free) Course *after = course_survey(&edited);
    for (int point = 0; point < edited.points.count; point++) {
        Station was = course_at(before, course_distance_of(before, (float)point));
        Station is = course_at(after, course_distance_of(after, (float)point));
        /* A B-spline gives a point two thirds of the say where it is, and its neighbours the rest.
         */
        float share = point == 10 ? 2 / 3.0f : abs(point - 10) == 1 ? 1 / 6.0f : 0;
        assert_float_equal(vec3_distance(was.center, is.center), 30 * share, 0.1f);
        assert_float_equal(asinf(was.left.z) - asinf(is.left.z), 15 * DEGREES * share, 0.005f);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ground_is_whole_and_smooth_from_barrier_to_barrier),
        cmocka_unit_test(nothing_stands_between_the_road_and_its_own_barriers),
        cmocka_unit_test(no_triangle_is_large_or_folded_and_no_road_runs_into_another),
        cmocka_unit_test(the_two_levels_of_a_bridge_are_never_confused),
        cmocka_unit_test(a_road_that_crosses_over_another_is_a_bridge_there_and_nowhere_else),
        cmocka_unit_test(sixteen_cars_start_on_straight_road),
        cmocka_unit_test(barriers_hold_at_300_kmh_from_any_angle),
        cmocka_unit_test(a_fast_car_flies_over_a_jump_and_a_slow_one_drives_through_it),
        cmocka_unit_test(a_car_respawns_behind_a_jump_with_room_for_a_run_up),
        cmocka_unit_test(one_point_changes_its_corner_and_leaves_the_rest_of_the_lap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
