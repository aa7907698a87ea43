#include "tests/support/unit.h"

#include "common/file.h"
#include "common/text.h"
#include "game/sim/city/career/career.h"
#include "game/sim/city/story/story.h"
#include "game/sim/components/vehicle.h"
#include "tests/unit/scripts/street.h"

static const CityDef WITH_STORY = {.career = true, .story = true};

/* Its name puts it before the game's own first mission. */
#define ERRAND(stages)                                                                             \
    ((ExtraFile[]){{"missions", "a_test",                                                          \
                    "{'title': 'Test', 'delay_s': 0, 'start': 'diner', 'reward': {'money': 77},"   \
                    "'roles': [{'name': 'ann', 'title': 'Ann', 'person': 'docker'},"               \
                    "{'name': 'van', 'car': 'fare', 'at': 'workshop'}], 'stages': [" stages "]}"}, \
                   {0}})

static StoryStatus status_of(const Street *street) {
    CityStatus status = {0};
    story_fill_status(street->city, &status);
    free(status.pins.items);
    return status.story;
}

TEST(the_first_call_comes_within_seconds_and_can_be_ignored) {
    Street street;
    street_open(&street, NULL, WITH_STORY);
    street_await(&street, EVENT_PHONE_RANG, 0, 3);
    street_assert_in_control(&street, 0);
    street_step(&street, 40);
    assert_int_equal(status_of(&street).phase, STORY_PLAYING);
    assert_int_equal(street.city->players[0].talk.phone, PHONE_AWAY);
    street_close(&street);
}

TEST(a_retry_starts_from_the_checkpoint_and_the_reward_is_paid_once) {
    const ExtraFile *files = ERRAND(
        "{'name': 'one', 'tasks': [{'do': 'wait', 'seconds': 1}]},"
        "{'name': 'two', 'checkpoint': true, 'time_limit_s': 4, 'done_when': [{'is': 'retry'}]}");
    Street street;
    street_open(&street, files, WITH_STORY);
    int money = career_money(street.city);
    street_step(&street, 3);
    street_reload(&street, files);
    assert_float_equal(status_of(&street).seconds_left, 2, 0.1);
    assert_string_equal(street_await(&street, EVENT_MISSION_FAILED, 0, 2.5f).text, "Time ran out.");
    street_reload(&street, files);
    assert_int_equal(status_of(&street).phase, STORY_SET_ASIDE);
    street.inputs[0].request.kind = REQUEST_START_MISSION;
    street_await(&street, EVENT_MISSION_PASSED, 0, 0.1f);
    street_reload(&street, files);
    street_step(&street, 3);
    assert_int_equal(street_count(&street, EVENT_OBJECTIVE, "one"), 1);
    assert_int_equal(career_money(street.city), money + 77);
    assert_string_equal(status_of(&street).title, "Not a Scratch");
    street_close(&street);
}

#define TWO_LINES(stage, second)                                                                   \
    ERRAND("{'name': '" stage "', 'goal': 'quarry', 'tasks': [{'do': 'tell', 'name': 'first'},"    \
           "{'do': 'wait', 'seconds': 2}, {'do': 'say', 'who': 'ann', 'text': '" second "'}]}")

TEST(an_edit_takes_effect_in_a_running_mission) {
    Street street;
    street_open(&street, TWO_LINES("talk", "Old words"), WITH_STORY);
    street_step(&street, 1);
    street_reload(&street, TWO_LINES("talk", "New words"));
    assert_string_equal(street_await(&street, EVENT_SAID, 0, 3).text, "New words");
    assert_int_equal(street_count(&street, EVENT_SCENE, "first"), 1);

    street_reload(&street, TWO_LINES("renamed", "New words"));
    assert_string_equal(street_await(&street, EVENT_OBJECTIVE, 0, 1).name, "renamed");

    street_reload(&street, NULL);
    assert_string_equal(street_await(&street, EVENT_MISSION_STARTED, 0, 3).name, "not_a_scratch");
    street_close(&street);
}

TEST(a_save_keeps_the_mission_s_car_with_its_dents_and_who_sits_in_it) {
    const ExtraFile *files =
        ERRAND("{'name': 'ride', 'in': 'van', 'goal': 'quarry', 'tasks': ["
               "{'do': 'appear', 'who': 'ann', 'to': 'van', 'seat': 'passenger'}]}");
    Street street;
    street_open(&street, files, WITH_STORY);
    street_step(&street, 1);
    Entity van = story_car(street.city);
    ((Vehicle *)world_state(street.city->sim.world, van, VEHICLE))->damage.health = 0.7f;
    person_place_in_seat(street.city, street.city->players[0].person, (CarSeat){van});
    street_step(&street, 1);
    street_reload(&street, files);
    street_step(&street, 1);

    const Player *player = &street.city->players[0];
    Entity near[4];
    assert_true(player->driving && entity_equal(player->car, story_car(street.city)));
    assert_float_equal(car_harm(street.city, player->car), 0.3, 0.01);
    assert_true(seat_occupant(street.city, (CarSeat){player->car, SEAT_PASSENGER}).generation);
    assert_int_equal(
        town_cars_near(street.city, street_spot(&street, "workshop").position, 3, near, 4), 1);

    street.inputs[0].request.kind = REQUEST_ABANDON_MISSION;
    street_step(&street, 3);
    assert_false(town_car_keepers(street.city, player->car) & KEEP_MISSION);
    assert_false(seat_occupant(street.city, (CarSeat){player->car, SEAT_PASSENGER}).generation);
    assert_null(player_goal(player));
    street_close(&street);
}

