#include "tests/support/unit.h"

#include "common/text.h"
#include "game/engine/defs/coachwork.h"
#include "game/engine/defs/icon.h"
#include "game/sim/components/bodywork.h"
#include "game/sim/components/vehicle.h"
#include "game/view/geometry/model_mesh.h"
#include "game/view/geometry/pliable_mesh.h"
#include "game/view/scene/figure.h"
#include "tests/support/scene.h"

/* A car with no model, and with wheels that no model of ours was drawn for. */
static const ExtraFile FILES[] = {
    {"cardata", "homemade",
     "{'name': 'Homemade', 'mass': 1500, 'hp': 300, 'gears': [3, 2, 1], 'icon': [40, 7], 'wheels': "
     "[{'radius': 0.43, 'xyz': [0.9, -1.2, 0.15], 'front': true}, {'radius': 0.43, 'xyz': [-0.9, "
     "-1.2, 0.15], 'front': true}, {'radius': 0.43, 'xyz': [0.9, 1.7, 0.15]}, {'radius': 0.43, "
     "'xyz': [-0.9, 1.7, 0.15]}]}"},
    {0},
};

static Assets *assets;
static AssetList cars;

static const Car *car_at(int index) {
    return (const Car *)cars.items[index];
}

typedef GROWING(Vec3) Corners; /* three for each triangle */

static void corners_free(Corners *corners) {
    free(corners->items);
}

/* What is drawn of these joints, in the car's frame. */
static void add_corners(const Drawable *part, int level, uint32_t joints, Corners *corners) {
    const Model *model = part->model;
    Mesh built = {0};
    model_mesh_build(model, level, &built);
    AUTO(pliable_mesh_free) PliableMesh pliable = pliable_mesh_take(&built);
    const Mesh mesh = pliable.rest;
    AUTO_FREE Vertex *moved = memory_zeroed(mesh.vertices.count, sizeof *moved);
    pliable_mesh_bend(&pliable, part->morphs, moved);
    Pose poses[MAX_JOINTS];
    model_pose_joints(model, part->joints_rad, poses);
    for (const MeshPart *run = mesh.parts.items; run != mesh.parts.items + mesh.parts.count;
         run++) {
        if (!(joints & JOINT_BIT(run->joint)) || !model_shows(model, part->showing, run->joint))
            continue;
        for (size_t i = 0; i < run->indices.count; i++) {
            Vec3 at = moved[run->indices.items[i]].position;
            at = run->joint == NO_JOINT ? at : pose_to_world(poses[run->joint], at);
            *GROWING_PUSH(*corners) =
                pose_to_world(part->pose, vec3_add(part->offset, vec3_mul(at, part->scale)));
        }
    }
}

static const Drawable *body_of(const Figure *figure) {
    const Drawable *part = figure->parts.items;
    while (!coachwork_of(part->model))
        assert_true(++part < figure->parts.items + figure->parts.count);
    return part;
}

/* The body after this damage, or only what is on the named joint. */
static Corners damaged_body(const Car *car, Damage damage, const char *joint) {
    AUTO(figure_free) Figure figure = {0};
    figure_of_damaged_car(assets, car, &damage, &figure);
    const Drawable *body = body_of(&figure);
    Corners corners = {0};
    add_corners(body, 0, joint ? JOINT_BIT(model_find_joint(body->model, joint)) : ~0U, &corners);
    return corners;
}

static Vec3 middle_of(const Corners *corners) {
    Vec3 sum = {0};
    for (size_t i = 0; i < corners->count; i++)
        sum = vec3_add(sum, corners->items[i]);
    return vec3_scale(sum, 1 / (float)corners->count);
}

