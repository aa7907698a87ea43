/* Karts on our own tracks: with keys, against barriers, and under any input at all. */
#include "common/text.h"
#include "tests/support/karting.h"
#include "tests/support/unit.h"

static const char *const TRACKS[] = {"lagoon", "cinder", "glacier", "garden"};
static const Input FLAT_OUT = {.throttle = INPUT_FULL_PEDAL};

static void fit_wheels(const Karting *karting, const char *name) {
    kart_fit_part(karting_kart(karting, 0), assets_find(karting->assets, &KART_PART_KIND, name));
}

typedef struct {
    RoutePlace place;
    float offset_m, angle_rad, speed_mps;
} Start;

static void put(Karting *karting, int number, Start start) {
    Race *race = karting->race;
    Karter karter = karter_of(race, number);
    const Station *station =
        course_station(course_route(karting->course, start.place.route), start.place.station);
    Pose pose = {vec3_step(station_point(station, start.offset_m), station->up,
                           -karter.vehicle->physics.ground_z),
                 quat_mul(quat_facing(station->forward, station->up),
                          quat_around(VEC3_UP, start.angle_rad))};
    Vec3 velocity = vec3_scale(quat_rotate(pose.rotation, VEC3_FORWARD), start.speed_mps);
    body_place(race->sim.world, race->cars[number], &(BodyMotion){pose, velocity});
    karter.racer->route = start.place.route;
    karter.racer->route_station = start.place.station;
    karter.racer->station = route_station_at(karting->course, start.place, 0);
    karter.racer->held_ticks = 0;
    karter.kart->stun = karter.kart->wall_ticks = karter.kart->slither_ticks = 0;
}

static void step_with(Karting *karting, Input input) {
    karting->inputs[0] = input;
    karting_run(karting, TICK_S);
}

/* The key that points the kart at the middle of the route, a little way ahead. */
static int8_t key_towards(const Karting *karting, int route) {
    Karter karter = karter_of(karting->race, 0);
    const Course *course = course_route(karting->course, route);
    int ahead =
        racer_station_on(karter.racer, karting->course, route) + (int)(16 / course->spacing_m);
    Vec3 away = vec3_sub(course_station(course, ahead)->center, karter.pose.position);
    Vec3 local = quat_rotate(quat_inverse(karter.pose.rotation), away);
    /* A person allows for the turn that is already under way. */
    float astray_rad = atan2f(local.x, -local.y) - 0.3f * karter.kart->steer;
    return (int8_t)(INPUT_FULL_STEER * ((astray_rad > 0.07f) - (astray_rad < -0.07f)));
}

static const char *wheels_for(const Karting *karting, int route) {
    if (route == 0)
        return "road";
    const Fork *fork = &karting->course->forks[route - 1];
    for (int i = fork->first; i < fork->route_last; i++) {
        const char *surface = fork->route->stations[i].surface->asset.name;
        if (text_equal(surface, "water"))
            return "fish";
        if (text_equal(surface, "sticky"))
            return "octopus";
        if (text_equal(surface, "sand"))
            return "crab";
    }
    return "spike";
}

static void lap_with_keys(const char *track, int route) {
    enum { REACTION_TICKS = TICKS_PER_SECOND * 3 / 20 };
    AUTO(karting_close) Karting karting;
    karting_open(&karting, &(KartingDef){.track = track});
    const Racer *racer = race_racer(karting.race, 0);
    Kart *kart = karting_kart(&karting, 0);
    int8_t keys[REACTION_TICKS] = {0};
    int ticks = 0, wall_ticks = 0, branch_ticks = 0, stray_air_ticks = 0;
    for (; racer->best_lap_ms == 0 && ticks < 70 * TICKS_PER_SECOND; ticks++) {
        fit_wheels(&karting, wheels_for(&karting, route));
        kart->immune_ticks = 2;
        step_with(&karting, (Input){keys[ticks % REACTION_TICKS], INPUT_FULL_PEDAL});
        keys[ticks % REACTION_TICKS] = key_towards(&karting, route);
        wall_ticks += kart->wall_ticks > 0;
        branch_ticks += racer->route == route;
        stray_air_ticks += kart->air_ticks > 0 && !racer_station(racer, karting.course)->jump;
    }
    bool went_round = racer->best_lap_ms > 0 && branch_ticks > 0 && racer->respawns == 0;
    if (!went_round || wall_ticks > ticks / 50 || stray_air_ticks > ticks / 100)
        fail_msg("%s, route %d: %d respawns; of %d ticks, %d on a barrier and %d thrown by a bump",
                 track, route, racer->respawns, ticks, wall_ticks, stray_air_ticks);
}

