/* Street races, from the pin on the map to the pot. */
#include "common/text.h"
#include "game/sim/city/career/state.h"
#include "game/sim/city/police/police.h"
#include "game/sim/city/traffic/sightings.h"
#include "tests/unit/career/life.h"

#define FIRST "harbour_sprint"

static const StreetRace *race_named(const char *name) {
    const StreetRace *race = assets_find(life_assets(), &STREET_RACE_KIND, name);
    assert_non_null(race);
    return race;
}

static const char *pin_note(const City *city, const char *name) {
    const CityStatus *status = life_status(city);
    for (size_t i = 0; i < status->pins.count; i++)
        if (text_equal(status->pins.items[i].title, race_named(name)->title))
            return status->pins.items[i].note;
    return "no pin";
}

/* Enters and matches every bid, until the race is in that phase. */
static void play_until(City *city, const StreetRace *race, StreetRacePhase phase, uint8_t keys) {
    for (int tick = 0; street_race_phase(city) != phase; tick++) {
        assert_true(tick < 60 * TICKS_PER_SECOND);
        city_step(city, &(CityInput){.drive.buttons = BUTTON_HANDBRAKE,
                                     .keys = tick % 2 ? keys : 0,
                                     .request = street_race_next_request(city, race)});
    }
}

/* Gives the stake. */
static int start_first_race(City *city) {
    life_take_car(city, 0, street_race_start(city, race_named(FIRST)));
    play_until(city, race_named(FIRST), STREET_RACE_RUNNING, KEY_SKIP);
    return life_career(city)->race.bidding.stake;
}

static const CityEvent *race_to_the_end(City *city, bool driving) {
    AUTO(chauffeur_free) Chauffeur *chauffeur = chauffeur_new(city->town);
    Errand errand = driving ? street_race_errand(city) : (Errand){ERRAND_NONE};
    chauffeur_give(chauffeur, city, &errand);
    for (int tick = 0; street_race_phase(city) != STREET_RACE_OVER; tick++) {
        assert_true(tick < 400 * TICKS_PER_SECOND);
        city_step(city, &(CityInput){chauffeur_drive(chauffeur, city, city->players[0].car)});
    }
    return city_heard(city, EVENT_RACE_WON, 0) ?: city_heard(city, EVENT_RACE_LOST, 0);
}

TEST(races_open_by_the_hour_and_by_progress_and_their_pins_say_so) {
    AUTO_CITY City *city = life_begin(NULL);
    assert_true(assets_of_kind(life_assets(), &STREET_RACE_KIND).count >= 6);
    assert_says(pin_note(city, FIRST), "Open all day");
    assert_says(pin_note(city, "downtown_dash"), "Win 1 street race first");
    StreetRace night = {.opens = 21, .closes = 5};
    const struct {
        int hour;
        bool open;
    } HOURS[] = {{20, false}, {21, true}, {0, true}, {4, true}, {5, false}};
    for (size_t i = 0; i < COUNT_OF(HOURS); i++) {
        life_ask(city, REQUEST_SLEEP, "", HOURS[i].hour);
        assert_int_equal(!street_race_closed(city, &night).text[0], HOURS[i].open);
    }
    StreetRace flagged = {.needs = {&(RaceCondition){"met_mo", "Meet Mo first"}, 1}};
    assert_string_equal(street_race_closed(city, &flagged).text, "Meet Mo first");
    career_set_flag(city, "met_mo");
    assert_string_equal(street_race_closed(city, &flagged).text, "");

    assert_says(life_ask(city, REQUEST_ENTER_RACE, FIRST, 0), "Stop at the race's start");
    life_take_car(city, 0, street_race_start(city, race_named(FIRST)));
    career_fine(city, MAX_MONEY, "Bad luck");
    assert_says(life_ask(city, REQUEST_ENTER_RACE, FIRST, 0), "Depots pay");
    assert_int_equal(street_race_phase(city), STREET_RACE_NONE);
}

