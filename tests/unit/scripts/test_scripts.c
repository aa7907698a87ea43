#include "tests/support/unit.h"

#include "common/text.h"
#include "game/sim/city/people/orders.h"
#include "game/sim/city/scripts/run.h"
#include "game/sim/city/traffic/errand.h"
#include "tests/unit/scripts/street.h"

#define ROLES                                                                                      \
    "'roles': [{'name': 'ann', 'title': 'Ann', 'person': 'docker', 'at': 'diner.door'},"           \
    "{'name': 'bob', 'person': 'officer'}, {'name': 'van', 'car': 'button', 'at': 'diner'},"       \
    "{'name': 'box', 'prop': 'carried_crate', 'at': 'diner.door', 'offset': [2, 1, 0]}]"

typedef struct {
    Street street;
    Run run;
} Play;

static void play_open(Play *play, const char *rest) {
    AUTO_FREE char *json = text_format("{" ROLES ", %s}", rest);
    street_open(&play->street, (ExtraFile[]){{"scripts", "test", json}, {0}},
                (CityDef){.pedestrians = 1});
    City *city = play->street.city;
    const Script *script = assets_find(play->street.assets, &SCRIPT_KIND, "test");
    Pose door = street_spot(&play->street, "diner.door");
    city_join(city, 0, (Pose){pose_to_world(door, (Vec3){-2, 1}), door.rotation});
    play->run = (Run){{city, &script->troupe, 0, KEEP_SCRIPT}};
    cast_gather(&play->run.cast);
    run_start(&play->run, &script->chain, 0);
}

static RunState play_for(Play *play, float seconds) {
    RunState state = RUN_PLAYING;
    for (int ticks = (int)(seconds * TICKS_PER_SECOND); ticks > 0 && state == RUN_PLAYING;
         ticks--) {
        state = run_step(&play->run);
        street_step(&play->street, 1.5f / TICKS_PER_SECOND);
    }
    return state;
}

static Entity member(const Play *play, const char *role) {
    return cast_member(&play->run.cast, role);
}

static float apart_m(const Play *play, const char *one, const char *other) {
    Pose a, b;
    assert_true(cast_locate(&play->run.cast, one, (Vec3){0}, &a));
    assert_true(cast_locate(&play->run.cast, other, (Vec3){0}, &b));
    return vec3_distance(a.position, b.position);
}

static int told(const Play *play, const char *name) {
    return street_count(&play->street, EVENT_SCENE, name);
}

TEST(tasks_follow_labels_conditions_and_time_outs) {
    Play play;
    play_open(&play, "'tasks': ["
                     "{'do': 'tell', 'name': 'night', 'if': [{'is': 'hour', 'hours': [22, 4]}]},"
                     "{'do': 'tell', 'name': 'day', 'if': [{'is': 'hour', 'hours': [22, 10]}]},"
                     "{'do': 'wait', 'until': [{'is': 'wanted'}], 'timeout_s': 1, 'else': 'late'},"
                     "{'do': 'tell', 'name': 'in_time'},"
                     "{'do': 'wait', 'label': 'late', 'until': [{'is': 'wanted', 'not': true}]},"
                     "{'do': 'goto', 'name': 'last'}, {'do': 'tell', 'name': 'jumped_over'},"
                     "{'do': 'tell', 'label': 'last', 'name': 'last'},"
                     "{'do': 'end'}, {'do': 'tell', 'name': 'after_the_end'}]");
    assert_int_equal(play_for(&play, 0.9f), RUN_PLAYING);
    assert_int_equal(play_for(&play, 0.2f), RUN_DONE);
    assert_int_equal(told(&play, "day") + told(&play, "last"), 2);
    assert_int_equal(told(&play, NULL), 2);
    street_close(&play.street);
}

TEST(a_loop_that_takes_no_time_does_not_hang_the_tick) {
    Play play;
    play_open(&play, "'tasks': [{'do': 'goto', 'label': 'round', 'name': 'round'}]");
    assert_int_equal(play_for(&play, 0.1f), RUN_PLAYING);
    street_close(&play.street);
}