/* To the nearest triangle that faces the ray. */
static float distance_seen(const Corners *corners, Vec3 from, Vec3 direction) {
    float nearest = INFINITY;
    for (const Vec3 *at = corners->items; at != corners->items + corners->count; at += 3) {
        Vec3 facing = vec3_unit(triangle_facing(at[0], at[1], at[2]));
        if (vec3_dot(facing, direction) > -1e-9f)
            continue;
        float distance = vec3_dot(vec3_sub(at[0], from), facing) / vec3_dot(direction, facing);
        Vec3 point = vec3_step(from, direction, distance);
        bool within = distance > 0;
        for (int i = 0; within && i < 3; i++)
            within = vec3_dot(triangle_facing(at[i], at[(i + 1) % 3], point), facing) >= -1e-9f;
        nearest = within ? minf(nearest, distance) : nearest;
    }
    return nearest;
}

TEST(every_wheel_is_drawn_at_its_size_in_an_arch_that_fits_it) {
    for (int c = 0; c < cars.count; c++) {
        AUTO(figure_free) Figure figure = {0};
        figure_of_car(assets, car_at(c), &figure);
        AUTO(corners_free) Corners body = {0};
        add_corners(body_of(&figure), 0, ~0U, &body);
        int wheels = 0;
        for (size_t p = 0; p < figure.parts.count; p++) {
            const Drawable *part = &figure.parts.items[p];
            if (!text_ends_with(part->model->asset.name, "_wheel"))
                continue;
            wheels++;
            AUTO(corners_free) Corners tyre = {0};
            add_corners(part, 0, ~0U, &tyre);
            float radius_m = car_at(c)->wheels.items[0].radius_m;
            Vec3 hub = part->pose.position;
            float top_z = hub.z;
            for (size_t i = 0; i < tyre.count; i++)
                top_z = maxf(top_z, tyre.items[i].z);
            assert_float_equal(top_z - hub.z, radius_m, 0.012f);
            assert_float_equal(hub.z - radius_m, figure.ground_offset.z, 0.02f);
            for (int degrees = -80; degrees <= 80; degrees += 20) {
                Vec3 out = {0, sinf((float)degrees * DEGREES), cosf((float)degrees * DEGREES)};
                float gap_m = distance_seen(&body, hub, out) - radius_m;
                if (gap_m < 0.005f || (degrees == 0 && gap_m > 0.12f))
                    fail_msg("%s: %g m of room at %d degrees round the wheel at y = %g",
                             car_at(c)->title, gap_m, degrees, hub.y);
            }
        }
        assert_int_equal(wheels, 4);
    }
}

static const struct {
    const char *joint;
    Vec3 outward;
} FLAPS[FLAP_COUNT] = {
    [FLAP_LEFT_DOOR] = {"left_door", {1, 0, 0}},
    [FLAP_RIGHT_DOOR] = {"right_door", {-1, 0, 0}},
    [FLAP_BONNET] = {"bonnet", {0, 0, 1}},
    [FLAP_BOOT] = {"boot", {0, 0.6f, 0.8f}},
};

TEST(doors_and_lids_swing_outwards_and_leave_no_hollow_shell) {
    for (int c = 0; c < cars.count; c++) {
        Damage stripped = {.health = 1};
        for (int flap = 0; flap < FLAP_COUNT; flap++)
            stripped.flaps[flap].state = FLAP_TORN_OFF;
        Damage loose = {.health = 1};
        for (int flap = 0; flap < FLAP_COUNT; flap++)
            loose.flaps[flap] = (Flap){FLAP_LOOSE, 0.9f};
        AUTO(corners_free) Corners wreck = damaged_body(car_at(c), stripped, NULL);
        for (int flap = 0; flap < FLAP_COUNT; flap++) {
            const char *joint = FLAPS[flap].joint;
            AUTO(corners_free) Corners shut = damaged_body(car_at(c), (Damage){.health = 1}, joint);
            AUTO(corners_free) Corners open = damaged_body(car_at(c), loose, joint);
            Vec3 middle = middle_of(&shut), outward = FLAPS[flap].outward;
            if (!(vec3_dot(vec3_sub(middle_of(&open), middle), outward) > 0.08f))
                fail_msg("%s: the %s does not open outwards", car_at(c)->title, joint);
            /* A little from above, so as not to look straight out through the other door. */
            Vec3 look = vec3_unit(vec3_step(vec3_scale(outward, -1), VEC3_UP, -0.8f));
            float behind_m = distance_seen(&wreck, middle, look);
            if (behind_m > 1.6f)
                fail_msg("%s: nothing is behind the %s", car_at(c)->title, joint);
        }
    }
}

