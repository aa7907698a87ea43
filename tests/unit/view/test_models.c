#include "tests/support/unit.h"

#include "common/text.h"
#include "game/view/geometry/model_mesh.h"
#include "tests/support/scene.h"

typedef struct {
    Assets *assets;
    const Model *model;
    Mesh mesh;
} Built;

static void built_free(Built *built) {
    mesh_free(&built->mesh);
    assets_free(&built->assets);
}

static Built build(const char *json, int level) {
    const ExtraFile files[] = {{"models", "unit_cube", "{'shapes': [{'box': [1, 1, 1]}]}"},
                               {"models", "tested", json},
                               {0}};
    Built built = {scene_assets(files)};
    built.model = assets_find(built.assets, &MODEL_KIND, "tested");
    model_mesh_build(built.model, level, &built.mesh);
    return built;
}

/* Right only if the surface is closed and every triangle faces outwards. It is measured from a
 * point off all the axes, so that no missing face can go unnoticed. */
static float volume_of(const Mesh *mesh) {
    float volume = 0;
    for (size_t p = 0; p < mesh->parts.count; p++) {
        const MeshPart *part = &mesh->parts.items[p];
        for (size_t i = 0; i < part->indices.count; i += 3) {
            Vec3 corners[3];
            for (int c = 0; c < 3; c++)
                corners[c] = vec3_sub(mesh->vertices.items[part->indices.items[i + c]].position,
                                      (Vec3){3.1f, -4.3f, 5.7f});
            Vec3 facing =
                vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]));
            assert_true(vec3_dot(facing, mesh->vertices.items[part->indices.items[i]].normal) >=
                        -1e-6f);
            volume += vec3_dot(corners[0], facing) / 6;
        }
    }
    return volume;
}

#define BAR "'points': [[0, 0], [0.49, 0], [0.51, 0], [1, 0], [1, 1], [0, 1]]"

TEST(every_kind_of_shape_is_closed_and_has_its_true_volume) {
    static const struct {
        const char *shape;
        float volume;
    } CASES[] = {
        {"{'box': [1, 2, 3], 'rotate': [10, 20, 30], 'at': [1, 1, 1]}", 6},
        {"{'box': [2, 2, 3], 'taper': [0, 0]}", 4},
        {"{'box': [1, 1, 1], 'scale': [2, 3, 4]}", 24},
        {"{'lathe': [[0, 0], [1, 0], [1, 2], [0, 2]], 'segments': 64}", 6.273f},
        {"{'extrude': [[0, 0], [2, 0], [2, 1], [1, 1], [1, 2], [0, 2]], 'depth': 2}", 6},
        {"{'extrude': [[0, 2], [1, 2], [1, 1], [2, 1], [2, 0], [0, 0]], 'depth': 2}", 6},
        {"{'loft': [{'y': -2, " BAR "}, {'y': 2, " BAR "}]}", 8},
        {"{'loft': [{'y': -2, " BAR "}, {'y': 2, " BAR
         "}], 'arches': [{'at': [0, 0], 'radius': 0.5, 'from_x': 0.5}]}",
         7.617f},
        {"{'box': [1, 1, 1], 'at': [2, 0, 0], 'mirror': true}", 2},
        {"{'model': 'unit_cube', 'at': [2, 0, 0], 'copies': 5, 'copy_rotate': [0, 0, 72], "
         "'mirror': true}",
         10},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        AUTO_FREE char *json = text_format("{'shapes': [%s]}", CASES[i].shape);
        AUTO(built_free) Built built = build(json, 0);
        assert_float_equal(volume_of(&built.mesh), CASES[i].volume, 0.01f);
    }
}

TEST(copies_and_mirror_images_stand_where_they_are_told) {
    AUTO(built_free)
    Built built = build("{'shapes': [{'box': [1, 1, 1], 'at': [2, 0, 0], 'copies': 3, 'copy_move': "
                        "[0, 0, 4], 'mirror': true}]}",
                        0);
    Bounds bounds = mesh_bounds(&built.mesh);
    assert_true(vec3_distance(bounds.low, (Vec3){-2.5f, -0.5f, -0.5f}) < 1e-5f);
    assert_true(vec3_distance(bounds.high, (Vec3){2.5f, 0.5f, 8.5f}) < 1e-5f);
}

TEST(far_levels_have_fewer_segments_and_drop_small_shapes) {
    static const char JSON[] =
        "{'lods': [{'from_m': 30, 'detail': 0.25}], 'shapes': "
        "[{'lathe': [[1, 0], [1, 1]], 'segments': 32}, {'box': [1, 1, 1], 'last_lod': 0}]}";
    AUTO(built_free) Built near = build(JSON, 0);
    AUTO(built_free) Built far = build(JSON, 1);
    assert_int_equal(near.mesh.parts.items[0].indices.count / 3, 64 + 12);
    assert_int_equal(far.mesh.parts.items[0].indices.count / 3, 16);
    assert_true(model_level_at(near.model, 29) == 0 && model_level_at(near.model, 31) == 1);
}

TEST(joints_carry_their_shapes_and_each_other) {
    AUTO(built_free)
    Built built = build("{'joints': [{'name': 'arm', 'at': [1, 0, 0]}, {'name': 'hand', 'parent': "
                        "'arm', 'at': [2, 0, 0]}], "
                        "'shapes': [{'box': [1, 1, 1]}, {'box': [1, 1, 1], 'joint': 'hand'}]}",
                        0);
    assert_true(built.mesh.parts.items[0].joint == NO_JOINT &&
                built.mesh.parts.items[1].joint == 1);
    Pose poses[MAX_JOINTS];
    model_pose_joints(built.model, (float[]){PI / 2, PI / 2}, poses);
    assert_true(vec3_distance(pose_to_world(poses[1], (Vec3){3, 0, 0}), (Vec3){0, 1, 0}) < 1e-5f);
}

TEST(morphs_move_what_is_within_their_reach) {
    AUTO(built_free)
    Built built = build(
        "{'shapes': [{'box': [2, 2, 2]}], 'morphs': [{'name': 'squash', 'scale': [1, 1, 0.5]}, "
        "{'name': 'dent', 'at': [1, 1, 1], 'radius': 1, 'move': [-0.3, 0, 0]}]}",
        0);
    for (size_t i = 0; i < built.mesh.vertices.count; i++) {
        Vec3 at = built.mesh.vertices.items[i].position;
        assert_float_equal(built.mesh.morphs[i].by_morph[0].z, -at.z / 2, 1e-6f);
        assert_float_equal(built.mesh.morphs[i].by_morph[1].x,
                           (at.x + at.y + at.z == 3 ? -0.3f : 0), 1e-6f);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_shape_is_closed_and_has_its_true_volume),
        cmocka_unit_test(copies_and_mirror_images_stand_where_they_are_told),
        cmocka_unit_test(far_levels_have_fewer_segments_and_drop_small_shapes),
        cmocka_unit_test(joints_carry_their_shapes_and_each_other),
        cmocka_unit_test(morphs_move_what_is_within_their_reach),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