TEST(a_driver_with_keys_and_slow_reactions_gets_round_every_route) {
    for (size_t i = 0; i < COUNT_OF(TRACKS); i++) {
        AUTO(karting_close) Karting karting;
        karting_open(&karting, &(KartingDef){.track = TRACKS[i]});
        for (int route = 0; route < course_route_count(karting.course); route++)
            lap_with_keys(TRACKS[i], route);
    }
}

TEST(a_barrier_costs_speed_by_the_angle_and_sends_the_kart_on_its_way) {
    float last_mps = 24;
    for (int degrees = 15; degrees <= 105; degrees += 30) {
        AUTO(karting_close) Karting karting;
        karting_open(&karting, &(KartingDef){0});
        float offset_m = karting.course->stations[10].barrier_m[LEFT] - 1.6f;
        put(&karting, 0, (Start){{0, 10}, offset_m, (float)degrees * DEGREES, 25});
        karting.inputs[0] = FLAT_OUT;
        karting_run(&karting, 0.9f);
        Karter karter = karter_of(karting.race, 0);
        assert_true(karter.forward.x > 0.98f && karter.kart->speed_mps > 4);
        assert_true(karter.kart->speed_mps < last_mps);
        last_mps = karter.kart->speed_mps;
    }
}

TEST(a_kart_can_back_away_from_a_barrier_without_being_turned) {
    AUTO(karting_close) Karting karting;
    karting_open(&karting, &(KartingDef){0});
    float offset_m = karting.course->stations[10].barrier_m[LEFT] - 1.1f;
    put(&karting, 0, (Start){{0, 10}, offset_m, PI / 2, 5});
    karting.inputs[0].brake = INPUT_FULL_PEDAL;
    karting_run(&karting, 1);
    assert_true(karter_of(karting.race, 0).forward.y > 0.99f);
    assert_true(race_racer(karting.race, 0)->offset_m < offset_m - 2);
}

/* With the throttle down and no steering, it must keep moving or be put back on the road. */
static void assert_gets_away(Karting *karting, Start start) {
    put(karting, 0, start);
    const Racer *racer = race_racer(karting->race, 0);
    int respawns = racer->respawns, slow_ticks = 0;
    for (int tick = 0; tick < 3 * TICKS_PER_SECOND && racer->respawns == respawns; tick++) {
        step_with(karting, FLAT_OUT);
        bool slow = race_car_speed_mps(karting->race, 0) < 3 && !karting_kart(karting, 0)->stun;
        slow_ticks = slow ? slow_ticks + 1 : 0;
        if (slow_ticks > 3 * TICKS_PER_SECOND / 2)
            fail_msg("stuck on %s, route %d, station %d", karting->course->track->title,
                     racer->route, racer->route_station);
    }
}

TEST(no_barrier_junction_or_sticky_road_holds_a_kart) {
    Random random = {1};
    for (size_t i = 0; i < 2 * COUNT_OF(TRACKS); i++) {
        AUTO(karting_close) Karting karting;
        karting_open(&karting, &(KartingDef){.track = TRACKS[i / 2]});
        for (int route = 1; route < course_route_count(karting.course); route++) {
            const Fork *fork = &karting.course->forks[route - 1];
            for (int station = fork->first; station < fork->route_last; station += 2) {
                float reach_m = fork->route->stations[station].half_width_m - 1;
                Start start = {{route, station}, random_in(&random, (Range){-reach_m, reach_m})};
                start.angle_rad = random_in(&random, (Range){-1.6f, 1.6f});
                start.speed_mps = 20;
                fit_wheels(&karting, i % 2 ? wheels_for(&karting, route) : "road");
                assert_gets_away(&karting, start);
            }
        }
    }
}