TEST(rivals_drive_to_the_start_and_the_winner_takes_the_pot) {
    AUTO_CITY City *city = life_begin(NULL);
    const StreetRace *race = race_named(FIRST);
    life_take_car(city, 0, street_race_start(city, race));
    play_until(city, race, STREET_RACE_BIDDING, 0);
    /* Longer than it takes to be put there, and shorter than the wait after which they are. */
    assert_in_range(city->sim.tick, 5 * TICKS_PER_SECOND, 40 * TICKS_PER_SECOND);
    play_until(city, race, STREET_RACE_COUNTDOWN, 0);
    Bidding bidding = life_career(city)->race.bidding;
    assert_int_equal(career_money(city), 2500 - bidding.stake);
    Vec3 grid = city->players[0].position;
    life_drive(city, (Input){.throttle = INPUT_FULL_PEDAL}, 2.5f);
    assert_true(vec3_distance(grid, city->players[0].position) < 0.2f);

    assert_int_equal(race_to_the_end(city, true)->kind, EVENT_RACE_WON);
    assert_int_equal(career_money(city), 2500 + bidding.stake * race->rivals.count + race->prize);
    life_reload(&city);
    assert_int_equal(career_wins(city, FIRST), 1);
    assert_says(pin_note(city, "downtown_dash"), "Open");
}

static void enter_first_race(City *city, float behind_m) {
    Pose pose = street_race_start(city, race_named(FIRST));
    pose.position = pose_to_world(pose, vec3_scale(VEC3_FORWARD, -behind_m));
    life_take_car(city, 0, pose);
    life_ask(city, REQUEST_ENTER_RACE, FIRST, 0);
    assert_int_equal(street_race_phase(city), STREET_RACE_GATHERING);
}

/* Until the bidding. No car may appear or jump where the player could see it. */
static void watch_rivals_come(City *city, uint8_t keys) {
    const RaceMeet *meet = &city->career->meet;
    for (int tick = 0; street_race_phase(city) == STREET_RACE_GATHERING; tick++) {
        assert_true(tick < 2 * TICKS_PER_SECOND);
        Vec3 before[MAX_BIDDERS];
        for (int i = 1; i < meet->count; i++)
            before[i] = car_position(city, meet->entrants[i].car);
        Vec3 nose = sighting_of_car(city->sim.world, meet->entrants[0].car).nose;
        bool dark = street_race_status(city).darkness == 1;
        city_step(city, &(CityInput){.drive.buttons = BUTTON_HANDBRAKE, .keys = keys});
        dark &= street_race_status(city).darkness == 1;
        Vec3 nose_now = sighting_of_car(city->sim.world, meet->entrants[0].car).nose;
        assert_true(dark || vec3_dot(nose, nose_now) > 0.99f);
        for (int i = 1; i < meet->count; i++) {
            Vec3 now = car_position(city, meet->entrants[i].car);
            if (town_car_exists(city, meet->entrants[i].car) && vec3_distance(before[i], now) > 1)
                assert_true(dark || !city_in_sight(city, now, 190));
        }
    }
    assert_int_equal(street_race_phase(city), STREET_RACE_BIDDING);
    assert_true(street_race_status(city).darkness == 0);
}

TEST(rivals_who_are_late_or_not_waited_for_are_put_on_the_grid_in_the_dark) {
    for (int skipped = 0; skipped < 2; skipped++) {
        AUTO_CITY City *city = life_begin(NULL);
        enter_first_race(city, 0);
        if (!skipped) {
            life_wait(city, 1);
            city->career->meet.phase_tick -= 40 * TICKS_PER_SECOND;
        }
        watch_rivals_come(city, skipped ? KEY_SKIP : 0);
        RaceStatus race = street_race_status(city);
        for (int i = 1; i < race.bidding.count; i++) {
            Color promised = street_race_rival_color(city, race.race, i - 1);
            assert_true(race.entrants[i].fetched);
            assert_memory_equal(&promised, &race.entrants[i].color, sizeof promised);
        }
    }
}

TEST(a_player_who_stops_the_wrong_way_round_is_turned_in_the_dark) {
    for (int quarters = 1; quarters < 4; quarters++) {
        AUTO_CITY City *city = life_begin(NULL);
        Pose start = street_race_start(city, race_named(FIRST));
        Pose turn = {{0, 3, 0}, quat_around(VEC3_UP, PI / 2 * (float)quarters)};
        life_take_car(city, 0, pose_compose(start, turn));
        life_ask(city, REQUEST_ENTER_RACE, FIRST, 0);
        Vec3 seat = person_pose(city, city->players[0].person).position;
        watch_rivals_come(city, 0);
        assert_true(vec3_distance(seat, person_pose(city, city->players[0].person).position) <
                    0.2f);
        play_until(city, race_named(FIRST), STREET_RACE_RUNNING, 0);
        life_drive(city, (Input){.throttle = INPUT_FULL_PEDAL}, 2);
        Vec3 driven = pose_to_local(start, city->players[0].position);
        assert_true(vec3_dot(driven, VEC3_FORWARD) > 1 && fabsf(driven.x) < 1.5f);
    }
}

