#include "tests/support/unit.h"

#include "common/text.h"
#include "common/unused.h"
#include "game/sim/components/body.h"
#include "game/sim/course/course_check.h"
#include "game/sim/kart/handling.h"
#include "tests/support/circuits.h"
#include "tests/support/karting.h"

/* The wheels that each branch is for. */
static const struct {
    const char *track;
    int route;
    const char *wheels;
} BRANCHES[] = {
    {"lagoon", 1, "fish"},    {"lagoon", 2, "crab"},    {"cinder", 1, "crab"},
    {"cinder", 2, "octopus"}, {"glacier", 1, "spike"},  {"glacier", 2, "fish"},
    {"garden", 1, "spike"},   {"garden", 2, "octopus"}, {"garden", 3, "fish"},
};

static void for_each_kart_track(void (*check)(const Course *course, const Physics *physics)) {
    AUTO(assets_free) Assets *assets = scene_assets(NULL);
    for (size_t i = 0; i < COUNT_OF(KART_TRACKS); i++) {
        AUTO(course_free)
        Course *course = course_new(assets_find(assets, &KART_TRACK_KIND, KART_TRACKS[i]));
        AUTO(physics_free) Physics *physics = physics_new(course->ground, (Vec3){0});
        assert_false(course_find_clash(course, (int[2]){0}));
        check(course, physics);
    }
}

/* Just above each route's whole width there is nothing to hit, and just below there is road. */
static void check_way(const Course *course, const Physics *physics) {
    Random random = {3};
    for (int route = 0; route < course_route_count(course); route++) {
        const Course *lap = course_route(course, route);
        for (int i = 0; i < 20 * lap->count; i++) {
            float along_m = random_between(&random, 0, lap->length_m);
            Station station = course_at(lap, along_m), ahead = course_at(lap, along_m + 1);
            float offset_m = random_between(&random, 0.6f - station.barrier_m[RIGHT],
                                            station.barrier_m[LEFT] - 0.6f);
            Vec3 at = station_point(&station, offset_m), above = vec3_step(at, station.up, 0.5f);
            Ray rays[] = {{above, vec3_step(at, station.up, -0.5f)},
                          {above, vec3_step(station_point(&ahead, offset_m), station.up, 0.5f)}};
            physics_cast(physics, rays, 2, GROUP_GROUND);
            if (is_in_a_nose(course, at))
                continue;
            if (!rays[0].hit || fabsf(rays[0].fraction - 0.5f) > 0.08f || rays[1].hit)
                fail_msg("%s, route %d is not clear and smooth %.0f m along and %.1f m aside",
                         course->track->asset.name, route, along_m, offset_m);
        }
    }
}

TEST(every_route_is_clear_and_whole_through_its_junctions_walls_and_ceilings) {
    for_each_kart_track(check_way);
}

/* From anywhere in a junction, a level ray meets the front of a barrier before it leaves the road.
 */
static void check_fences(const Course *course, const Physics *physics) {
    Random random = {4};
    for (const Station *station = course->stations; station < course->stations + course->laid_count;
         station++) {
        for (int i = 0; i < 200 && station->in_junction && !station->rolled; i++) {
            Vec3 direction =
                quat_rotate(quat_around(VEC3_UP, random_between(&random, -PI, PI)), VEC3_LEFT);
            Vec3 from = vec3_step(station->center, VEC3_UP, 1);
            Ray ray = {from, vec3_step(from, direction, 25)};
            physics_cast(physics, &ray, 1, GROUP_GROUND);
            Vec3 end = vec3_step(from, direction, ray.hit ? 25 * ray.fraction - 0.05f : 25);
            Ray down = {end, vec3_step(end, VEC3_UP, -6)};
            physics_cast(physics, &down, 1, GROUP_GROUND);
            if (!down.hit)
                fail_msg("%s leaks at %.0f, %.0f", course->track->asset.name, end.x, end.y);
        }
    }
}

TEST(no_junction_has_a_gap_in_its_barriers) {
    for_each_kart_track(check_fences);
}

