/* The passers-by of the real town. */
#include "game/sim/city/people/guide.h"
#include "game/sim/city/people/pedestrians.h"
#include "game/sim/city/people/seats.h"
#include "game/sim/city/people/wayfinding.h"
#include "game/sim/components/body.h"
#include "tests/support/allocations.h"
#include "tests/unit/people/street.h"

#define EACH_PEDESTRIAN(person, city)                                                              \
    for (const Person *(person) = (city)->crowd->people;                                           \
         (person) != (city)->crowd->people + (city)->crowd->used; (person)++)                      \
        if ((person)->entity.generation && (person)->role == ROLE_PEDESTRIAN)

static int pedestrian_count(const City *city) {
    int count = 0;
    EACH_PEDESTRIAN(person, city)
    count++;
    return count;
}

static bool is_listed_in_road(const City *city, Entity person) {
    RoadUsers users = people_in_road(city);
    for (int i = 0; i < users.count; i++)
        if (entity_equal(users.items[i].person, person))
            return true;
    return false;
}

static bool is_crossing(const Person *person) {
    return street_town->footways[person->stroll.way].crossing && person->stroll.waited_ticks == 0;
}

static void assert_on_footway(const Person *person) {
    Vec3 here = person->walker.position;
    int way = nearest_footway(street_town, here);
    Vec3 middle = footway_nearest_point(street_town, way, here);
    assert_true(level_within(here, middle, street_town->footways[way].width_m / 2 + 0.5f));
    assert_float_equal(here.z, middle.z, 0.4);
}

TEST(they_keep_to_the_footways_cross_on_green_and_give_each_other_room) {
    AUTO(city_free) City *city = street_city((CityDef){.seed = 1, .pedestrians = 60}, "town_hall");
    assert_int_equal(pedestrian_count(city), 60);
    bool was_crossing[MAX_PEDESTRIANS] = {0};
    int crossings_at_lights = 0, moving = 0, samples = 0, touching = 0;
    for (int tick = 0; tick < TICKS(90); tick++) {
        street_play(city, (CityInput){0}, 0);
        EACH_PEDESTRIAN(person, city) {
            const Footway *way = &street_town->footways[person->stroll.way];
            bool *was = &was_crossing[person - city->crowd->people];
            if (is_crossing(person) && !*was && way->phase >= 0) {
                crossings_at_lights++;
                assert_int_equal(town_light(street_town, way->junction, way->phase, tick),
                                 LIGHT_GREEN);
            }
            *was = is_crossing(person);
            if (tick % 60)
                continue;
            assert_on_footway(person);
            assert_true(!*was || is_listed_in_road(city, person->entity));
            samples++;
            moving += vec3_length(person->walker.velocity_mps) > 0.5f;
            EACH_PEDESTRIAN(other, city)
            touching += other != person &&
                        level_within(other->walker.position, person->walker.position, 0.35f);
        }
    }
    assert_true(crossings_at_lights > 3);
    assert_true(moving > samples / 2);
    assert_true(touching < samples / 500);
}

TEST(they_come_and_go_out_of_sight) {
    AUTO(city_free) City *city = street_city((CityDef){.seed = 2, .pedestrians = 60}, "town_hall");
    Person before[MAX_PEDESTRIANS] = {0};
    int births = 0;
    for (int tick = 0; tick < TICKS(40); tick++) {
        memcpy(before, city->crowd->people, (size_t)city->crowd->used * sizeof(Person));
        CityInput input = guide_to_point(city, 0, street_place("home")->door.position);
        street_play(city, input, 0);
        for (int slot = 0; slot < city->crowd->used; slot++) {
            const Person *now = &city->crowd->people[slot], *then = &before[slot];
            if (entity_equal(now->entity, then->entity))
                continue;
            births += now->entity.generation != 0;
            const Person *changed = now->entity.generation ? now : then;
            assert_false(city_in_sight(city, changed->walker.position, PEOPLE_SIGHT_M));
        }
    }
    assert_true(births > 30);
    assert_in_range(pedestrian_count(city), 46, 60);
}

TEST(a_whole_new_crowd_takes_no_allocation) {
    static const System PEOPLE_ALONE[] = {{"people", .alone = people_system}, {0}};
    AUTO(city_free) City *city = street_city((CityDef){.seed = 2, .pedestrians = 60}, "town_hall");
    city->players[0].position = street_place("school")->door.position;
    int before = allocations;
    for (int tick = 0; tick < TICKS(10); tick++)
        sim_step(&city->sim, PEOPLE_ALONE);
    assert_int_equal(allocations, before);
    assert_true(pedestrian_count(city) > 20);
}

typedef struct {
    bool dodged, tumbled;
    int told;
} Encounter;