TEST(a_player_who_has_no_room_to_be_turned_is_asked_to_turn_and_waited_for) {
    AUTO_CITY City *city = life_begin(NULL);
    Pose start = street_race_start(city, race_named(FIRST));
    Pose crosswise = pose_compose(start, (Pose){{0}, quat_around(VEC3_UP, PI / 2)});
    Pose ahead = pose_compose(start, (Pose){{0, -4, 0}, QUAT_IDENTITY});
    life_take_car(city, 0, crosswise);
    town_car_spawn(city,
                   &(TownCarDef){assets_find(life_assets(), &CAR_KIND, "pip"), ahead, KEEP_SCRIPT});
    life_ask(city, REQUEST_ENTER_RACE, FIRST, 0);
    life_wait(city, 3);
    assert_int_equal(street_race_phase(city), STREET_RACE_GATHERING);
    assert_true(street_race_status(city).darkness == 0);
    town_car_place(city, city->players[0].car,
                   pose_compose(start, (Pose){{0, 2, 0}, QUAT_IDENTITY}));
    life_wait(city, 2);
    assert_int_equal(street_race_phase(city), STREET_RACE_BIDDING);
}

TEST(no_rival_is_put_on_top_of_the_traffic_or_of_the_player) {
    AUTO_CITY City *city = life_begin(NULL);
    enter_first_race(city, 7.5f);
    const RaceMeet *meet = &city->career->meet;
    Entity parked = town_car_spawn(city, &(TownCarDef){.pose = race_route_slot(meet->route, 3)});
    watch_rivals_come(city, KEY_SKIP);
    assert_false(town_car_exists(city, parked));
    Vec3 behind = car_position(city, meet->entrants[2].car);
    assert_true(vec3_distance(behind, city->players[0].position) > 8);
}

TEST(nobody_races_with_the_police_after_them) {
    AUTO_CITY City *city = life_begin_policed();
    enter_first_race(city, 0);
    police_alarm(city, CAREER_PLAYER, 1);
    assert_says(life_ask(city, REQUEST_NONE, "", 0), "police are after you, so the race is off");
    assert_int_equal(street_race_phase(city), STREET_RACE_NONE);
    assert_int_equal(career_money(city), 2500);
    street_race_invite(city, race_named(FIRST));
    assert_says(life_ask(city, REQUEST_ENTER_RACE, FIRST, 0), "Lose the police first");
    police_pardon(city, CAREER_PLAYER);
    life_ask(city, REQUEST_ENTER_RACE, FIRST, 0);
    assert_int_equal(street_race_phase(city), STREET_RACE_GATHERING);
}

TEST(a_player_who_stands_still_loses_the_stake) {
    AUTO_CITY City *city = life_begin(NULL);
    int stake = start_first_race(city);
    assert_string_equal(race_to_the_end(city, false)->text, "A rival takes the pot");
    assert_int_equal(career_money(city), 2500 - stake);
    assert_int_equal(life_career(city)->race.entrants[0].position, 4);
}

TEST(the_result_has_a_rival_s_paint_though_the_car_is_gone) {
    AUTO_CITY City *city = life_begin(NULL);
    start_first_race(city);
    Color paint = life_career(city)->race.entrants[1].color;
    life_ask(city, REQUEST_LEAVE_RACE, "", 0);
    town_car_remove(city, city->career->meet.entrants[1].car);
    life_wait(city, 0.1f);
    assert_false(town_car_exists(city, city->career->meet.entrants[1].car));
    assert_memory_equal(&life_career(city)->race.entrants[1].color, &paint, sizeof paint);
}

TEST(a_race_ends_though_all_the_rivals_have_dropped_out) {
    AUTO_CITY City *city = life_begin(NULL);
    start_first_race(city);
    RaceMeet *meet = &city->career->meet;
    for (int i = 1; i < meet->count; i++)
        errand_give(city, meet->entrants[i].car, &(Errand){ERRAND_NONE});
    meet->start_tick -= 5 * 60 * TICKS_PER_SECOND;
    life_wait(city, 1);
    assert_int_equal(street_race_phase(city), STREET_RACE_RUNNING);
    meet->start_tick -= 5 * 60 * TICKS_PER_SECOND;
    assert_string_equal(race_to_the_end(city, false)->text, "Nobody finished in time");
}

TEST(a_race_has_the_same_name_in_the_city_and_in_the_records) {
    AssetList races = assets_of_kind(life_assets(), &STREET_RACE_KIND);
    for (int i = 0; i < races.count; i++) {
        const StreetRace *race = (const StreetRace *)races.items[i];
        assert_string_equal(race->title, ((const Track *)race->track.target)->title);
    }
}