static void check_progress(const Course *course, const Physics *physics UNUSED) {
    for (int route = 0; route < course_route_count(course); route++) {
        const Course *lap = course_route(course, route);
        for (int lane = -1; lane <= 1; lane++) {
            RoutePlace place = {0};
            float before_m = 0;
            for (int step = 1; (float)step < lap->length_m - 3; step++) {
                Station station = course_at(lap, (float)step);
                Vec3 at = station_point(&station, (float)lane * station.half_width_m);
                place = route_follow(course, place, at);
                float progress_m = route_progress_m(course, place, at);
                /* A metre of a short cut counts for more, and a seam may cost a little. */
                assert_true(progress_m - before_m > (station.in_junction ? -4 : -1) &&
                            progress_m - before_m < 6);
                if (!station.in_junction)
                    assert_int_equal(place.route, station.on_branch ? route : 0);
                before_m = progress_m;
            }
            assert_float_equal(before_m, course->length_m - 3.5f, 1.5f);
        }
    }
    for (int gate = 1; gate <= course->track->gates; gate++) {
        assert_true(course_gate_station(course, gate) > course_gate_station(course, gate - 1));
        assert_int_equal(course_station(course, course_gate_station(course, gate))->fork, 0);
    }
}

TEST(progress_is_steady_on_every_route_and_no_gate_is_on_only_one) {
    for_each_kart_track(check_progress);
}

/* Steers for the middle of a route a little way ahead, or behind, for one tick. */
static void steer_along(Karting *karting, int number, int route, float ahead_m) {
    Karter karter = karter_of(karting->race, number);
    const Course *lap = course_route(karting->course, route);
    int index = course_follow(lap, racer_station_on(karter.racer, karting->course, route),
                              karter.pose.position);
    Station ahead = course_at(lap, (float)index * lap->spacing_m + ahead_m);
    Vec3 goal = pose_to_local(karter.pose, ahead.center);
    float speed_mps = maxf(karter.kart->speed_mps, 8);
    float turn_radps = 2 * speed_mps * goal.x / (goal.x * goal.x + goal.y * goal.y + 1);
    float lock = clampf(turn_radps / kart_turn_radps(karter.kart, speed_mps), -1, 1);
    karting->inputs[number] = (Input){(int8_t)(lock * 126), INPUT_FULL_PEDAL};
}

static void drive(Karting *karting, int route, float ahead_m) {
    assert_true(karting->race->sim.tick < 120 * TICKS_PER_SECOND);
    steer_along(karting, 0, route, ahead_m);
    karting_run(karting, TICK_S);
}

typedef struct {
    int time_ms, longest_flight_ticks;
    float lowest_up_z;
    bool on_branch;
} Lap;

static Lap drive_a_lap(const char *track, int route, const char *wheels) {
    AUTO(karting_close) Karting karting = {0};
    karting_open(&karting, &(KartingDef){.bare_track = track, .parts = wheels});
    const Racer *racer = race_racer(karting.race, 0);
    Lap lap = {.lowest_up_z = 1};
    while (!racer->last_lap_ms) {
        drive(&karting, route, 12);
        if (racer->respawns || racer->wrong_way || racer->missed_gate)
            fail_msg("%s, route %d went wrong at %.0f m", track, route, racer->distance_m);
        lap.on_branch |= racer->route && !racer_station(racer, karting.course)->in_junction;
        lap.lowest_up_z =
            minf(lap.lowest_up_z, quat_rotate(race_car_pose(karting.race, 0).rotation, VEC3_UP).z);
        if (karting_kart(&karting, 0)->air_ticks > lap.longest_flight_ticks)
            lap.longest_flight_ticks = karting_kart(&karting, 0)->air_ticks;
    }
    lap.time_ms = racer->last_lap_ms;
    return lap;
}