TEST(karts_that_shove_each_other_on_a_wall_both_stay_on_it) {
    AUTO(karting_close) Karting karting;
    karting_open(&karting, &(KartingDef){.track = "cinder", .parts = "octopus", .karts = 2});
    kart_fit_part(karting_kart(&karting, 1), kart_part(karting_kart(&karting, 0), SLOT_WHEELS));
    RoutePlace wall = {1, 0};
    while (!text_equal(wheels_for(&karting, wall.route), "octopus"))
        wall.route++;
    while (course_route(karting.course, wall.route)->stations[wall.station].up.z > 0.05f)
        wall.station++;
    for (int number = 0; number < 2; number++) {
        float side = number ? -1 : 1;
        put(&karting, number, (Start){wall, side, -0.3f * side, 20});
        karting.inputs[number] = FLAT_OUT;
    }
    for (int tick = 0; tick < TICKS_PER_SECOND / 2; tick++) {
        karting_run(&karting, TICK_S);
        assert_true(karting_kart(&karting, 0)->air_ticks + karting_kart(&karting, 1)->air_ticks ==
                    0);
        assert_true(vec3_distance(karting_position(&karting, 0), karting_position(&karting, 1)) >
                    1.1f);
    }
}

static Input any_input(Random *random) {
    uint32_t bits = random_next(random);
    uint8_t buttons = (uint8_t)(bits >> 24) & (BUTTON_HANDBRAKE | BUTTON_ITEM | BUTTON_ABILITY);
    return (Input){(int8_t)bits, bits >> 8 & 7 ? 255 : 0, bits >> 12 & 7 ? 0 : 255, buttons};
}

/* Under the ground is just behind a face that points up, with nothing below to land on. */
static void assert_sound(const Karting *karting, int number) {
    Error err;
    Karter karter = karter_of(karting->race, number);
    assert_succeeds(fields_check(&KART_STATE, karter.kart, &err));
    assert_true(race_car_speed_mps(karting->race, number) < 50);
    Vec3 at = pose_to_world(karter.pose, karter.vehicle->physics.hull_center);
    Ray rays[] = {{vec3_step(at, VEC3_UP, 1.5f), at}, {at, vec3_step(at, VEC3_UP, -50)}};
    physics_cast(karting->race->sim.physics, rays, 2, GROUP_GROUND);
    if (rays[0].hit && rays[0].normal.z > 0.7f && !rays[1].hit)
        fail_msg("under %s, route %d, station %d", karting->course->track->title,
                 karter.racer->route, karter.racer->route_station);
}

TEST(random_inputs_never_give_a_nan_or_put_a_kart_under_the_ground) {
    enum { KARTS = 4 };
    for (size_t i = 0; i < COUNT_OF(TRACKS); i++) {
        AUTO(karting_close) Karting karting;
        karting_open(&karting, &(KartingDef){.track = TRACKS[i], .karts = KARTS});
        Random random = {i};
        for (int scramble = 0; scramble < 24; scramble++) {
            int route = scramble % course_route_count(karting.course);
            const Fork *fork = route ? &karting.course->forks[route - 1] : NULL;
            Range stations = fork ? (Range){(float)fork->first, (float)fork->route_last}
                                  : (Range){0, (float)karting.course->count - 1};
            RoutePlace place = {route, (int)random_in(&random, stations)};
            fit_wheels(&karting, wheels_for(&karting, route));
            for (int number = 0; number < KARTS; number++) {
                put(&karting, number, (Start){place, 1.6f * (float)number - 2.4f, 0, 25});
                karting_give(&karting, number, number % 2 ? "bomb" : "triple_boost");
            }
            for (int burst = 0; burst < 40; burst++) {
                karting.inputs[burst % KARTS] = any_input(&random);
                karting_run(&karting, 0.1f);
                for (int number = 0; number < KARTS; number++)
                    assert_sound(&karting, number);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_driver_with_keys_and_slow_reactions_gets_round_every_route),
        cmocka_unit_test(a_barrier_costs_speed_by_the_angle_and_sends_the_kart_on_its_way),
        cmocka_unit_test(a_kart_can_back_away_from_a_barrier_without_being_turned),
        cmocka_unit_test(no_barrier_junction_or_sticky_road_holds_a_kart),
        cmocka_unit_test(karts_that_shove_each_other_on_a_wall_both_stay_on_it),
        cmocka_unit_test(random_inputs_never_give_a_nan_or_put_a_kart_under_the_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
