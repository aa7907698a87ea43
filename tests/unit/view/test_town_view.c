/* All of a town's drawing that needs no GL. */
#include "tests/support/unit.h"

#include "common/unused.h"
#include "game/engine/random.h"
#include "game/view/geometry/model_mesh.h"
#include "game/view/scene/sky_mesh.h"
#include "game/view/sound/mixer.h"
#include "game/view/town/town_scene.h"
#include "game/view/town/town_sky.h"
#include "tests/support/scene.h"

static const ExtraFile FILES[] = {
    {"models", "glazed",
     "{'lods': [{'from_m': 50}, {'from_m': 99}], 'shapes': [{'windows': {'walls': [10, 6], "
     "'front': 3, 'sides': 2, 'rows': 2, 'frame': '#ffffff'}}]}"},
    {"models", "alphabet", "{'shapes': [{'text': 'ABCDEFGHIJKLM NOPQRSTUVWXYZ'}]}"},
    {0},
};

static Assets *assets;
static Town *town;
static Landscape *landscape;

static int build_town(void **state UNUSED) {
    assets = scene_assets(FILES);
    town = town_new(assets_find(assets, &TOWN_KIND, "kerbside"));
    landscape = landscape_of_town(assets, town);
    while (landscape_step(landscape))
        continue;
    return 0;
}

static int free_town(void **state UNUSED) {
    landscape_free(&landscape);
    town_free(&town);
    assets_free(&assets);
    return 0;
}

static void look_from(Vec3 eye, const Snapshot *snapshot) {
    Camera camera = {0};
    camera_aim(&camera, eye, vec3_add(eye, VEC3_FORWARD), VEC3_UP, 1, 1.6f);
    town_scene_follow(landscape, snapshot, &camera, 200);
}

static Vec3 light_on(const Sky *sky, Vec3 normal) {
    float direct = maxf(vec3_dot(sky_sunward(sky), normal), 0);
    return vec3_step((Vec3){sky->shade.r, sky->shade.g, sky->shade.b},
                     (Vec3){sky->sun.r, sky->sun.g, sky->sun.b}, direct);
}

TEST(the_light_on_walls_and_roofs_never_jumps_all_round_the_clock) {
    const Vec3 NORMALS[] = {{0, 0, 1}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}};
    Sky before = town_sky_at(24);
    for (int step = 0; step <= 4800; step++) {
        Sky sky = town_sky_at((float)step / 200);
        for (size_t i = 0; i < COUNT_OF(NORMALS); i++)
            assert_true(vec3_distance(light_on(&sky, NORMALS[i]), light_on(&before, NORMALS[i])) <
                        0.03f);
        if ((sky.night > MOON_FROM_NIGHT) != (before.night > MOON_FROM_NIGHT))
            assert_true(sky.sun_height_deg < -5 && before.sun_height_deg < -5);
        before = sky;
    }
    assert_true(town_sky_at(12).night == 0 && town_sky_at(23).night == 1);
}

TEST(windows_coarsen_from_frames_to_panes_to_bands_and_face_outwards) {
    const size_t RECTANGLES[] = {28, 14, 6};
    for (int level = 0; level < 3; level++) {
        AUTO(mesh_free) Mesh mesh = {0};
        model_mesh_build(assets_find(assets, &MODEL_KIND, "glazed"), level, &mesh);
        assert_int_equal(mesh.vertices.count, 4 * RECTANGLES[level]);
        for (size_t i = 0; i < mesh.vertices.count; i++)
            assert_true(vec3_dot(mesh.vertices.items[i].normal, mesh.vertices.items[i].position) >
                        3);
    }
}

TEST(every_capital_is_a_metre_high_and_keeps_to_its_own_place) {
    AUTO(mesh_free) Mesh mesh = {0};
    model_mesh_build(assets_find(assets, &MODEL_KIND, "alphabet"), 0, &mesh);
    float tops[27] = {0};
    for (size_t i = 0; i < mesh.vertices.count; i++) {
        Vec3 at = mesh.vertices.items[i].position;
        int letter = (int)lroundf(at.x / 0.86f) + 13;
        assert_in_range(letter, 0, 26);
        tops[letter] = maxf(tops[letter], at.z);
    }
    for (int letter = 0; letter < 27; letter++)
        assert_true(fabsf(tops[letter] - (letter == 13 ? 0 : 0.5f)) < 0.05f);
}

static bool passes_through(const Structure *building, Vec3 from, Vec3 to) {
    Vec3 core = building->model->core;
    for (int step = 0; step < 1000; step++) {
        Vec3 at = pose_to_local(building->pose, vec3_lerp(from, to, (float)step / 1000));
        if (fabsf(at.x) < core.x / 2 + 0.2f && fabsf(at.y) < core.y / 2 + 0.2f &&
            at.z < core.z + 0.2f)
            return true;
    }
    return false;
}