TEST(a_dent_pushes_in_the_part_that_was_hit_and_leaves_the_far_side) {
    static const Vec3 TOWARDS[PANEL_COUNT] = {
        [PANEL_FRONT] = {0, -1, 0},        [PANEL_REAR] = {0, 1, 0},
        [PANEL_LEFT] = {1, 0, 0},          [PANEL_RIGHT] = {-1, 0, 0},
        [PANEL_ROOF] = {0, 0, 1},          [PANEL_FRONT_LEFT] = {1, -1, 0},
        [PANEL_FRONT_RIGHT] = {-1, -1, 0}, [PANEL_REAR_LEFT] = {1, 1, 0},
        [PANEL_REAR_RIGHT] = {-1, 1, 0},
    };
    for (int c = 0; c < cars.count; c++) {
        AUTO(corners_free) Corners whole = damaged_body(car_at(c), (Damage){.health = 1}, NULL);
        for (int panel = 0; panel < PANEL_COUNT; panel++) {
            Damage damage = {.health = 1};
            damage.dents[panel] = 1;
            AUTO(corners_free) Corners dented = damaged_body(car_at(c), damage, NULL);
            size_t deepest = 0;
            float depth_m = 0;
            for (size_t i = 0; i < whole.count; i++) {
                float in_m = vec3_dot(vec3_sub(whole.items[i], dented.items[i]), TOWARDS[panel]);
                deepest = in_m > depth_m ? i : deepest;
                depth_m = maxf(depth_m, in_m);
                if (vec3_dot(whole.items[i], TOWARDS[panel]) < -0.3f && panel != PANEL_ROOF)
                    assert_true(vec3_distance(whole.items[i], dented.items[i]) < 0.002f);
            }
            Vec3 place = vec3_mul(whole.items[deepest], TOWARDS[panel]);
            if (depth_m < 0.1f || minf(place.x, minf(place.y, place.z)) < 0)
                fail_msg("%s: dent %d is %g m deep, or misplaced", car_at(c)->title, panel,
                         depth_m);
        }
    }
}

TEST(each_level_of_detail_keeps_to_its_triangles) {
    static const struct {
        float distance_m;
        size_t most;
    } BUDGETS[] = {{6, 4000}, {20, 1900}, {32, 550}, {80, 350}};
    for (int c = 0; c < cars.count; c++) {
        AUTO(figure_free) Figure figure = {0};
        figure_of_car(assets, car_at(c), &figure);
        for (size_t b = 0; b < COUNT_OF(BUDGETS); b++) {
            AUTO(corners_free) Corners corners = {0};
            for (size_t p = 0; p < figure.parts.count; p++) {
                const Drawable *part = &figure.parts.items[p];
                if (BUDGETS[b].distance_m < part->model->visible_m)
                    add_corners(part, model_level_at(part->model, BUDGETS[b].distance_m), ~0U,
                                &corners);
            }
            if (corners.count / 3 > BUDGETS[b].most)
                fail_msg("%s has %zu triangles at %g m", car_at(c)->title, corners.count / 3,
                         BUDGETS[b].distance_m);
        }
    }
}

TEST(each_car_of_ours_has_its_own_icon_and_an_empty_cell_gives_the_first) {
    for (int c = 0; c < cars.count; c++) {
        const Icon *icon = icon_at(assets, car_at(c)->icon);
        Vec2 cell = text_equal(car_at(c)->asset.name, "homemade") ? (Vec2){0} : car_at(c)->icon;
        assert_true(icon->cell.x == cell.x && icon->cell.y == cell.y);
        for (int other = 0; other < c; other++)
            assert_memory_not_equal(&car_at(c)->icon, &car_at(other)->icon, sizeof(Vec2));
    }
}