TEST(a_prop_is_carried_and_a_car_is_driven_and_followed) {
    Play play;
    play_open(&play,
              "'tasks': [{'do': 'grab', 'who': 'ann', 'to': 'box'},"
              "{'do': 'put', 'who': 'ann', 'to': 'diner.door', 'offset': [7, 1, 0]},"
              "{'do': 'appear', 'who': 'bob', 'to': 'diner.door'},"
              "{'do': 'follow', 'who': 'bob', 'to': 'ann', 'seconds': 6},"
              "{'do': 'enter', 'who': 'ann', 'to': 'van'},"
              "{'do': 'drive', 'who': 'van', 'to': 'quarry',"
              " 'until': [{'is': 'near', 'not': true, 'who': 'van', 'to': 'diner', 'amount': 30}]},"
              "{'do': 'halt', 'who': 'van'}, {'do': 'exit', 'who': 'ann'}]");
    RunState ended = play_for(&play, 60);
    assert_string_equal(play.run.reason, "");
    assert_int_equal(ended, RUN_DONE);
    assert_float_equal(apart_m(&play, "box", "diner.door"), 7, 1);
    assert_true(apart_m(&play, "bob", "box") < 4);
    assert_true(apart_m(&play, "van", "diner") > 30 && apart_m(&play, "ann", "van") < 4);
    assert_true(person_is_free(play.street.city, member(&play, "ann")));
    street_close(&play.street);
}

TEST(an_interruption_breaks_in_once_and_the_task_resumes) {
    Play play;
    play_open(
        &play,
        "'tasks': [{'do': 'walk', 'who': 'ann', 'to': 'diner.door', 'offset': [8, 1, 0]}],"
        "'interruptions': [{'once': true,"
        " 'when': [{'is': 'near', 'not': true, 'who': 'ann', 'to': 'diner.door', 'amount': 2}],"
        " 'tasks': [{'do': 'tell', 'name': 'halt'}, {'do': 'wait', 'seconds': 5}]}]");
    assert_int_equal(play_for(&play, 6), RUN_PLAYING);
    assert_true(apart_m(&play, "ann", "diner.door") < 3);
    assert_int_equal(play_for(&play, 10), RUN_DONE);
    assert_true(apart_m(&play, "ann", "diner.door") > 7);
    assert_int_equal(told(&play, "halt"), 1);
    street_close(&play.street);
}

TEST(a_call_rings_and_is_answered_while_the_player_walks) {
    Play play;
    play_open(&play, "'tasks': [{'do': 'call', 'who': 'ann'},"
                     "{'do': 'say', 'who': 'ann', 'text': 'Hello there, and how are you today?'},"
                     "{'do': 'say', 'who': 'player', 'text': 'Fine.'}]");
    const Player *player = &play.street.city->players[0];
    play_for(&play, 1);
    assert_int_equal(player->talk.phone, PHONE_RINGING);
    play.street.inputs[0].walk_x = INPUT_FULL_STEER;
    play_for(&play, 1.1f);
    assert_string_equal(player->talk.speaker, "Ann");
    assert_int_equal(player->talk.phone, PHONE_AT_EAR);
    assert_true(vec3_length(player->velocity_mps) > 0.5f);
    play.street.inputs[0] = (CityInput){.keys = KEY_SKIP};
    play_for(&play, 0.1f);
    assert_string_equal(player->talk.text, "Fine.");
    assert_int_equal(play_for(&play, 5), RUN_DONE);
    street_step(&play.street, 2);
    assert_int_equal(player->talk.phone, PHONE_AWAY);
    street_close(&play.street);
}

#define HOLD_THE_PLAYER                                                                            \
    "'tasks': [{'do': 'restrain'}, {'do': 'appear', 'who': 'bob', 'to': 'diner.door'},"            \
    "{'do': 'animate', 'who': 'player', 'name': 'talk', 'meanwhile': true},"                       \
    "{'do': 'grab', 'who': 'ann', 'to': 'player'},"

