/* Presets, skies, lamps and shadow maps: all of the lighting that needs no GL. */
#include "tests/support/unit.h"

#include "game/view/lighting/cascades.h"
#include "game/view/lighting/lights.h"
#include "game/view/scene/landscape.h"
#include "tests/support/scene.h"

static const ExtraFile FILES[] = {
    {"presets", "mine", "{'config_name': 'low', 'rank': 9, 'samples': 8}"},
    {"models", "street_light", "{'shapes': [{'box': [1, 1, 1]}], 'lamps': [{'at': [0, 0, 8]}]}"},
    {"tracks", "late",
     "{'name': 'Late', 'sky': {'hour': 23, 'zenith': '#ff0000'}, 'points': [{'at': [0, 0, 0]}, "
     "{'at': [200, 0, 0]}, {'at': [200, 200, 0]}, {'at': [0, 200, 0]}], "
     "'scenery': [{'model': 'street_light', 'point': 1, 'offset_m': 1, 'from_barrier': true}]}"},
    {0},
};

TEST(a_first_start_suits_the_graphics_and_a_players_preset_hides_ours) {
    AUTO(assets_free) Assets *assets = scene_assets(FILES);
    const char *const CASES[][2] = {
        {"llvmpipe (LLVM 15.0.6, 256 bits)", "lowest"},
        {"Mesa Intel(R) HD Graphics 520 (SKL GT2)", "low"},
        {"Mesa Intel(R) Xe Graphics (TGL GT2)", "medium"},
        {"AMD Radeon RX 6600 (navi23, LLVM 15.0.6)", "high"},
        {"NVIDIA GeForce RTX 3070/PCIe/SSE2", "highest"},
        {"", "medium"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_string_equal(preset_for_graphics(assets, CASES[i][0])->config_name, CASES[i][1]);

    const Preset *presets[8];
    assert_int_equal(presets_in_order(assets, presets, 8), 5);
    assert_ptr_equal(presets[4], preset_require(assets, "low", &(Error){0}));
    assert_string_equal(presets[4]->title, "low");
    assert_int_equal(preset_samples(presets[4], ANTIALIASING_ON), 8);
}

TEST(an_hour_fills_in_only_what_the_sky_does_not_give) {
    Sky sky = {0};
    fields_set_defaults(&SKY_SCHEMA, &sky);
    Sky untimed = sky_at_its_hour(&sky);
    assert_memory_equal(&untimed.zenith, &sky.zenith, sizeof(Color));
    sky.hour = 12;
    Sky noon = sky_at_its_hour(&sky);
    sky.hour = 24;
    sky.horizon = (Color){1, 0, 0, 1};
    Sky midnight = sky_at_its_hour(&sky);
    assert_true(noon.night == 0 && noon.stars == 0 && noon.sun_height_deg > 50);
    assert_true(midnight.night == 1 && midnight.stars == 1 && midnight.sun.r < noon.sun.r / 4);
    assert_true(midnight.horizon.r == 1 && midnight.horizon.g == 0);
}

static bool is_under_a_lamp(const Lamps *lamps, Vec3 position) {
    for (const PlacedLamp *lamp = lamps->items; lamp != lamps->items + lamps->count; lamp++)
        if (vec3_length(vec3_on_plane(vec3_sub(position, lamp->position), VEC3_UP)) <
            lamp->radius_m)
            return true;
    return false;
}

TEST(a_landscape_is_built_in_steps_and_its_lamps_light_only_the_road_near_them) {
    AUTO(assets_free) Assets *assets = scene_assets(FILES);
    AUTO(course_free) Course *course = course_new(assets_find(assets, &TRACK_KIND, "late"));
    AUTO(landscape_free) Landscape *landscape = landscape_new(assets, course);
    while (landscape_next_step(landscape)) {
        float before = landscape_progress(landscape);
        assert_true(landscape_step(landscape) && landscape_progress(landscape) > before);
    }
    assert_true(landscape_progress(landscape) == 1 && !landscape_step(landscape));
    const Lamps *lamps = &landscape->lamps;
    int lit = 0;
    for (size_t i = 0; i < landscape->patches.count; i++) {
        const LandscapePatch *patch = &landscape->patches.items[i];
        for (int v = 0; patch->kind == PATCH_ROAD && v < patch->near.vertex_count; v++) {
            const PackedVertex *vertex = &patch->near.vertices[v];
            assert_true(vertex->lamplight.r == 0 || is_under_a_lamp(lamps, vertex->position));
            lit += vertex->lamplight.r > 60;
        }
    }
    assert_true(lit > 10);
    PlacedLamp under_a_bridge = {{0, 0, 4}, VEC3_ONE, 18};
    assert_true(lamplight_at(&(Lamps){&under_a_bridge, 1}, (Vec3){0, 0, 8}).x == 0);
}

static Vec3 in_map(Cascade *cascade, Vec3 point) {
    vec3 mapped;
    glm_mat4_mulv3(cascade->camera.view_projection, (vec3){point.x, point.y, point.z}, 1, mapped);
    return (Vec3){mapped[0], mapped[1], mapped[2]};
}

TEST(a_shadow_map_covers_the_way_ahead_and_moves_by_whole_texels) {
    Preset preset = {.shadow_cascades = 2, .shadow_pixels = 1024};
    Vec3 sunward = vec3_unit((Vec3){0.5f, 0.3f, 0.4f}), post = {3, -8, 1};
    Cascade first = cascade_fit(&preset, 0, 120, POSE_IDENTITY, sunward);
    Random random = {7};
    for (int i = 0; i < 100; i++) {
        Pose eye = {vec3_scale(random_in_cone(&random, PI), 9)};
        eye.rotation = quat_around(VEC3_UP, random_between(&random, 0, 2 * PI));
        Cascade near = cascade_fit(&preset, 0, 120, eye, sunward);
        Vec3 texels = vec3_scale(vec3_sub(in_map(&near, post), in_map(&first, post)), 512);
        assert_float_equal(texels.x, roundf(texels.x), 0.02f);
        assert_float_equal(texels.y, roundf(texels.y), 0.02f);
        Cascade far = cascade_fit(&preset, 1, 120, eye, sunward);
        assert_true(camera_sees(&near.camera, pose_to_world(eye, (Vec3){3, -5, -2}), 0));
        assert_true(camera_sees(&far.camera, pose_to_world(eye, (Vec3){0, -119, 0}), 0));
    }
}

TEST(the_brightest_lights_nearby_are_the_ones_kept) {
    const float DISTANCES_M[] = {40, 5, 90, 10, 60};
    PointLight lights[2];
    int count = 0;
    for (size_t i = 0; i < COUNT_OF(DISTANCES_M); i++) {
        PointLight light = {{DISTANCES_M[i], 0, 0}, 8, VEC3_ONE};
        count = lights_offer(lights, count, 2, light, (Vec3){0});
        assert_int_equal(lights_offer(lights, 0, 0, light, (Vec3){0}), 0);
    }
    assert_true(count == 2 && lights[0].position.x == 10 && lights[1].position.x == 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_first_start_suits_the_graphics_and_a_players_preset_hides_ours),
        cmocka_unit_test(an_hour_fills_in_only_what_the_sky_does_not_give),
        cmocka_unit_test(a_landscape_is_built_in_steps_and_its_lamps_light_only_the_road_near_them),
        cmocka_unit_test(a_shadow_map_covers_the_way_ahead_and_moves_by_whole_texels),
        cmocka_unit_test(the_brightest_lights_nearby_are_the_ones_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
