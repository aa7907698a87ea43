/* A server's race and one player's copy, over a network that exists only in ticks. */
#include "tests/support/unit.h"

#include "common/unused.h"
#include "game/net/client/playhead.h"
#include "game/net/race/race_mode.h"
#include "game/net/race/records.h"
#include "game/sim/components/transform.h"
#include "tests/support/hosted.h"
#include "tests/support/scene.h"

enum { ONE_WAY_TICKS = 6, JITTER_TICKS = 2, PIPE_TICKS = 16 };

#define LOSS 0.02f

typedef struct {
    Packet packets[PIPE_TICKS][4];
    int counts[PIPE_TICKS];
} Pipe;

typedef struct {
    Hosted hosted;
    Attendee *attendee;
    RaceMirror *mirror;
    Playhead playhead;
    Corrections corrections;
    int seat, now;
    bool unplugged;
    const Input *held; /* NULL for the autopilot */
    Random random;
    Pipe up, down;
} Play;

static Assets *assets;

static void post(Play *play, Pipe *pipe, const Packet *packet) {
    int jitter = (int)(random_next(&play->random) % (2 * JITTER_TICKS + 1)) - JITTER_TICKS;
    int due = (play->now + ONE_WAY_TICKS + jitter) % PIPE_TICKS;
    if (random_unit(&play->random) >= LOSS && !play->unplugged)
        pipe->packets[due][pipe->counts[due]++] = *packet;
}

static void send_down(void *play, const Packet *packet) {
    post(play, &((Play *)play)->down, packet);
}

static void leave(Play *play) {
    match_dismiss(play->hosted.match, &play->attendee);
    playhead_free(&play->playhead);
    race_mirror_free(&play->mirror);
    play->up = play->down = (Pipe){0};
}

static void join(Play *play, int seat) {
    play->seat = seat;
    play->mirror =
        race_mirror_new(&(RaceMirrorDef){assets, play->hosted.course, &play->hosted.lineup, seat,
                                         .corrections = &play->corrections});
    play->playhead = (Playhead){&RACE_MIRROR, play->mirror, seat == NO_SEAT ? 0 : seat};
    play->attendee = match_admit(play->hosted.match, seat, (PacketSink){send_down, play});
}

static Play *play_new(const char *mode, const char *track, int cars) {
    Play *play = memory_zeroed(1, sizeof *play);
    GameSettings settings = {.laps = 3, .cars = cars, .ai = AI_HARD};
    snprintf(settings.mode, sizeof settings.mode, "%s", mode);
    snprintf(settings.track, sizeof settings.track, "%s", track);
    hosted_open(&play->hosted, assets, settings, 2);
    join(play, play->hosted.seats[0] ?: play->hosted.seats[1]);
    return play;
}

static void play_free(Play **handle) {
    AUTO_FREE Play *play = *handle;
    leave(play);
    hosted_close(&play->hosted);
    free(play->corrections.clear_m.items);
    free(play->corrections.in_contact_m.items);
}

static void read_held(void *play, void *input) {
    *(Input *)input = *((Play *)play)->held;
}

static void tick(Play *play) {
    Error err;
    int due = ++play->now % PIPE_TICKS;
    for (const Packet *packet = play->up.packets[due]; play->up.counts[due]-- > 0; packet++)
        assert_succeeds(match_receive(play->hosted.match, play->attendee, packet->bytes,
                                      packet_size(packet), &err));
    for (const Packet *packet = play->down.packets[due]; play->down.counts[due]-- > 0; packet++)
        assert_succeeds(
            playhead_receive(&play->playhead, packet->bytes, packet_size(packet), &err));
    play->up.counts[due] = play->down.counts[due] = 0;
    match_tick(play->hosted.match);
    playhead_advance(&play->playhead, TICK_S, (InputSource){play->held ? read_held : NULL, play});
    Packet packet = {0};
    if (playhead_write(&play->playhead, &packet))
        post(play, &play->up, &packet);
}

static void run(Play *play, float seconds) {
    for (int i = 0; i < ticks_in(seconds); i++)
        tick(play);
}

