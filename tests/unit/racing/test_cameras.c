/* The cameras, checked against the road's own collision mesh. */
#include "tests/support/unit.h"

#include "game/view/cameras/rig.h"
#include "tests/support/scene.h"

#define WIDE (16.0f / 9)

static CarStatus car_at(const Course *course, int index, float offset_m, float turn_rad,
                        float speed_mps) {
    const Station *station = &course->stations[index];
    Quat turned =
        quat_mul(quat_around(station->up, turn_rad), quat_facing(station->forward, station->up));
    Pose pose = {station_point(station, offset_m), turned};
    return (CarStatus){
        .previous = pose,
        .pose = pose,
        .velocity_mps = vec3_scale(station->forward, speed_mps),
        .size_m = {2, 4.6f, 1.9f},
        .racer = {.station = index, .distance_m = (float)index * course->spacing_m},
    };
}

static bool meets_ground(const Physics *physics, Vec3 from, Vec3 to) {
    Ray ray = {from, to};
    physics_cast(physics, &ray, 1, GROUP_GROUND);
    return ray.hit;
}

static void check_clear(const Physics *physics, const Shot *shot, Vec3 eye) {
    const Course *course = shot->course;
    const Station *near = &course->stations[course_follow(course, shot->car->racer.station, eye)];
    bool touches = false;
    for (int side = -1; side <= 1; side += 2)
        touches |= meets_ground(physics, eye, vec3_step(eye, near->left, 0.5f * (float)side)) ||
                   meets_ground(physics, eye, vec3_step(eye, near->up, 0.5f * (float)side));
    float height_m = vec3_dot(vec3_sub(eye, near->center), near->up);
    if (touches || height_m > near->headroom_m - DECK_THICKNESS_M - 0.5f ||
        !meets_ground(physics, eye, vec3_step(eye, near->up, -12)))
        fail_msg("%s, station %d: the %s camera is not clear", course->track->asset.name,
                 shot->car->racer.station, rig_mode_title(shot->mode));
}

/* A car anywhere across the road and facing any way, against the walls too. */
static void sweep(const Course *course) {
    AUTO(physics_free) Physics *physics = physics_new(course->ground, (Vec3){0});
    Random random = {7};
    for (int index = 0; index < course->count; index++) {
        const Station *station = &course->stations[index];
        float offset_m = clampf(60 * random_unit(&random) - 30, 1.2f - station->barrier_m[RIGHT],
                                station->barrier_m[LEFT] - 1.2f);
        CarStatus car = car_at(course, index, offset_m, 2 * PI * random_unit(&random), 0);
        const Shot shots[] = {{RIG_CHASE, &car, course, 1, 0.02f, WIDE},
                              {RIG_CHASE, &car, course, 1, 0.02f, WIDE, .looking_back = true},
                              {RIG_TRACKSIDE, &car, course, 1, 0.02f, WIDE}};
        for (size_t i = 0; i < COUNT_OF(shots); i++) {
            CameraRig rig = {0};
            check_clear(physics, &shots[i], rig_shoot(&rig, &shots[i])->pose.position);
        }
    }
}

TEST(no_camera_enters_a_wall_the_road_or_a_bridge_on_any_circuit) {
    AUTO(assets_free) Assets *assets = scene_assets(NULL);
    AssetList tracks = assets_of_kind(assets, &TRACK_KIND);
    bool met_a_bridge = false;
    for (int i = 0; i < tracks.count; i++) {
        if (((const Track *)tracks.items[i])->town.target)
            continue;
        AUTO(course_free) Course *course = course_new((const Track *)tracks.items[i]);
        sweep(course);
        for (int index = 0; index < course->count; index++)
            met_a_bridge |= isfinite(course->stations[index].headroom_m);
    }
    assert_true(met_a_bridge);
}

static int set_up(void **state) {
    scene_open(*state = memory_zeroed(1, sizeof(Scene)), &(SceneDef){0});
    return 0;
}

