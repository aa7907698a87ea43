/* Clips, their layers and blending, and people's meshes in and out of cars. */
#include "game/engine/defs/coachwork.h"
#include "game/sim/city/people/cabin.h"
#include "game/sim/city/people/shown.h"
#include "game/sim/city/people/skeleton.h"
#include "game/sim/content.h"
#include "game/view/geometry/model_mesh.h"
#include "tests/unit/people/street.h"

static const Persona *hero(void) {
    return player_persona(street_assets);
}

static void play(Animation *animation, const char *action) {
    animation_play(animation, hero(), persona_find_clip(hero(), action));
}

static Skeleton after(Animation *animation, float seconds, float speed_mps) {
    for (int tick = 0; tick < (TICKS(seconds) ?: 1); tick++)
        animation_advance(animation, hero(), TICK_S, speed_mps * TICK_S);
    Posture posture = animation_posture(animation, hero(), 0);
    return skeleton_pose(&posture, 1);
}

static Vec3 right_hand(const Skeleton *skeleton) {
    return pose_to_world(skeleton->bones[BONE_FOREARM][1], (Vec3){0, 0, -FOREARM_M});
}

TEST(a_foot_on_the_ground_does_not_skate) {
    const float SPEEDS_MPS[] = {0.8f, WALK_MPS, RUN_MPS};
    for (size_t i = 0; i < COUNT_OF(SPEEDS_MPS); i++) {
        Animation animation = {0};
        play(&animation, SPEEDS_MPS[i] > WALK_MPS ? "run" : "walk");
        Vec3 last = after(&animation, 0, SPEEDS_MPS[i]).bones[BONE_FOOT][0].position;
        int planted = 0;
        for (int tick = 0; tick < TICKS(4); tick++) {
            Vec3 ankle = after(&animation, 0, SPEEDS_MPS[i]).bones[BONE_FOOT][0].position;
            assert_true(ankle.z > ANKLE_Z - 0.002f);
            if (maxf(ankle.z, last.z) < ANKLE_Z + 0.01f) {
                planted++;
                assert_float_equal((ankle.y - last.y) / TICK_S, SPEEDS_MPS[i],
                                   0.05 * SPEEDS_MPS[i]);
            }
            last = ankle;
        }
        assert_true(planted > TICKS(0.4));
    }
}

TEST(the_phone_takes_one_arm_and_the_legs_walk_on) {
    Animation walking = {0};
    play(&walking, "walk");
    Animation phoning = walking;
    play(&phoning, "phone");
    Skeleton plain = after(&walking, 3, 1), busy = after(&phoning, 3, 1);
    assert_memory_equal(plain.bones[BONE_FOOT], busy.bones[BONE_FOOT], sizeof(Pose[2]));
    assert_memory_equal(plain.bones[BONE_FOREARM], busy.bones[BONE_FOREARM], sizeof(Pose));
    Vec3 ear = pose_to_world(busy.bones[BONE_HEAD][0], (Vec3){-0.22f, 0, 0.18f});
    assert_true(vec3_distance(right_hand(&busy), ear) < 0.15f);
    animation_stop(&phoning, hero(), persona_find_clip(hero(), "phone"));
    plain = after(&walking, 1, 1), busy = after(&phoning, 1, 1);
    assert_true(vec3_distance(right_hand(&busy), right_hand(&plain)) == 0);
}

TEST(a_clip_that_neither_loops_nor_keeps_fades_away_and_nothing_jumps) {
    static const char *const ACTIONS[] = {"idle", "walk", "run", "cheer", "idle", "grab"};
    Animation animation = {0};
    play(&animation, ACTIONS[0]);
    Skeleton last = after(&animation, 0, 0);
    for (size_t i = 0; i < COUNT_OF(ACTIONS); i++) {
        play(&animation, ACTIONS[i]);
        for (int tick = 0; tick < TICKS(1); tick++) {
            Skeleton now = after(&animation, 0, WALK_MPS);
            assert_true(vec3_distance(right_hand(&now), right_hand(&last)) < 0.15f);
            last = now;
        }
    }
    assert_true(right_hand(&last).z < HIPS_Z);
}

static void assert_refused(const AssetKind *kind, const char *json, const char *words) {
    Error err;
    AUTO(library_close) Library *library = NULL;
    AUTO(assets_free) Assets *assets = NULL;
    assert_succeeds(library_open(&(LibraryDef){GAME_CATALOG, DATA_PACK}, &library, &err));
    library_add_text(library, kind, "mine", json);
    assert_fails_with(library_load(library, &assets, &err), words);
}

TEST(bad_clips_and_keys_are_named) {
    assert_refused(
        &PERSONA_KIND,
        "{\"extends\": \"hero\", \"more_clips\": [{\"action\": \"bow\", \"frames\": [0, 7]}]}",
        "the clip \"bow\" needs a key at frame 7");
    assert_refused(&PERSONA_KIND,
                   "{\"extends\": \"hero\", \"clips\": [{\"action\": \"idle\", \"frames\": 0}]}",
                   "none for the action \"walk\"");
    assert_refused(&REEL_KIND, "{\"keys\": [{\"frame\": 4}, {\"frame\": 4}]}",
                   "keys[1].frame is 4");
}

typedef void VertexCheck(const Drawable *car, Vec3 point);