static Race *real_race(const Play *play) {
    return hosted_race(play->hosted.game);
}

static Race *shown_race(const Play *play) {
    return (Race *)race_mirror_race(play->mirror);
}

static float share_within(const float *sizes, size_t count, float limit) {
    size_t within = 0;
    for (size_t i = 0; i < count; i++)
        within += sizes[i] <= limit;
    return (float)within / (float)count;
}

/* How the cars near the player's were shown, against how they then really went. */
typedef struct {
    Vec3 shown[INPUT_RING_TICKS][MAX_CARS];
    GROWING(float) misses_m, jerks_m;
    size_t effects;
} Watch;

static void watch_tick(Watch *watch, Play *play) {
    const Race *real = real_race(play), *shown = shown_race(play);
    int last_tick = shown->sim.tick;
    tick(play);
    int now = shown->sim.tick;
    watch->effects += race_mirror_snapshot(play->mirror, play->seat)->started.count;
    for (int number = 0; number < real->setup.car_count; number++) {
        Vec3 at = race_car_pose(shown, number).position,
             truth = race_car_pose(real, number).position;
        Vec3 *before = &watch->shown[(now - 1) % INPUT_RING_TICKS][number];
        Vec3 earlier = watch->shown[(now - 2) % INPUT_RING_TICKS][number];
        if (now > last_tick + 1)
            *before = vec3_lerp(earlier, at, 0.5f);
        watch->shown[now % INPUT_RING_TICKS][number] = at;
        if (number == play->seat || real->sim.tick < COUNTDOWN_TICKS ||
            vec3_distance(truth, race_car_pose(real, play->seat).position) > 50)
            continue;
        *GROWING_PUSH(watch->misses_m) =
            vec3_distance(truth, watch->shown[real->sim.tick % INPUT_RING_TICKS][number]);
        *GROWING_PUSH(watch->jerks_m) =
            vec3_distance(vec3_sub(at, *before), vec3_sub(*before, earlier));
    }
}

static size_t check_race(Play *play, float seconds) {
    AUTO_FREE Watch *watch = memory_zeroed(1, sizeof *watch);
    run(play, 1);
    for (int i = 0; i < ticks_in(seconds); i++)
        watch_tick(watch, play);
    const Corrections *log = &play->corrections;
    assert_true(log->clear_m.count > 4 * log->in_contact_m.count && watch->misses_m.count > 1000);
    assert_true(share_within(log->clear_m.items, log->clear_m.count, 0.25f) >= 0.99f);
    assert_true(share_within(watch->misses_m.items, watch->misses_m.count, 0.5f) >= 0.9f);
    assert_true(share_within(watch->jerks_m.items, watch->jerks_m.count, 0.05f) >= 0.99f);
    assert_true(race_racer(real_race(play), play->seat)->gates_passed >= 2);
    assert_in_range(match_ticks_undriven(play->hosted.match, play->seat), 0, 2 * ONE_WAY_TICKS);
    free(watch->misses_m.items);
    free(watch->jerks_m.items);
    return watch->effects;
}

TEST(a_car_is_foreseen_and_the_others_move_smoothly_where_they_really_are) {
    AUTO(play_free) Play *play = play_new("race", "bay", 6);
    check_race(play, 20);
}

static int count_near(const Race *race, int component, Vec3 eye) {
    int count = 0;
    for (Table *const *table = world_occupied_tables(race->sim.world); *table; table++)
        for (int row = 0; (*table)->components & HAS(component) && row < (*table)->count; row++)
            count += vec3_distance(((const Transform *)world_state(
                                        race->sim.world, (*table)->entities[row], TRANSFORM))
                                       ->pose.position,
                                   eye) < 120;
    return count;
}

