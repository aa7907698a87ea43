#include "tests/support/unit.h"

#include "common/memory.h"
#include "game/engine/physics/physics.h"

#define STEP_S (1.0f / 120)

static const char ICE[] = "ice", MUD[] = "mud", WOOD[] = "wood";

/* A square floor: ice south-east of its diagonal, and mud north-west. */
static Ground *make_floor(void) {
    static const Vec3 VERTICES[] = {{-5, -5, 0}, {5, -5, 0}, {5, 5, 0}, {-5, 5, 0}};
    static const int32_t CORNERS[] = {0, 1, 2, 0, 2, 3};
    static const PhysicsMaterial MATERIALS[] = {ICE, MUD};
    return ground_new(&(GroundDef){VERTICES, 4, CORNERS, MATERIALS, 2});
}

static BodyDef crate_at(Vec3 position, int id) {
    return (BodyDef){SHAPE_BOX,
                     VEC3_ONE,
                     .pose = {position, QUAT_IDENTITY},
                     .mass_kg = 10,
                     .group = GROUP_PROPS,
                     .collides_with = GROUP_ALL,
                     .material = WOOD,
                     .owner = {id, 1}};
}

static void run(Physics *physics, int steps) {
    while (steps--)
        physics_step(physics, STEP_S);
}

TEST(rays_read_each_triangles_material_and_keep_to_their_groups) {
    AUTO(ground_free) Ground *ground = make_floor();
    AUTO(physics_free) Physics *physics = physics_new(ground, (Vec3){0});
    BodyDef crate = crate_at((Vec3){3, 0, 0.5f}, 1);
    physics_add(physics, &crate);
    Ray rays[] = {{{3, 0, 2}, {3, 0, -2}},
                  {{-3, 0, 1}, {-3, 0, -3}},
                  {{1, 1, 1}, {1, 1, -1}},
                  {{9, 0, 1}, {9, 0, -1}}};
    physics_cast(physics, rays, 4, GROUP_GROUND);
    assert_ptr_equal(rays[0].material, ICE);
    assert_ptr_equal(rays[1].material, MUD);
    assert_float_equal(rays[1].fraction, 0.25f, 1e-5f);
    assert_float_equal(rays[1].normal.z, 1, 1e-6f);
    assert_true(rays[2].hit); /* exactly on the seam */
    assert_false(rays[3].hit);
    physics_cast(physics, rays, 1, GROUP_GROUND | GROUP_PROPS);
    assert_ptr_equal(rays[0].material, WOOD);
    assert_float_equal(rays[0].fraction, 0.25f, 0.01f);
}

TEST(a_contact_carries_the_pair_point_normal_impulse_and_materials) {
    AUTO(ground_free) Ground *ground = make_floor();
    AUTO(physics_free) Physics *physics = physics_new(ground, (Vec3){0});
    BodyDef crate = crate_at((Vec3){-3, 2, 1}, 7);
    crate.shape = SHAPE_SPHERE;
    physics_set_motion(physics, physics_add(physics, &crate),
                       &(BodyMotion){crate.pose, {1, 0, -4}});
    float impulse_ns = 0;
    for (int step = 0; step < 30; step++) {
        run(physics, 1);
        int count;
        const Contact *contact = physics_contacts(physics, &count);
        if (count == 0)
            continue;
        int body = contact->owners[0].generation ? 0 : 1;
        assert_int_equal(count, 1);
        assert_int_equal(contact->owners[body].index, 7);
        assert_int_equal(contact->owners[!body].generation, 0);
        assert_ptr_equal(contact->materials[body], WOOD);
        assert_ptr_equal(contact->materials[!body], MUD);
        assert_true(vec3_distance(contact->point, (Vec3){-2.8f, 2, 0}) < 0.15f);
        assert_float_equal(contact->normal.z, (body ? -1 : 1), 1e-5f);
        assert_float_equal(contact->slide_mps, 1, 0.01f);
        impulse_ns += contact->impulse_ns;
    }
    assert_float_equal(impulse_ns, 40, 4); /* 10 kg stopped from 4 m/s */
}