TEST(the_skyline_hides_only_what_is_behind_a_building) {
    Random random = {7};
    const Model model = {.core = {26, 12, 15}};
    int hidden = 0;
    for (int trial = 0; trial < 40; trial++) {
        Quat bearing = quat_around(VEC3_UP, random_between(&random, -PI, PI));
        Structure building = {&model, {quat_rotate(bearing, (Vec3){25, 0, 0})}, VEC3_ONE};
        building.pose.rotation = quat_around(VEC3_UP, random_between(&random, -PI, PI));
        Skyline skyline = {{0, 0, 2}};
        skyline_raise(&skyline, &building);
        for (int i = 0; i < 50; i++) {
            Vec3 top = vec3_mul(random_in_cone(&random, PI / 2), (Vec3){90, 90, 60});
            if (!skyline_hides(&skyline, top, 3))
                continue;
            hidden++;
            for (int side = 0; side < 8; side++) {
                Vec3 rim = quat_rotate(quat_around(VEC3_UP, (float)side * PI / 4), (Vec3){3, 0, 0});
                assert_true(passes_through(&building, skyline.eye, vec3_add(top, rim)));
            }
        }
    }
    assert_true(hidden > 40);
}

TEST(a_traffic_light_shows_its_real_state) {
    const SignalHead *head = town->signals;
    unsigned seen = 0;
    for (int tick = 0; tick < 90 * TICKS_PER_SECOND; tick += TICKS_PER_SECOND) {
        look_from(head->pose.position, &(Snapshot){tick, .hour = 12});
        SignalLight shown = LIGHT_NONE;
        for (size_t i = 0; i < landscape->town->lit_signals.count; i++) {
            const Structure *lens = &landscape->town->lit_signals.items[i];
            if (lens->pose.position.x == head->pose.position.x &&
                lens->pose.position.y == head->pose.position.y)
                shown = lens->main.r < 0.5f   ? LIGHT_GREEN
                        : lens->main.g > 0.3f ? LIGHT_AMBER
                                              : LIGHT_RED;
        }
        assert_int_equal(shown, town_light(town, head->junction, head->phase, tick));
        seen |= 1U << shown;
    }
    assert_int_equal(seen, 1 << LIGHT_GREEN | 1 << LIGHT_AMBER | 1 << LIGHT_RED);
}

TEST(street_lamps_shine_at_night_and_leave_a_live_chunk_to_its_entities) {
    Vec3 eye = town->signals->pose.position;
    int32_t chunk = town_chunk_at(town, eye);
    look_from(eye, &(Snapshot){.hour = 12});
    assert_int_equal(landscape->lamps.count, 0);
    look_from(eye, &(Snapshot){.hour = 23});
    size_t lit = landscape->lamps.count,
           own = landscape->town->sights.chunks[chunk].prop_lamps.count;
    assert_true(own > 0);
    look_from(eye, &(Snapshot){.hour = 23, .live_chunks = {&chunk, 1}});
    assert_int_equal(landscape->lamps.count, lit - own);
    look_from(eye, &(Snapshot){.hour = 23});
    assert_int_equal(landscape->lamps.count, lit);
}

TEST(every_forecourt_is_lit_at_night_from_where_a_car_stops_to_the_door) {
    for (const Place *place = town->places; place < town->places + town->place_count; place++) {
        look_from(place->stop.position, &(Snapshot){.hour = 23});
        for (int step = 0; step <= 8; step++) {
            Vec3 at = vec3_lerp(place->stop.position, place->door.position, (float)step / 8);
            if (lamplight_at(&landscape->lamps, at).x < 0.35f)
                fail_msg("%s is dark %d eighths of the way", place->name, step);
        }
    }
}

static float peak_of(Mixer *mixer) {
    float stereo[2 * 2048], peak = 0;
    mixer_render(mixer, stereo, 2048);
    for (size_t i = 0; i < COUNT_OF(stereo); i += 2)
        peak = maxf(peak, fabsf(stereo[i]));
    return peak;
}

TEST(a_hundred_engines_leave_room_for_a_quieter_sound) {
    AUTO(mixer_free) Mixer *mixer = mixer_new();
    mixer_set_volume(mixer, BUS_ENGINES, 0);
    for (int car = 1; car <= 100; car++)
        mixer_hold(
            mixer, car,
            &(Noise){assets_find(assets, &SOUND_KIND, "engine_pip"), {(float)car / 10}, 1, 1, 50});
    assert_true(peak_of(mixer) == 0);
    mixer_play(mixer,
               &(Noise){assets_find(assets, &SOUND_KIND, "beep"), .volume = 0.1f, .pitch = 1});
    assert_true(peak_of(mixer) > 0.02f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_light_on_walls_and_roofs_never_jumps_all_round_the_clock),
        cmocka_unit_test(windows_coarsen_from_frames_to_panes_to_bands_and_face_outwards),
        cmocka_unit_test(every_capital_is_a_metre_high_and_keeps_to_its_own_place),
        cmocka_unit_test(the_skyline_hides_only_what_is_behind_a_building),
        cmocka_unit_test(a_traffic_light_shows_its_real_state),
        cmocka_unit_test(street_lamps_shine_at_night_and_leave_a_live_chunk_to_its_entities),
        cmocka_unit_test(every_forecourt_is_lit_at_night_from_where_a_car_stops_to_the_door),
        cmocka_unit_test(a_hundred_engines_leave_room_for_a_quieter_sound),
    };
    return cmocka_run_group_tests(tests, build_town, free_town);
}