TEST(a_kart_is_foreseen_and_items_weapons_and_effects_are_the_servers) {
    AUTO(play_free) Play *play = play_new("kart", "lagoon", 8);
    assert_true(check_race(play, 18) > 20);
    int armed = 0, armed_alike = 0, holding = 0, holding_alike = 0;
    for (int i = 0; i < ticks_in(12); i++) {
        tick(play);
        Vec3 eye = race_car_pose(real_race(play), play->seat).position;
        int weapons = count_near(real_race(play), WEAPON, eye);
        armed += weapons > 0;
        armed_alike += weapons > 0 && weapons == count_near(shown_race(play), WEAPON, eye);
        for (int number = 0; number < 8; number++) {
            const void *item = car_parts(real_race(play), number).kart->item.target;
            holding += item != NULL;
            holding_alike += item && item == car_parts(shown_race(play), number).kart->item.target;
        }
    }
    assert_true(armed > 100 && armed_alike > armed * 2 / 3);
    assert_true(holding > 100 && holding_alike > holding * 2 / 3);
}

TEST(the_players_car_answers_in_the_next_tick_and_its_damage_comes_from_the_server) {
    AUTO(play_free) Play *play = play_new("race", "bay", 2);
    play->held = &(Input){.throttle = INPUT_FULL_PEDAL};
    run(play, 8);
    play->held = &(Input){INPUT_FULL_STEER, INPUT_FULL_PEDAL};
    run(play, 2 * TICK_S);
    CarParts real = car_parts(real_race(play), play->seat);
    CarParts shown = car_parts(shown_race(play), play->seat);
    assert_true(shown.vehicle->steer > 0 && real.vehicle->steer == 0);
    run(play, 3);
    play->held = &(Input){.buttons = BUTTON_HANDBRAKE};
    run(play, 4);
    assert_true(real.vehicle->damage.health < 0.99f);
    assert_float_equal(shown.vehicle->damage.health, real.vehicle->damage.health, 0.001);
    assert_true(vec3_distance(shown.pose->position, real.pose->position) < 0.5f);
}

typedef struct {
    const World *world;
    int count;
} Missing;

static void pick_any(void *picked, UNUSED int number, UNUSED const PropSpot *spot, Entity *entity) {
    *(Entity *)picked = *entity;
}

static void count_missing(void *context, UNUSED int number, UNUSED const PropSpot *spot,
                          Entity *entity) {
    Missing *missing = context;
    missing->count += !world_type_of(missing->world, *entity);
}

TEST(a_street_prop_that_is_knocked_away_leaves_its_place_on_the_players_screen) {
    AUTO(play_free) Play *play = play_new("race", "downtown_dash", 2);
    play->held = &(Input){.buttons = BUTTON_HANDBRAKE};
    run(play, 0.5f);
    World *real = real_race(play)->sim.world;
    const Race *shown = shown_race(play);
    Missing before = {shown->sim.world}, after = before;
    prop_stream_visit(shown->props, count_missing, &before);
    Entity victim = {0};
    prop_stream_visit(real_race(play)->props, pick_any, &victim);
    const EntityType *type = world_type_of(real, victim);
    Pose aloft = {vec3_step(race_car_pose(shown, 0).position, VEC3_UP, 40), QUAT_IDENTITY};
    body_place(real, victim, &(BodyMotion){aloft});
    run(play, 0.5f);
    prop_stream_visit(shown->props, count_missing, &after);
    assert_true(before.count == 0 && after.count == 1);
    const Snapshot *snapshot = race_mirror_snapshot(play->mirror, play->seat);
    int seen_aloft = 0;
    for (size_t i = 0; i < snapshot->drawables.count; i++)
        seen_aloft += snapshot->drawables.items[i].model ==
                          ((const LookTuning *)type->tuning[LOOK])->model.target &&
                      vec3_distance(snapshot->drawables.items[i].pose.position, aloft.position) < 4;
    assert_int_equal(seen_aloft, 1);
}