TEST(every_way_to_fail_lets_go_of_everything) {
    static const struct {
        const char *rest, *reason;
    } CASES[] = {
        {"{'do': 'put', 'who': 'ann', 'to': 'quarry', 'timeout_s': 1}]",
         "tasks[4] (put): it took too long"},
        {"{'do': 'grab', 'who': 'ann', 'to': 'box'}]", "tasks[4] (grab): their hands are full"},
        {"{'do': 'leave', 'who': 'bob'}, {'do': 'face', 'who': 'ann', 'to': 'bob'}]",
         "tasks[5] (face): whom or what it is about is not there"},
        {"{'do': 'animate', 'who': 'player', 'name': 'juggle'}]",
         "tasks[4] (animate): they have no such clip"},
        {"{'do': 'fail', 'text': 'No.'}]", "No."},
        {"{'do': 'drive', 'who': 'van', 'to': 'quarry'}], 'interruptions': [{'then': 'fail',"
         "'when': [{'is': 'stopped', 'who': 'van', 'not': true}]}]",
         "interruptions[0] broke it off"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Play play;
        AUTO_FREE char *rest = text_format(HOLD_THE_PLAYER "%s", CASES[i].rest);
        play_open(&play, rest);
        City *city = play.street.city;
        Entity player = city->players[0].person, van = member(&play, "van");
        Entity box = member(&play, "box"), ann = member(&play, "ann");
        assert_int_equal(play_for(&play, 20), RUN_FAILED);
        assert_string_equal(play.run.reason, CASES[i].reason);
        assert_true(entity_equal(person_held(city, ann), player));
        assert_true(person_is_playing(city, player, "talk"));
        run_end(&play.run);
        assert_int_equal(town_car_keepers(city, van), 0);
        assert_int_equal(errand_outcome(city, van).kind, ERRAND_NONE);
        street_assert_in_control(&play.street, 0);
        assert_false(person_is_playing(city, player, "talk"));
        assert_null(world_type_of(city->sim.world, box));
        street_close(&play.street);
    }
}

TEST(ambient_scripts_play_near_a_player_and_take_an_edit_after_a_reload) {
    const char *FORM = "{'ambient': {'near': '%s'}, 'tasks': [{'do': 'tell', 'name': '%s'},"
                       "{'do': 'wait', 'seconds': 99}]}";
    AUTO_FREE char *first = text_format(FORM, "home", "first");
    AUTO_FREE char *edited = text_format(FORM, "home", "edited");
    AUTO_FREE char *far = text_format(FORM, "quarry", "far");
    Street street;
    street_open(&street, (ExtraFile[]){{"scripts", "a", first}, {"scripts", "b", far}, {0}},
                (CityDef){.pedestrians = 1, .career = true});
    street_step(&street, 2);
    street_reload(&street, (ExtraFile[]){{"scripts", "a", edited}, {0}});
    street_step(&street, 2);
    assert_int_equal(street_count(&street, EVENT_SCENE, "first"), 1);
    assert_int_equal(street_count(&street, EVENT_SCENE, "edited"), 1);
    assert_int_equal(street_count(&street, EVENT_SCENE, "far"), 0);
    street_close(&street);
}

TEST(our_ambient_scripts_go_round_without_failing) {
    static const char *const PLACES[] = {"harbour_depot", "workshop", "police_station"};
    for (size_t i = 0; i < COUNT_OF(PLACES); i++) {
        Street street;
        street_open(&street, NULL, (CityDef){.pedestrians = 1, .seed = 1});
        city_join(street.city, 0, street_spot(&street, PLACES[i]));
        street_step(&street, 40);
        assert_int_equal(street_count(&street, EVENT_SCRIPT_FAILED, NULL), 0);
        street_close(&street);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tasks_follow_labels_conditions_and_time_outs),
        cmocka_unit_test(a_loop_that_takes_no_time_does_not_hang_the_tick),
        cmocka_unit_test(a_prop_is_carried_and_a_car_is_driven_and_followed),
        cmocka_unit_test(an_interruption_breaks_in_once_and_the_task_resumes),
        cmocka_unit_test(a_call_rings_and_is_answered_while_the_player_walks),
        cmocka_unit_test(every_way_to_fail_lets_go_of_everything),
        cmocka_unit_test(ambient_scripts_play_near_a_player_and_take_an_edit_after_a_reload),
        cmocka_unit_test(our_ambient_scripts_go_round_without_failing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
