/* The camera on foot, in the real town. */
#include "game/view/cameras/street.h"
#include "game/view/cameras/walls.h"
#include "tests/unit/people/street.h"

#define FRAME_S (1.0f / 30)

static const Camera *frame(City *city, StreetCamera *camera, CityInput input, Vec2 turn_rad) {
    street_play(city, input, FRAME_S);
    CitySnapshot snapshot = {0};
    snapshot.status.pose = snapshot.status.previous = person_pose(city, hero_of(city));
    snapshot.status.velocity_mps = person_velocity_mps(city, hero_of(city));
    return street_camera_shoot(
        camera, &(StreetShot){&snapshot, RIG_CHASE, 1, FRAME_S, 16.0f / 9, turn_rad});
}

TEST(no_wall_cuts_the_picture_or_hides_the_player_at_any_door) {
    AUTO(city_free) City *city = street_city((CityDef){0}, "home");
    AUTO(street_camera_close) StreetCamera camera;
    street_camera_open(&camera, street_town);
    for (int i = 0; i < street_town->place_count; i++) {
        Pose door = street_town->places[i].door;
        person_place(city, hero_of(city), door);
        Vec3 inward = quat_rotate(door.rotation, vec3_scale(VEC3_FORWARD, 60));
        for (int shot = 0; shot < 120; shot++) {
            CityInput input = {.walk_x = (int8_t)inward.x, .walk_y = (int8_t)inward.y};
            Pose eye = frame(city, &camera, input, (Vec2){0.11f, shot < 60 ? 0.02f : -0.03f})->pose;
            Vec3 head = raised(place_of(city, hero_of(city)), 1.5f);
            assert_true(city_line_is_clear(city, head, eye.position));
            for (int corner = 0; corner < 4; corner++) {
                Vec3 near = {corner & 1 ? 0.44f : -0.44f, -0.5f, corner & 2 ? 0.25f : -0.25f};
                assert_true(city_line_is_clear(city, eye.position, pose_to_world(eye, near)));
            }
        }
    }
}

TEST(a_doorway_behind_the_player_hides_neither_shoulder) {
    AUTO(city_free) City *city = street_city((CityDef){0}, "home");
    AUTO(street_camera_close) StreetCamera camera;
    street_camera_open(&camera, street_town);
    Pose outside = street_place("police_station")->door;
    outside.position = pose_to_world(outside, (Vec3){0, 1, 0});
    person_place(city, hero_of(city), outside);
    for (int shot = 0; shot < 320; shot++) {
        Vec3 eye = frame(city, &camera, (CityInput){0}, (Vec2){0.02f})->pose.position;
        Vec3 head = raised(place_of(city, hero_of(city)), 1.5f);
        Vec3 left = level_left(level_unit(vec3_sub(eye, head)));
        for (int side = -1; side <= 1; side += 2)
            assert_true(city_line_is_clear(city, vec3_step(head, left, 0.25f * (float)side), eye));
    }
}

TEST(a_building_hides_what_is_behind_it_and_not_what_is_before_it) {
    AUTO(city_free) City *city = street_city((CityDef){0}, "home");
    AUTO(street_camera_close) StreetCamera camera;
    street_camera_open(&camera, street_town);
    Pose door = street_place("home")->door;
    Vec3 inward = quat_rotate(door.rotation, VEC3_FORWARD), head = raised(door.position, 1.5f);
    Vec3 eye = vec3_step(head, inward, -4);
    assert_true(eye_can_see(camera.walls, eye, head));
    assert_false(eye_can_see(camera.walls, eye, vec3_step(head, inward, 40)));
}

TEST(it_starts_well_back_from_someone_with_their_back_to_a_wall_and_eases_behind_a_run) {
    AUTO(city_free) City *city = street_city((CityDef){0}, "home");
    AUTO(street_camera_close) StreetCamera camera;
    street_camera_open(&camera, street_town);
    Pose pose = street_place("home")->door;
    pose.rotation = quat_mul(pose.rotation, quat_around(VEC3_UP, PI));
    person_place(city, hero_of(city), pose);
    assert_true(level_distance_m(frame(city, &camera, (CityInput){0}, (Vec2){0})->pose.position,
                                 pose.position) > 3.5f);
    pose = street_lane_pose("home", 0);
    person_place(city, hero_of(city), pose);
    Vec3 way = quat_rotate(pose.rotation, VEC3_FORWARD);
    frame(city, &camera, (CityInput){0}, (Vec2){0});
    camera.facing = level_left(way);
    for (int shot = 0; shot < 120; shot++)
        frame(city, &camera,
              (CityInput){{0}, (int8_t)(127 * way.x), (int8_t)(127 * way.y), KEY_RUN}, (Vec2){0});
    assert_true(vec3_dot(camera.facing, way) > 0.95f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_wall_cuts_the_picture_or_hides_the_player_at_any_door),
        cmocka_unit_test(a_doorway_behind_the_player_hides_neither_shoulder),
        cmocka_unit_test(a_building_hides_what_is_behind_it_and_not_what_is_before_it),
        cmocka_unit_test(
            it_starts_well_back_from_someone_with_their_back_to_a_wall_and_eases_behind_a_run),
    };
    return cmocka_run_group_tests(tests, street_open, street_close);
}
