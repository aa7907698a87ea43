/* A server's city and its players' copies, a tenth of a second apart there and back. */
#include "tests/support/unit.h"

#include "common/unused.h"
#include "game/net/city/city_mirror.h"
#include "game/net/city/city_mode.h"
#include "game/net/city/city_records.h"
#include "game/net/city/residents.h"
#include "game/net/client/playhead.h"
#include "game/net/server/match.h"
#include "game/sim/city/people/seats.h"
#include "game/sim/city/police/police.h"
#include "game/sim/city/traffic/traffic.h"
#include "game/sim/components/transform.h"
#include "tests/support/scene.h"

enum { ONE_WAY_TICKS = 6, LOST_EVERY = 43, CLIENTS = 2 };

typedef struct {
    int seat;
    CityMirror *mirror;
    Playhead playhead;
    Attendee *attendee;
    Corrections driving, walking;
    bool by_ai;
    CityInput input;
    CityControls controls;
    Packet up[ONE_WAY_TICKS], down[ONE_WAY_TICKS]; /* on their way; empty for none */
    int now;
} Client;

static Assets *assets;
static void *game;
static Match *match;
static City *city;
static Client clients[CLIENTS];
static Client *const ana = &clients[0], *const bo = &clients[1];

static void send_down(void *context, const Packet *packet) {
    Client *client = context;
    client->down[client->now % ONE_WAY_TICKS] = *packet;
}

static int enter(const char *name, int seat) {
    return CITY_MODE.join(game, &(Entrant){name, &(Choice){"bison"}, seat});
}

static void connect_client(Client *client, const char *name, int seat) {
    *client = (Client){enter(name, seat)};
    client->mirror = city_mirror_new(&(CityMirrorDef){assets, city->town, client->seat, false,
                                                      &client->driving, &client->walking});
    client->playhead = (Playhead){&CITY_MIRROR, client->mirror};
    client->attendee = match_admit(match, client->seat, (PacketSink){send_down, client});
}

static void drop(Client *client) {
    if (!client->mirror)
        return;
    match_dismiss(match, &client->attendee);
    CITY_MODE.leave(game, client->seat);
    playhead_free(&client->playhead);
    city_mirror_free(&client->mirror);
    corrections_free(&client->driving);
    corrections_free(&client->walking);
}

static void read_input(void *context, void *controls) {
    Client *client = context;
    city_controls_update(&client->controls, &client->input);
    client->input.request = (CityRequest){0};
    *(CityControls *)controls = client->controls;
}

static void tick_client(Client *client) {
    Error err;
    int due = ++client->now % ONE_WAY_TICKS;
    Packet *up = &client->up[due], *down = &client->down[due];
    bool lost = client->now % LOST_EVERY == 0;
    if (up->bit_count && !lost)
        assert_succeeds(match_receive(match, client->attendee, up->bytes, packet_size(up), &err));
    if (down->bit_count && !lost)
        assert_succeeds(playhead_receive(&client->playhead, down->bytes, packet_size(down), &err));
    *up = *down = (Packet){0};
    playhead_advance(&client->playhead, TICK_S,
                     (InputSource){client->by_ai ? NULL : read_input, client});
    playhead_write(&client->playhead, up);
}

static void run(float seconds) {
    for (int i = 0; i < ticks_in(seconds); i++) {
        for (Client *client = clients; client != clients + CLIENTS; client++)
            if (client->mirror)
                tick_client(client);
        match_tick(match);
    }
}

static const CityStatus *status_of(Client *client) {
    return &city_mirror_snapshot(client->mirror)->status;
}

static Player *real(const Client *client) {
    return &city->players[client->seat];
}

static Neighbour seen_by(const Client *client, const Client *other) {
    Neighbour neighbour;
    assert_true(city_mirror_neighbour(client->mirror, other->seat, &neighbour));
    return neighbour;
}

static void press_door_key(Client *client) {
    client->input = (CityInput){.keys = KEY_DOOR};
    run(0.05f);
    client->input = (CityInput){0};
    for (int waited = 0; waited < 40 && !real(client)->car.generation; waited++)
        run(0.25f);
    run(1);
}