static int tear_down(void **state) {
    scene_close(*state);
    memory_release(state);
    return 0;
}

static Camera settled(Shot shot) {
    CameraRig rig = {0};
    shot.blend = 1;
    shot.seconds = 0.02f;
    shot.aspect = shot.aspect ?: WIDE;
    return *rig_shoot(&rig, &shot);
}

static float across_deg(const Camera *camera, float aspect) {
    return 2 * atanf(tanf(camera->vertical_fov_rad / 2) * aspect) / DEGREES;
}

static float yaw_from(const Camera *camera, Vec3 direction) {
    Vec3 ahead =
        vec3_unit(vec3_on_plane(quat_rotate(camera->pose.rotation, VEC3_FORWARD), VEC3_UP));
    return atan2f(vec3_cross(direction, ahead).z, vec3_dot(direction, ahead));
}

static void the_chase_camera_widens_and_pulls_back_with_speed_and_shows_a_slide(void **state) {
    const Course *course = ((Scene *)*state)->course;
    CarStatus still = car_at(course, 0, 0, 0, 0), fast = car_at(course, 0, 0, 0, 60);
    CarStatus sliding = car_at(course, 0, 0, 0.6f, 30);
    Camera at_rest = settled((Shot){RIG_CHASE, &still, course});
    Camera at_speed = settled((Shot){RIG_CHASE, &fast, course});
    Camera swung = settled((Shot){RIG_CHASE, &sliding, course});
    assert_float_equal(across_deg(&at_rest, WIDE), 80, 0.5f);
    assert_true(across_deg(&at_speed, WIDE) > 88);
    assert_true(vec3_distance(at_speed.pose.position, fast.pose.position) >
                vec3_distance(at_rest.pose.position, still.pose.position));
    assert_float_equal(yaw_from(&swung, course->stations[0].forward), 0.3f, 0.02f);
}

static void every_camera_shows_the_car_or_its_road_in_any_shape_of_window(void **state) {
    const Course *course = ((Scene *)*state)->course;
    CarStatus car = car_at(course, 0, 0, 0, 30);
    Vec3 ahead = vec3_step(car.pose.position, course->stations[0].forward, 20);
    const float aspects[] = {0.6f, WIDE, 32.0f / 9};
    for (RigMode mode = 0; mode < RIG_MODE_COUNT; mode++)
        for (size_t i = 0; i < COUNT_OF(aspects); i++) {
            Camera camera = settled((Shot){mode, &car, course, .aspect = aspects[i]});
            assert_true(camera_sees(&camera, mode == RIG_BONNET ? ahead : car.pose.position, 0));
            assert_true(across_deg(&camera, aspects[i]) < 115);
        }
    Camera back = settled((Shot){RIG_BONNET, &car, course, .looking_back = true});
    assert_false(camera_sees(&back, ahead, 0));
}

static void a_crash_shakes_the_camera_unless_the_player_wants_none(void **state) {
    const Course *course = ((Scene *)*state)->course;
    CarStatus calm = car_at(course, 0, 0, 0, 0), hit = calm;
    hit.jolt_mps = 10;
    Camera usual = settled((Shot){RIG_CHASE, &calm, course});
    Camera shaken = settled((Shot){RIG_CHASE, &hit, course});
    Camera steady = settled((Shot){RIG_CHASE, &hit, course, .steady = true});
    assert_memory_not_equal(&shaken.pose, &usual.pose, sizeof(Pose));
    assert_memory_equal(&steady.pose, &usual.pose, sizeof(Pose));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_camera_enters_a_wall_the_road_or_a_bridge_on_any_circuit),
        cmocka_unit_test(the_chase_camera_widens_and_pulls_back_with_speed_and_shows_a_slide),
        cmocka_unit_test(every_camera_shows_the_car_or_its_road_in_any_shape_of_window),
        cmocka_unit_test(a_crash_shakes_the_camera_unless_the_player_wants_none),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