/* Gives the number of triangles. */
static int visit_vertices(const PersonLook *look, int lod, const Drawable *car,
                          VertexCheck *check) {
    Drawable parts[MAX_PERSON_DRAWABLES];
    int triangles = 0;
    for (int i = person_assemble(look, 0, parts) - 1; i >= 0; i--) {
        AUTO(mesh_free) Mesh mesh = {0};
        model_mesh_build(parts[i].model, lod, &mesh);
        for (size_t part = 0; part < mesh.parts.count; part++)
            triangles += (int)mesh.parts.items[part].indices.count / 3;
        for (size_t v = 0; check && v < mesh.vertices.count; v++)
            check(car, pose_to_world(parts[i].pose,
                                     vec3_mul(mesh.vertices.items[v].position, parts[i].scale)));
    }
    return triangles;
}

static void assert_within_body(const Drawable *car, Vec3 at) {
    const Coachwork *coach = coachwork_of(car->model);
    float belt_z = curve_at(&coach->belt, at.y), roof_z = curve_at(&coach->roof, at.y);
    float top_z = lerpf(curve_at(&coach->deck, at.y), roof_z, coachwork_cabin_share(coach, at.y));
    float side_x = lerpf(curve_at(&coach->width, at.y) - coach->shoulder, coach->roof_width,
                         rampf(belt_z, roof_z, at.z));
    bool in_the_open = coach->open_top && at.z > belt_z && at.y > coach->windscreen.max;
    if (!in_the_open &&
        (at.z > top_z || at.z < curve_at(&coach->floor, at.y) || fabsf(at.x) > side_x))
        fail_msg("%s: [%.2f, %.2f, %.2f] is outside", car->model->asset.name, at.x, at.y, at.z);
}

static void assert_fits(const Drawable *car, SeatName seat, const Persona *persona,
                        const Outfit *outfit) {
    PersonLook look = {persona, outfit};
    const char *actions[] = {seat == SEAT_DRIVER ? "drive" : "ride", "wave", "hands_up", "talk"};
    for (size_t i = 0; i < COUNT_OF(actions); i++)
        animation_play(&look.animation, persona, persona_find_clip(persona, actions[i]));
    animation_advance(&look.animation, persona, 1, 0);
    assert_true(person_look_seat(&look, car, seat));
    visit_vertices(&look, 1, car, assert_within_body);
}

TEST(everyone_fits_in_every_seat_of_every_car) {
    AUTO(city_free) City *city = street_city((CityDef){0}, "home");
    AssetList cars = assets_of_kind(street_assets, &CAR_KIND);
    AssetList personas = assets_of_kind(street_assets, &PERSONA_KIND);
    AssetList outfits = assets_of_kind(street_assets, &OUTFIT_KIND);
    for (int c = 0; c < cars.count; c++) {
        const Car *car = (const Car *)cars.items[c];
        Entity entity = town_car_spawn(city, &(TownCarDef){car, street_lane_pose("home", 0)});
        Drawable body = {car->model.target, POSE_IDENTITY, POSE_IDENTITY, .scale = VEC3_ONE};
        for (int seat = 0; seat < car_seat_count(city, entity); seat++) {
            for (int i = 0; i < personas.count; i++) {
                const Persona *persona = (const Persona *)personas.items[i];
                assert_fits(&body, seat, persona, persona->outfits.items[0].target);
            }
            for (int i = 0; i < outfits.count; i++)
                assert_fits(&body, seat, hero(), (const Outfit *)outfits.items[i]);
        }
    }
}

TEST(people_far_away_have_few_triangles) {
    for (uint32_t whim = 1; whim < 40; whim++) {
        PersonDef def = crowd_pick_looks(street_assets, whim);
        assert_in_range(visit_vertices(&(PersonLook){def.persona, def.outfit}, 2, NULL, NULL), 50,
                        260);
    }
}

static int heads_in(const City *city) {
    AUTO(city_snapshot_free) CitySnapshot snapshot = {0};
    city_snapshot_take(&snapshot, city, 0);
    int heads = 0;
    for (size_t i = 0; i < snapshot.world.drawables.count; i++)
        heads += snapshot.world.drawables.items[i].model == hero()->parts.items[0].model.target;
    return heads;
}

TEST(a_traffic_car_shows_a_driver_and_a_parked_one_nobody) {
    AUTO(city_free) City *city = street_city((CityDef){0}, "home");
    Entity car = street_car(city, "pip", street_place("home")->stop);
    assert_int_equal(heads_in(city), 1);
    town_car_set_hands(city, car, HANDS_AI);
    assert_int_equal(heads_in(city), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_foot_on_the_ground_does_not_skate),
        cmocka_unit_test(the_phone_takes_one_arm_and_the_legs_walk_on),
        cmocka_unit_test(a_clip_that_neither_loops_nor_keeps_fades_away_and_nothing_jumps),
        cmocka_unit_test(bad_clips_and_keys_are_named),
        cmocka_unit_test(everyone_fits_in_every_seat_of_every_car),
        cmocka_unit_test(people_far_away_have_few_triangles),
        cmocka_unit_test(a_traffic_car_shows_a_driver_and_a_parked_one_nobody),
    };
    return cmocka_run_group_tests(tests, street_open, street_close);
}