static float share_within(const Corrections *log, float limit_m) {
    size_t within = 0;
    for (size_t i = 0; i < log->clear_m.count; i++)
        within += log->clear_m.items[i] < limit_m;
    return (float)within / (float)log->clear_m.count;
}

static int open_city(UNUSED void **state) {
    Error err;
    AUTO_JSON json_t *setup =
        CITY_MODE.arrange(assets, &(GameSettings){"city", "kerbside"}, 7, NULL, 0);
    game = CITY_MODE.prepare(assets, setup, &err);
    match = match_new(&CITY_MODE, game);
    city = hosted_city(game);
    match_start(match);
    connect_client(ana, "Ana", NO_SEAT);
    connect_client(bo, "Bo", NO_SEAT);
    run(2);
    return 0;
}

static int close_city(UNUSED void **state) {
    drop(ana);
    drop(bo);
    match_free(&match);
    return 0;
}

static void one_walks_at_once_and_is_seen_to(UNUSED void **state) {
    assert_in_range(level_distance_m(real(ana)->position, real(bo)->position), 3, 20);
    assert_string_equal(status_of(ana)->car_in_reach->asset.name, "bison");
    Pose start = status_of(ana)->pose;
    Vec3 ahead = vec3_scale(quat_rotate(start.rotation, VEC3_FORWARD), INPUT_FULL_STEER);
    ana->input = (CityInput){.walk_x = (int8_t)ahead.x, .walk_y = (int8_t)ahead.y};
    run(4 * TICK_S);
    assert_true(vec3_length(status_of(ana)->velocity_mps) > 0.1f);
    assert_true(vec3_length(real(ana)->velocity_mps) < 0.01f);
    run(2);
    ana->input = (CityInput){0};
    run(1);
    assert_true(level_distance_m(start.position, real(ana)->position) > 2);
    assert_true(level_distance_m(status_of(ana)->pose.position, real(ana)->position) < 0.05f);
    assert_string_equal(seen_by(bo, ana).name, "Ana");
    assert_true(level_distance_m(seen_by(bo, ana).head, real(ana)->position) < 0.15f);
    assert_true(share_within(&ana->walking, 0.05f) > 0.95f);
}

/* The copy is ahead of the server, so each real car is carried on to the copy's tick. */
static void compare_near_cars(const Client *client, Corrections *errors) {
    const City *copy = city_mirror_city(client->mirror);
    const CarBoxes *cars = &city->crowd->cars, *shown = &copy->crowd->cars;
    float lead_s = (float)(copy->sim.tick - city->sim.tick) * TICK_S;
    for (const CarBox *car = cars->items; car != cars->items + cars->count; car++) {
        if (!level_within(car->center, real(client)->position, 100))
            continue;
        Vec3 expected = vec3_step(car->center, car->velocity_mps, lead_s);
        float error_m = INFINITY;
        for (int i = 0; i < shown->count; i++)
            error_m = minf(error_m, vec3_distance(shown->items[i].center, expected));
        *GROWING_PUSH(errors->clear_m) = error_m;
    }
}

static void one_drives_with_a_passenger_among_the_same_traffic(UNUSED void **state) {
    press_door_key(ana);
    assert_true(status_of(ana)->driving);
    person_place(city, real(bo)->person, seat_doorstep(city, (CarSeat){real(ana)->car, 1}));
    run(0.5f);
    press_door_key(bo);
    assert_true(entity_equal(real(bo)->car, real(ana)->car));
    assert_true(status_of(bo)->in_car && !status_of(bo)->driving && seen_by(ana, bo).in_car);

    float driven_m = 0;
    AUTO(corrections_free) Corrections errors = {0};
    ana->by_ai = true;
    for (int second = 0; second < 12; second++) {
        Vec3 before = real(ana)->position;
        run(1);
        driven_m += level_distance_m(before, real(ana)->position);
        compare_near_cars(bo, &errors);
    }
    /* The rest have only just come onto the streets. */
    assert_true(errors.clear_m.count > 100 && share_within(&errors, 0.3f) > 0.97f);
    assert_true(driven_m > 20);
    assert_true(ana->driving.clear_m.count > 100 && share_within(&ana->driving, 0.1f) > 0.98f);
    assert_true(fabsf(status_of(bo)->hour - city_hour(city)) < 0.01f);
}