/* The player's car comes at someone who stands in its lane, from that far and that fast. */
static Encounter drive_at_someone(float from_m, float speed_mps) {
    AUTO(city_free) City *city = street_city((CityDef){0}, "home");
    Pose pose = street_lane_pose("home", -from_m);
    Entity car = street_car(city, "comet", pose);
    person_place_in_seat(city, hero_of(city), (CarSeat){car, SEAT_DRIVER});
    Entity target = street_person(city, "stout", street_lane_pose("home", 0).position);
    Vec3 velocity = quat_rotate(pose.rotation, vec3_scale(VEC3_FORWARD, speed_mps));
    body_place(city->sim.world, car, &(BodyMotion){car_pose(city, car), velocity});
    Encounter encounter = {0};
    for (int tick = 0; tick < TICKS(5); tick++) {
        street_play(city, (CityInput){0}, 0);
        encounter.dodged |= person_is_playing(city, target, "dodge");
        encounter.tumbled |= person_is_playing(city, target, "tumble");
        encounter.told += city_heard(city, EVENT_KNOCKED_OVER, 0) != NULL;
    }
    assert_true(person_is_free(city, target));
    return encounter;
}

TEST(a_car_that_is_seen_coming_is_dodged) {
    Encounter encounter = drive_at_someone(20, 12);
    assert_true(encounter.dodged && !encounter.tumbled);
    assert_int_equal(encounter.told, 0);
}

TEST(one_that_is_not_bowls_them_over_once_and_they_get_up) {
    Encounter encounter = drive_at_someone(4, 15);
    assert_true(encounter.tumbled);
    assert_int_equal(encounter.told, 1);
}

static int long_pavement_near(Vec3 at) {
    for (int i = 0; i < street_town->footway_count; i++) {
        const Footway *way = &street_town->footways[i];
        Vec3 start = street_town->foot_nodes[way->nodes[0]].at;
        if (!way->crossing && level_within(start, at, 80) &&
            !level_within(start, street_town->foot_nodes[way->nodes[1]].at, 20))
            return i;
    }
    fail_msg("there is no long pavement here");
    return -1;
}

TEST(someone_who_gets_nowhere_turns_back_but_not_for_a_pause) {
    AUTO(city_free) City *city = street_city((CityDef){.seed = 1, .pedestrians = 1}, "town_hall");
    Person *person = city->crowd->people;
    while (person->role != ROLE_PEDESTRIAN)
        person++;
    int way = long_pavement_near(person->walker.position);
    const int *nodes = street_town->footways[way].nodes;
    person->walker.position =
        vec3_lerp(street_town->foot_nodes[nodes[0]].at, street_town->foot_nodes[nodes[1]].at, 0.5f);
    person->stroll = (Stroll){way, .end = 1, .pace_mps = 1.4f, .pause_ticks = TICKS(30)};
    /* The city does not step, so they stay where they are, as if barred. */
    int ticks = 0;
    for (; person->stroll.end == 1 && ticks < TICKS(120); ticks += THINK_TICKS)
        stroll_think(city, person);
    assert_in_range(ticks, TICKS(30 + 14), TICKS(30 + 16));
}

TEST(traffic_and_pedestrians_share_the_streets_without_a_tumble) {
    AUTO(city_free)
    City *city = street_city((CityDef){.seed = 3, .traffic = 30, .pedestrians = 60, .unseen = true},
                             "town_hall");
    int crossing = 0;
    for (int tick = 0; tick < TICKS(60); tick++) {
        street_play(city, (CityInput){0}, 0);
        EACH_PEDESTRIAN(person, city) {
            assert_int_equal(person->stance, STANCE_FREE);
            crossing += is_crossing(person);
        }
    }
    assert_true(crossing > TICKS(60));
}

static Id people_after_a_while(int seed, bool unseen) {
    AUTO(city_free)
    City *city =
        street_city((CityDef){.seed = seed, .pedestrians = 60, .unseen = unseen}, "town_hall");
    street_play(city, (CityInput){.walk_x = 90}, 5);
    return city_state_hash(city);
}

TEST(the_crowd_follows_from_the_seed_whether_or_not_it_is_seen) {
    Id first = people_after_a_while(4, false), again = people_after_a_while(4, true);
    Id other = people_after_a_while(5, false);
    assert_memory_equal(&first, &again, sizeof first);
    assert_memory_not_equal(&first, &other, sizeof first);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_keep_to_the_footways_cross_on_green_and_give_each_other_room),
        cmocka_unit_test(they_come_and_go_out_of_sight),
        cmocka_unit_test(a_whole_new_crowd_takes_no_allocation),
        cmocka_unit_test(a_car_that_is_seen_coming_is_dodged),
        cmocka_unit_test(one_that_is_not_bowls_them_over_once_and_they_get_up),
        cmocka_unit_test(someone_who_gets_nowhere_turns_back_but_not_for_a_pause),
        cmocka_unit_test(traffic_and_pedestrians_share_the_streets_without_a_tumble),
        cmocka_unit_test(the_crowd_follows_from_the_seed_whether_or_not_it_is_seen),
    };
    return cmocka_run_group_tests(tests, street_open, street_close);
}