TEST(the_autopilot_does_not_race_for_the_player) {
    AUTO_CITY City *city = life_begin(NULL);
    start_first_race(city);
    Vec3 grid = city->players[0].position;
    assert_says(life_ask(city, REQUEST_AUTOPILOT, "", 1), "does not race");
    life_wait(city, 3);
    assert_false(life_status(city)->autopilot);
    assert_true(vec3_distance(grid, city->players[0].position) < 2);
}

static void give_up(City *city) {
    life_ask(city, REQUEST_LEAVE_RACE, "", 0);
}

static void wreck(City *city) {
    vehicle_of(city, city->players[0].car)->damage.health = 0;
    life_wait(city, TICK_S);
}

static void walk_off(City *city) {
    life_stand(city, life_place("harbour_depot")->door);
    assert_true(life_career(city)->race.seconds_to_return > 10);
    life_wait(city, 15);
}

TEST(every_way_out_of_a_race_costs_the_stake) {
    const struct {
        void (*happen)(City *city);
        const char *ending;
    } WAYS[] = {{give_up, "You gave up"},
                {wreck, "Your car is wrecked"},
                {walk_off, "You left your car"},
                {career_note_arrest, "You were arrested"}};
    for (size_t i = 0; i < COUNT_OF(WAYS); i++) {
        AUTO_CITY City *city = life_begin(NULL);
        int stake = start_first_race(city);
        WAYS[i].happen(city);
        assert_string_equal(life_career(city)->race.ending, WAYS[i].ending);
        assert_int_equal(career_money(city), 2500 - stake);
        assert_int_equal(career_wins(city, NULL), 0);
    }
}

TEST(quitting_the_game_in_a_race_wins_nothing_back) {
    AUTO_CITY City *city = life_begin(NULL);
    int revision = city_save_revision(city), stake = start_first_race(city);
    assert_int_not_equal(city_save_revision(city), revision);
    life_reload(&city);
    assert_says(city_heard(city, EVENT_NOTICE, 0)->text, "in the middle of a race");
    assert_int_equal(career_money(city), 2500 - stake);
    assert_int_equal(street_race_phase(city), STREET_RACE_NONE);
}

TEST(walking_away_from_the_bidding_is_free_and_an_invitation_lends_the_stake) {
    AUTO_CITY City *city = life_begin(NULL);
    const StreetRace *race = race_named("speedway_final");
    street_race_invite(city, race);
    life_take_car(city, 0, street_race_start(city, race));
    play_until(city, race, STREET_RACE_BIDDING, KEY_SKIP);
    assert_says(life_ask(city, REQUEST_BID, "", race->stake), "cannot bid");
    give_up(city);
    assert_int_equal(career_money(city), 2500);
    play_until(city, race, STREET_RACE_COUNTDOWN, KEY_SKIP);
    assert_int_equal(life_career(city)->race.bidding.stake, race->stake);
    assert_int_equal(life_career(city)->race.paid_in, 2500);
    assert_int_equal(career_money(city), 0);
}

int test_street_racing(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(races_open_by_the_hour_and_by_progress_and_their_pins_say_so),
        cmocka_unit_test(rivals_drive_to_the_start_and_the_winner_takes_the_pot),
        cmocka_unit_test(rivals_who_are_late_or_not_waited_for_are_put_on_the_grid_in_the_dark),
        cmocka_unit_test(a_player_who_stops_the_wrong_way_round_is_turned_in_the_dark),
        cmocka_unit_test(a_player_who_has_no_room_to_be_turned_is_asked_to_turn_and_waited_for),
        cmocka_unit_test(no_rival_is_put_on_top_of_the_traffic_or_of_the_player),
        cmocka_unit_test(nobody_races_with_the_police_after_them),
        cmocka_unit_test(a_player_who_stands_still_loses_the_stake),
        cmocka_unit_test(the_result_has_a_rival_s_paint_though_the_car_is_gone),
        cmocka_unit_test(a_race_ends_though_all_the_rivals_have_dropped_out),
        cmocka_unit_test(a_race_has_the_same_name_in_the_city_and_in_the_records),
        cmocka_unit_test(the_autopilot_does_not_race_for_the_player),
        cmocka_unit_test(every_way_out_of_a_race_costs_the_stake),
        cmocka_unit_test(quitting_the_game_in_a_race_wins_nothing_back),
        cmocka_unit_test(walking_away_from_the_bidding_is_free_and_an_invitation_lends_the_stake),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