/* The drawables of the player's model: the car, then what has come off it. */
static int take_bodies(const Scene *scene, Drawable *bodies) {
    AUTO(snapshot_free) Snapshot snapshot = {0};
    snapshot_take(&snapshot, scene->race, false);
    int count = 0;
    for (size_t i = 0; i < snapshot.drawables.count; i++)
        if (snapshot.drawables.items[i].model == scene->setup.cars[0]->model.target)
            bodies[count++] = snapshot.drawables.items[i];
    return count;
}

TEST(a_torn_door_flies_off_in_the_cars_paint_and_comes_to_lie_on_the_ground) {
    AUTO(scene_close) Scene scene = {0};
    scene_open(&scene, &(SceneDef){0});
    scene_drive(&scene, (Input){.throttle = INPUT_FULL_PEDAL}, 5);
    Vehicle *vehicle = world_state(scene.race->sim.world, scene.race->cars[0], VEHICLE);
    vehicle->damage.flaps[FLAP_LEFT_DOOR] = (Flap){FLAP_TORN_OFF, 1};
    race_step(scene.race, &(Input){0});
    Drawable bodies[1 + FLAP_COUNT] = {0};
    assert_int_equal(take_bodies(&scene, bodies), 2);
    const Model *model = scene.setup.cars[0]->model.target;
    int door = model_find_joint(model, "left_door");
    assert_false(model_shows(model, bodies[0].showing, door));
    assert_true(model_shows(model, bodies[1].showing, door));
    assert_false(model_shows(model, bodies[1].showing, NO_JOINT));
    assert_memory_equal(&bodies[0].main, &bodies[1].main, sizeof(Color));
    Vec3 start = bodies[1].pose.position;
    assert_true(pose_to_local(bodies[0].pose, start).x > 1);

    scene_drive(&scene, (Input){.buttons = BUTTON_HANDBRAKE}, 8);
    assert_int_equal(take_bodies(&scene, bodies), 2);
    Pose rest = bodies[1].pose;
    Ray ray = {rest.position, vec3_step(rest.position, VEC3_UP, -0.15f)};
    physics_cast(scene.race->sim.physics, &ray, 1, GROUP_GROUND);
    assert_true(ray.hit && vec3_distance(rest.position, start) > 3);
    assert_true(vec3_distance(rest.position, bodies[1].previous.position) < 1e-3f);
    assert_true(fabsf(quat_rotate(rest.rotation, VEC3_LEFT).z) > 0.95f);
    scene_drive(&scene, (Input){.buttons = BUTTON_HANDBRAKE}, 13);
    assert_int_equal(take_bodies(&scene, bodies), 1);
}

TEST(reversing_lights_show_only_in_reverse) {
    AUTO(scene_close) Scene scene = {0};
    scene_open(&scene, &(SceneDef){0});
    const Model *model = scene.setup.cars[0]->model.target;
    Drawable bodies[1 + FLAP_COUNT] = {0};
    for (int reversing = 0; reversing < 2; reversing++) {
        scene_drive(&scene, (Input){.brake = reversing ? INPUT_FULL_PEDAL : 0}, 3.5f);
        take_bodies(&scene, bodies);
        assert_int_equal(
            model_shows(model, bodies[0].showing, model_find_joint(model, "reversing")), reversing);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_wheel_is_drawn_at_its_size_in_an_arch_that_fits_it),
        cmocka_unit_test(doors_and_lids_swing_outwards_and_leave_no_hollow_shell),
        cmocka_unit_test(a_dent_pushes_in_the_part_that_was_hit_and_leaves_the_far_side),
        cmocka_unit_test(each_level_of_detail_keeps_to_its_triangles),
        cmocka_unit_test(each_car_of_ours_has_its_own_icon_and_an_empty_cell_gives_the_first),
        cmocka_unit_test(a_torn_door_flies_off_in_the_cars_paint_and_comes_to_lie_on_the_ground),
        cmocka_unit_test(reversing_lights_show_only_in_reverse),
    };
    assets = scene_assets(FILES);
    cars = assets_of_kind(assets, &CAR_KIND);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    assets_free(&assets);
    return failures;
}