TEST(the_ai_has_a_silent_players_car_until_they_come_back) {
    AUTO(play_free) Play *play = play_new("race", "bay", 2);
    int seat = play->seat;
    play->held = &(Input){.buttons = BUTTON_HANDBRAKE};
    run(play, 4);
    assert_true(race_car_speed_mps(real_race(play), seat) < 0.5f);
    play->unplugged = true;
    run(play, 6);
    assert_true(race_car_speed_mps(real_race(play), seat) > 10);
    assert_true(playhead_is_stalled(&play->playhead));

    leave(play);
    play->unplugged = false;
    join(play, seat);
    run(play, 1);
    assert_true(match_seat_is_driven(play->hosted.match, seat));
    assert_int_equal(car_parts(real_race(play), seat).controls->buttons, BUTTON_HANDBRAKE);
}

TEST(leaving_after_the_finish_does_not_make_the_result_the_ais) {
    AUTO(play_free) Play *play = play_new("race", "bay", 2);
    run(play, 0.5f);
    play->unplugged = true;
    run(play, 1.5f);
    int undriven = match_ticks_undriven(play->hosted.match, play->seat);
    assert_true(undriven > ticks_in(0.3f));
    car_parts(real_race(play), play->seat).racer->finished = true;
    run(play, 0.5f);
    assert_int_equal(match_ticks_undriven(play->hosted.match, play->seat), undriven);
}

TEST(one_who_comes_late_sees_the_race_as_it_stands) {
    AUTO(play_free) Play *play = play_new("kart", "lagoon", 4);
    run(play, 12);
    leave(play);
    join(play, NO_SEAT);
    run(play, 2);
    for (int number = 0; number < 4; number++) {
        CarParts real = car_parts(real_race(play), number);
        CarParts shown = car_parts(shown_race(play), number);
        assert_true(vec3_distance(real.pose->position, shown.pose->position) < 8);
        assert_in_range(shown.racer->gates_passed, real.racer->gates_passed - 1,
                        real.racer->gates_passed);
        assert_true(shown.racer->gates_passed > 0);
    }
}

/* Records that are well formed and hold anything at all. */
TEST(no_record_from_a_server_harms_a_players_copy) {
    static const int32_t WILD[] = {0, 1, -1, 7, 100, INT32_MAX, INT32_MIN, 1 << 20};
    for (int karts = 0; karts < 2; karts++) {
        AUTO(play_free) Play *play = play_new(karts ? "kart" : "race", karts ? "garden" : "bay", 3);
        for (int round = 0; round < 400; round++) {
            Record record = {(int)(random_next(&play->random) % MAX_VALUES)};
            for (int i = 0; i < record.count; i++)
                record.values[i] = WILD[random_next(&play->random) % COUNT_OF(WILD)];
            int slot = round % 12 * MAX_CARS + (int)(random_next(&play->random) % 4);
            RACE_MIRROR.take(play->mirror, slot, &record, play->playhead.tick);
            RACE_MIRROR.rewind(play->mirror, play->playhead.tick);
            RACE_MIRROR.caught_up(play->mirror);
            RACE_MIRROR.step(play->mirror, &(Input){0});
            const Snapshot *snapshot = race_mirror_snapshot(play->mirror, play->seat);
            for (size_t i = 0; i < snapshot->drawables.count; i++)
                assert_true(isfinite(vec3_length(snapshot->drawables.items[i].pose.position)));
        }
    }
}

static int load(UNUSED void **state) {
    assets = scene_assets(NULL);
    return 0;
}

static int unload(UNUSED void **state) {
    assets_free(&assets);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_car_is_foreseen_and_the_others_move_smoothly_where_they_really_are),
        cmocka_unit_test(a_kart_is_foreseen_and_items_weapons_and_effects_are_the_servers),
        cmocka_unit_test(
            the_players_car_answers_in_the_next_tick_and_its_damage_comes_from_the_server),
        cmocka_unit_test(a_street_prop_that_is_knocked_away_leaves_its_place_on_the_players_screen),
        cmocka_unit_test(the_ai_has_a_silent_players_car_until_they_come_back),
        cmocka_unit_test(leaving_after_the_finish_does_not_make_the_result_the_ais),
        cmocka_unit_test(one_who_comes_late_sees_the_race_as_it_stands),
        cmocka_unit_test(no_record_from_a_server_harms_a_players_copy),
    };
    return cmocka_run_group_tests(tests, load, unload);
}