static void requests_notices_and_the_police_reach_only_their_player(UNUSED void **state) {
    Vec3 lighthouse = town_find_place(city->town, "lighthouse")->stop.position;
    ana->input.request = (CityRequest){REQUEST_WAYPOINT, .at = {1e9f, -1e9f, 1e9f}};
    run(0.5f);
    assert_true(status_of(ana)->waypoint.set && vec3_length(status_of(ana)->waypoint.at) < 3000);
    ana->input.request = (CityRequest){REQUEST_WAYPOINT, .at = lighthouse};
    run(0.5f);
    assert_true(level_distance_m(status_of(ana)->waypoint.at, lighthouse) < 40);
    assert_false(status_of(bo)->waypoint.set);
    ana->input.request = (CityRequest){REQUEST_TAXI};
    run(2);
    assert_true(taxi_of(city, ana->seat).generation && !taxi_of(city, bo->seat).generation);

    status_of(bo);
    city_notify(city, bo->seat, "Mind the caf\u00e9");
    talk_say(city, bo->seat, "Officer", (Entity){0}, "Stop there!");
    police_alarm(city, bo->seat, 2);
    run(0.5f);
    const CityStatus *status = status_of(bo);
    assert_string_equal(status->events.items[0].text, "Mind the caf\u00e9");
    assert_string_equal(status->talk.text, "Stop there!");
    assert_true(status->police.stars == 2 && status_of(ana)->police.stars == 0);
    run(0.5f);
    assert_int_equal(status_of(bo)->events.count, 0);
}

static void a_dropped_players_car_goes_to_the_ai_and_is_taken_back(UNUSED void **state) {
    press_door_key(ana);
    Entity car = real(ana)->car;
    drop(ana);
    run(1.5f);
    assert_true(real(ana)->autopilot && seen_by(bo, ana).away);
    assert_int_equal(enter("Cy", NO_SEAT), 2);
    connect_client(ana, "Ana", ana->seat);
    run(1.5f);
    assert_true(entity_equal(real(ana)->car, car) && !real(ana)->autopilot);
    assert_true(status_of(ana)->driving && !seen_by(bo, ana).away);

    for (int seat = 3; seat < MAX_SEATS; seat++)
        assert_int_equal(enter("Crowd", NO_SEAT), seat);
    for (int seat = 0; seat < MAX_SEATS; seat++)
        assert_true(level_distance_m(city->players[seat].position, real(ana)->position) < 120);
    assert_int_equal(enter("Late", NO_SEAT), NO_SEAT);
    drop(ana);
    CITY_MODE.leave(game, 5);
    assert_int_equal(enter("Late", NO_SEAT), 5);
    assert_int_equal(enter("Later", NO_SEAT), ana->seat);

    drop(bo);
    for (int seat = 0; seat < MAX_SEATS; seat++)
        CITY_MODE.leave(game, seat);
    assert_false(CITY_MODE.is_deserted(game));
    city->sim.tick += SEAT_KEPT_TICKS + 1;
    run(TICK_S);
    assert_true(CITY_MODE.is_deserted(game));
}

TEST(a_city_that_is_never_empty_gives_notice_and_closes_after_a_week) {
    city->sim.tick = LONGEST_CITY_TICKS - CLOSING_NOTICE_TICKS;
    run(TICK_S);
    assert_non_null(strstr(city_heard(city, EVENT_NOTICE, bo->seat)->text, "closes in a minute"));
    city->sim.tick = LONGEST_CITY_TICKS - 1;
    assert_false(CITY_MODE.is_worn_out(game));
    run(TICK_S);
    assert_true(CITY_MODE.is_worn_out(game));
}

typedef struct {
    const World *world;
    Vec3 near;
    float nearest_m;
    Entity nearest;
} PropSearch;

static void consider_prop(void *context, UNUSED int number, const PropSpot *spot, Entity *entity) {
    PropSearch *search = context;
    float away_m = vec3_distance(spot->pose.position, search->near);
    if (world_type_of(search->world, *entity) && away_m < search->nearest_m)
        *search = (PropSearch){search->world, search->near, away_m, *entity};
}