TEST(a_body_too_fast_for_one_step_is_stopped_and_still_learns_the_material) {
    AUTO(ground_free) Ground *ground = make_floor();
    AUTO(physics_free) Physics *physics = physics_new(ground, (Vec3){0});
    BodyDef pebble = crate_at((Vec3){3, -2, 1.1f}, 1);
    pebble.size_m = (Vec3){0.1f, 0.1f, 0.1f};
    PhysicsBody *body = physics_add(physics, &pebble);
    physics_set_motion(physics, body, &(BodyMotion){pebble.pose, {0, 0, -90}});
    int contacts = 0;
    for (int step = 0, count; step < 10; step++) {
        run(physics, 1);
        for (const Contact *contact = physics_contacts(physics, &count); count--;
             contact++, contacts++)
            assert_ptr_equal(contact->materials[contact->owners[0].generation ? 1 : 0], ICE);
    }
    assert_true(contacts > 0 && body_motion(body).pose.position.z > 0);
}

TEST(a_sliding_body_does_not_trip_on_the_seam_between_triangles) {
    AUTO(ground_free) Ground *ground = make_floor();
    AUTO(physics_free) Physics *physics = physics_new(ground, (Vec3){0, 0, -9.81f});
    BodyDef crate = crate_at((Vec3){-3.5f, 0, 0.49f}, 1);
    PhysicsBody *body = physics_add(physics, &crate);
    physics_set_motion(physics, body, &(BodyMotion){crate.pose, {7, 0, 0}});
    run(physics, 120);
    assert_float_equal(body_motion(body).velocity_mps.x, 7, 0.01f);
    assert_float_equal(body_motion(body).pose.position.z, 0.5f, 0.02f);
}

/* Throws a crate at another body, and returns the speed that it keeps. */
static float speed_after_meeting(BodyDef other, bool *sensed) {
    AUTO(physics_free) Physics *physics = physics_new(NULL, (Vec3){0});
    BodyDef crate = crate_at((Vec3){-2, 0, 0}, 1);
    PhysicsBody *body = physics_add(physics, &crate);
    physics_add(physics, &other);
    physics_set_motion(physics, body, &(BodyMotion){crate.pose, {4, 0, 0}});
    *sensed = false;
    for (int step = 0, count; step < 120; step++) {
        run(physics, 1);
        const Contact *contact = physics_contacts(physics, &count);
        *sensed |= count > 0 && contact->sensor;
    }
    return body_motion(body).velocity_mps.x;
}

TEST(filters_let_bodies_pass_and_triggers_sense_without_pushing) {
    bool sensed;
    BodyDef other = crate_at((Vec3){0}, 2);
    assert_true(speed_after_meeting(other, &sensed) < 2.1f && !sensed);
    other.collides_with = GROUP_ALL & ~GROUP_PROPS;
    assert_true(speed_after_meeting(other, &sensed) == 4 && !sensed);
    other = (BodyDef){SHAPE_BOX,
                      VEC3_ONE,
                      .pose = POSE_IDENTITY,
                      .group = GROUP_TRIGGERS,
                      .collides_with = GROUP_PROPS,
                      .sensor = true};
    assert_true(speed_after_meeting(other, &sensed) == 4 && sensed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_read_each_triangles_material_and_keep_to_their_groups),
        cmocka_unit_test(a_contact_carries_the_pair_point_normal_impulse_and_materials),
        cmocka_unit_test(a_body_too_fast_for_one_step_is_stopped_and_still_learns_the_material),
        cmocka_unit_test(a_sliding_body_does_not_trip_on_the_seam_between_triangles),
        cmocka_unit_test(filters_let_bodies_pass_and_triggers_sense_without_pushing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