TEST(a_save_of_format_1_goes_on_from_its_stage) {
    Error err;
    AUTO(buffer_free) Buffer bytes = {0};
    AUTO(city_save_free) CitySave *save = NULL;
    assert_succeeds(
        file_read(AT_FDCWD, SAMPLES "/first-mission.save", MAX_SAVE_BYTES, &bytes, &err));
    assert_succeeds(city_save_decode(bytes.data, bytes.size, &save, &err) == SAVE_GOOD);
    Street street;
    street_open(&street, NULL, WITH_STORY);
    CityDef def = street.city->def;
    city_free(&street.city);
    street.city = city_new(&def);
    career_begin(street.city, save);
    street_step(&street, 0.1f);
    assert_string_equal(status_of(&street).objective, "Follow the arrow to the marina");
    street_close(&street);
}

TEST(a_mission_fails_once_its_car_is_left_under_water) {
    Street street;
    street_open(&street, ERRAND("{'name': 'ride', 'in': 'van', 'goal': 'quarry'}"), WITH_STORY);
    City *city = street.city;
    street_step(&street, 1);
    Entity van = story_car(city), person = city->players[0].person;
    person_place_in_seat(city, person, (CarSeat){van});
    street_step(&street, 0.1f);
    Pose deep = POSE_IDENTITY;
    for (deep.position = street_spot(&street, "marina").position;
         town_land_z(city->town, deep.position) > city->town->water_z - 3;)
        deep.position = vec3_scale(deep.position, 1.02f);
    deep.position.z = city->town->water_z;
    town_car_place(city, van, deep);
    street_step(&street, 3);
    assert_int_equal(status_of(&street).phase, STORY_PLAYING);
    street.inputs[0].keys = KEY_DOOR;
    assert_string_equal(street_await(&street, EVENT_MISSION_FAILED, 0, 10).text,
                        "The car was lost.");
    street_close(&street);
}

static void drive_up_to(Street *street, Pose pose) {
    City *city = street->city;
    Entity car =
        town_car_spawn(city, &(TownCarDef){assets_find(street->assets, &CAR_KIND, "comet"), pose});
    assert_true(person_place_in_seat(city, city->players[0].person, (CarSeat){car}));
}

static bool has_passenger(const Street *street) {
    CarSeat seat = {street->city->players[0].car, SEAT_PASSENGER};
    return seat_occupant(street->city, seat).generation;
}

static void begin_overdue(Street *street) {
    street_open(street, NULL, WITH_STORY);
    story_skip_to(street->city, assets_find(street->assets, &MISSION_KIND, "overdue"));
    street->inputs[0].request.kind = REQUEST_START_MISSION;
}

TEST(the_professor_comes_to_a_car_at_the_far_edge_of_the_goal) {
    Street street;
    begin_overdue(&street);
    Pose pose = street_spot(&street, "town_hall");
    Vec3 outward = vec3_sub(pose.position, street_spot(&street, "town_hall.door").position);
    pose.position = vec3_step(pose.position, outward, 11 / vec3_length(outward));
    drive_up_to(&street, pose);
    assert_string_equal(street_await(&street, EVENT_OBJECTIVE, 0, 1).name, "pick_up");
    for (int s = 0; s < 30 && !has_passenger(&street); s++)
        street_step(&street, 1);
    assert_true(has_passenger(&street));
    street_close(&street);
}

/* The car that she sat in is no part of the mission's save unless the player sits in it too. */
static void save_on_foot_beside_the_professor(Street *street) {
    begin_overdue(street);
    drive_up_to(street, street_spot(street, "town_hall"));
    for (int s = 0; s < 30 && !street_count(street, EVENT_OBJECTIVE, "drop_off"); s++)
        street_step(street, 1);
    assert_true(has_passenger(street));
    street_press(street, 0, KEY_DOOR);
    street_step(street, 2);
    street_reload(street, NULL);
    street_step(street, 1);
    assert_string_equal(story_stage(street->city)->name, "drop_off");
}

TEST(a_passenger_who_is_out_of_the_car_gets_in_again_or_is_left_behind) {
    Street street;
    save_on_foot_beside_the_professor(&street);
    Pose behind = street_spot(&street, "town_hall");
    behind.position = pose_to_world(behind, (Vec3){0, 7, 0});
    drive_up_to(&street, behind);
    street_step(&street, 8);
    assert_true(has_passenger(&street));
    street_close(&street);

    save_on_foot_beside_the_professor(&street);
    person_place(street.city, street.city->players[0].person, street_spot(&street, "quarry"));
    assert_string_equal(street_await(&street, EVENT_MISSION_FAILED, 0, 1).text,
                        "You left the Professor behind.");
    street_close(&street);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_of_format_1_goes_on_from_its_stage),
        cmocka_unit_test(the_first_call_comes_within_seconds_and_can_be_ignored),
        cmocka_unit_test(a_retry_starts_from_the_checkpoint_and_the_reward_is_paid_once),
        cmocka_unit_test(an_edit_takes_effect_in_a_running_mission),
        cmocka_unit_test(a_save_keeps_the_mission_s_car_with_its_dents_and_who_sits_in_it),
        cmocka_unit_test(a_mission_fails_once_its_car_is_left_under_water),
        cmocka_unit_test(the_professor_comes_to_a_car_at_the_far_edge_of_the_goal),
        cmocka_unit_test(a_passenger_who_is_out_of_the_car_gets_in_again_or_is_left_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