static PropSearch nearest_prop(const City *in, Vec3 near) {
    PropSearch search = {in->sim.world, near, INFINITY};
    prop_stream_visit(in->props, consider_prop, &search);
    return search;
}

static void walking_into_a_prop_is_foreseen(UNUSED void **state) {
    Entity prop = nearest_prop(city, real(ana)->position).nearest;
    Vec3 spot = ((const Transform *)world_state(city->sim.world, prop, TRANSFORM))->pose.position;
    person_place(city, real(ana)->person, (Pose){vec3_add(spot, (Vec3){-3, 0, 0}), QUAT_IDENTITY});
    run(0.5f);
    ana->walking.clear_m.count = 0;
    ana->input = (CityInput){.walk_x = INPUT_FULL_STEER, .keys = KEY_RUN};
    run(1.2f);
    assert_true(share_within(&ana->walking, 0.15f) == 1);
}

static void a_prop_that_is_broken_goes_from_the_copies(UNUSED void **state) {
    Entity prop = nearest_prop(city, real(ana)->position).nearest;
    Vec3 spot = ((const Transform *)world_state(city->sim.world, prop, TRANSFORM))->pose.position;
    assert_true(nearest_prop(city_mirror_city(ana->mirror), spot).nearest_m < 0.1f);
    world_destroy(city->sim.world, prop);
    run(0.5f);
    assert_true(nearest_prop(city_mirror_city(ana->mirror), spot).nearest_m > 0.1f);
}

static Random whims = {1};

/* One value in twenty is any number at all, and one record in twenty goes to another's slot. */
static void take_lies(void *mirror, int slot, const Record *record, int tick) {
    Record lies = *record;
    for (int i = 0; i < lies.count; i++) {
        uint32_t number = random_next(&whims);
        if (random_next(&whims) % 20 == 0)
            lies.values[i] = (int32_t)number >> number % 32;
    }
    if (random_next(&whims) % 20 == 0)
        slot = (int)(random_next(&whims) % (CITY_SLOT_END + 1));
    CITY_MIRROR.take(mirror, slot, &lies, tick);
}

static void a_lying_server_leaves_the_copy_sound(UNUSED void **state) {
    press_door_key(ana);
    Record heap = {0};
    carry_car_news(&(Carrier){&heap}, &(CarNews){.motion.body.pose = POSE_IDENTITY,
                                                 .car = assets_find(assets, &CAR_KIND, "bison")});
    for (int number = 100; number < SHARED_CARS; number++)
        CITY_MIRROR.take(ana->mirror, CITY_SLOT_CARS + number, &heap, city->sim.tick);
    MirrorType deceived = CITY_MIRROR;
    deceived.take = take_lies;
    ana->playhead.type = &deceived;
    ana->input.drive.throttle = INPUT_FULL_PEDAL;
    for (int frame = 0; frame < 100; frame++) {
        run(0.05f);
        const Snapshot *world = &city_mirror_snapshot(ana->mirror)->world;
        for (size_t i = 0; i < world->drawables.count; i++)
            assert_true(isfinite(vec3_length(world->drawables.items[i].pose.position)));
    }
}

int main(void) {
    assets = scene_assets(NULL);
#define IN_A_CITY(test) cmocka_unit_test_setup_teardown(test, open_city, close_city)
    const struct CMUnitTest tests[] = {
        IN_A_CITY(one_walks_at_once_and_is_seen_to),
        IN_A_CITY(one_drives_with_a_passenger_among_the_same_traffic),
        IN_A_CITY(requests_notices_and_the_police_reach_only_their_player),
        IN_A_CITY(a_dropped_players_car_goes_to_the_ai_and_is_taken_back),
        IN_A_CITY(a_city_that_is_never_empty_gives_notice_and_closes_after_a_week),
        IN_A_CITY(walking_into_a_prop_is_foreseen),
        IN_A_CITY(a_prop_that_is_broken_goes_from_the_copies),
        IN_A_CITY(a_lying_server_leaves_the_copy_sound),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    assets_free(&assets);
    return failures;
}