TEST(any_wheels_lap_the_main_road_and_fly_far_enough_for_a_trick) {
    static const char *const WHEELS[] = {"road", "fish", "crab", "octopus", "spike"};
    for (size_t i = 0; i < COUNT_OF(KART_TRACKS) * COUNT_OF(WHEELS); i++) {
        Lap lap = drive_a_lap(KART_TRACKS[i / COUNT_OF(WHEELS)], 0, WHEELS[i % COUNT_OF(WHEELS)]);
        assert_in_range(lap.time_ms, 35000, 55000);
        assert_in_range(lap.longest_flight_ticks, 0.9 * TICKS_PER_SECOND, 2 * TICKS_PER_SECOND);
        assert_false(lap.on_branch);
    }
}

TEST(each_branch_counts_as_a_lap_and_pays_on_its_own_wheels) {
    for (size_t i = 0; i < COUNT_OF(BRANCHES); i++) {
        Lap lap = drive_a_lap(BRANCHES[i].track, BRANCHES[i].route, BRANCHES[i].wheels);
        assert_true(lap.on_branch);
        assert_in_range(drive_a_lap(BRANCHES[i].track, 0, "road").time_ms - lap.time_ms, 300, 5000);
    }
}

TEST(octopus_tyres_ride_a_wall_and_a_ceiling) {
    assert_float_equal(drive_a_lap("garden", 2, "octopus").lowest_up_z, 0, 0.2f);
    assert_float_equal(drive_a_lap("cinder", 2, "octopus").lowest_up_z, -1, 0.05f);
}

TEST(the_wheels_for_a_branch_stand_on_its_side_shortly_before_it) {
    AUTO(assets_free) Assets *assets = scene_assets(NULL);
    for (size_t i = 0; i < COUNT_OF(BRANCHES); i++) {
        const Track *track = assets_find(assets, &KART_TRACK_KIND, BRANCHES[i].track);
        AUTO(course_free) Course *course = course_survey(track);
        const Junction *fork = &course->forks[BRANCHES[i].route - 1].junctions[AT_FORK];
        AUTO_FREE char *name = text_format("wheels_%s", BRANCHES[i].wheels);
        const Placement *prop = track->props.items;
        while (!text_equal(prop->what.name, name))
            assert_true(++prop < track->props.items + track->props.count);
        float nose_m = course->stations[course_nearest(course, fork->tip)].lap_m;
        assert_in_range(nose_m - course_distance_of(course, prop->point), 35, 110);
        assert_true(side_sign(fork->side) * prop->offset_m > 0);
    }
}

static void assert_respawns_before_the_fork(Karting *karting, int route) {
    const Racer *racer = race_racer(karting->race, 0);
    int gates_passed = racer->gates_passed;
    for (int tick = 0; !racer->respawns; tick++) {
        assert_true(tick < 4 * TICKS_PER_SECOND);
        karting_run(karting, TICK_S);
    }
    assert_int_equal(racer->route, 0);
    assert_in_range(karting->course->forks[route - 1].first - racer->station, 0, 40);
    assert_int_equal(racer->gates_passed, gates_passed);
}

TEST(a_kart_that_falls_off_the_ceiling_respawns_before_the_fork) {
    AUTO(karting_close) Karting karting = {0};
    karting_open(&karting, &(KartingDef){.bare_track = "cinder", .parts = "octopus"});
    while (racer_station(race_racer(karting.race, 0), karting.course)->up.z > -0.99f)
        drive(&karting, 2, 12);
    /* Knocked off the surface, and further than its wheels can reach. */
    karting_kart(&karting, 0)->cling_ticks = 0;
    Pose pose = race_car_pose(karting.race, 0);
    pose.position.z -= 2.5f;
    body_place(karting.race->sim.world, karting.race->cars[0], &(BodyMotion){pose});
    assert_respawns_before_the_fork(&karting, 2);
}

TEST(wheels_that_do_not_cling_get_no_further_than_the_wall) {
    static const char *const TRACKS[] = {"cinder", "garden"};
    for (size_t i = 0; i < COUNT_OF(TRACKS); i++) {
        AUTO(karting_close) Karting karting = {0};
        karting_open(&karting, &(KartingDef){.bare_track = TRACKS[i], .parts = "road"});
        const Racer *racer = race_racer(karting.race, 0);
        while (!racer->respawns) {
            drive(&karting, 2, 12);
            if (racer->gates_passed > 0 && racer->station > karting.course->forks[1].last)
                fail_msg("road tyres got past the wall of %s", TRACKS[i]);
        }
        assert_respawns_before_the_fork(&karting, 2);
    }
}

TEST(a_respawn_on_any_branch_goes_back_to_the_choice) {
    for (size_t i = 0; i < COUNT_OF(BRANCHES); i++) {
        AUTO(karting_close) Karting karting = {0};
        karting_open(&karting,
                     &(KartingDef){.bare_track = BRANCHES[i].track, .parts = BRANCHES[i].wheels});
        const Racer *racer = race_racer(karting.race, 0);
        while (!racer->route || racer_station(racer, karting.course)->in_junction)
            drive(&karting, BRANCHES[i].route, 12);
        karting.inputs[0].buttons = BUTTON_RESPAWN;
        assert_respawns_before_the_fork(&karting, BRANCHES[i].route);
    }
}

TEST(turning_round_on_a_branch_is_the_wrong_way) {
    AUTO(karting_close) Karting karting = {0};
    karting_open(&karting, &(KartingDef){.bare_track = "lagoon", .parts = "fish"});
    const Racer *racer = race_racer(karting.race, 0);
    while (!racer->route || racer->route_station < karting.course->forks[0].first + 35)
        drive(&karting, 1, 12);
    const Station *station = racer_station(racer, karting.course);
    Pose pose = {race_car_pose(karting.race, 0).position,
                 quat_facing(vec3_scale(station->forward, -1), station->up)};
    body_place(karting.race->sim.world, karting.race->cars[0], &(BodyMotion){pose});
    for (int tick = 0; tick < 3 * TICKS_PER_SECOND / 2; tick++)
        drive(&karting, 1, -12);
    assert_int_equal(racer->route, 1);
    assert_true(racer->wrong_way);
}

TEST(a_short_cut_takes_the_lead_once_and_for_all) {
    AUTO(karting_close) Karting karting = {0};
    karting_open(&karting, &(KartingDef){.bare_track = "glacier", .parts = "spike", .karts = 2});
    const Racer *racer = race_racer(karting.race, 0);
    while (karting.race->sim.tick < COUNTDOWN_TICKS + 3 * TICKS_PER_SECOND / 2) {
        steer_along(&karting, 1, 0, 12);
        karting_run(&karting, TICK_S);
    }
    assert_int_equal(racer->position, 2);
    int changes = 0;
    while (racer->station < karting.course->forks[0].last + 10 || racer->gates_passed == 0) {
        int position = racer->position;
        steer_along(&karting, 1, 0, 12);
        drive(&karting, 1, 12);
        changes += racer->position != position;
    }
    assert_int_equal(changes, 1);
    assert_true(karting_position(&karting, 0).y < karting_position(&karting, 1).y);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_route_is_clear_and_whole_through_its_junctions_walls_and_ceilings),
        cmocka_unit_test(no_junction_has_a_gap_in_its_barriers),
        cmocka_unit_test(progress_is_steady_on_every_route_and_no_gate_is_on_only_one),
        cmocka_unit_test(any_wheels_lap_the_main_road_and_fly_far_enough_for_a_trick),
        cmocka_unit_test(each_branch_counts_as_a_lap_and_pays_on_its_own_wheels),
        cmocka_unit_test(octopus_tyres_ride_a_wall_and_a_ceiling),
        cmocka_unit_test(the_wheels_for_a_branch_stand_on_its_side_shortly_before_it),
        cmocka_unit_test(a_kart_that_falls_off_the_ceiling_respawns_before_the_fork),
        cmocka_unit_test(wheels_that_do_not_cling_get_no_further_than_the_wall),
        cmocka_unit_test(a_respawn_on_any_branch_goes_back_to_the_choice),
        cmocka_unit_test(turning_round_on_a_branch_is_the_wrong_way),
        cmocka_unit_test(a_short_cut_takes_the_lead_once_and_for_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
