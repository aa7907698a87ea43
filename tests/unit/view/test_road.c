#include "tests/support/unit.h"

#include "game/view/geometry/road_mesh.h"
#include "tests/support/circuits.h"

typedef struct {
    Assets *assets;
    Course *course;
    RoadPlan plan;
} Road;

static Road road_open(const ExtraFile *files, const char *name) {
    Assets *assets = scene_assets(files);
    Course *course = course_new(assets_find(assets, &TRACK_KIND, name)
                                    ?: assets_find(assets, &KART_TRACK_KIND, name));
    return (Road){assets, course, road_plan(course, 0)};
}

static void road_close(Road *road) {
    road_plan_free(&road->plan);
    course_free(&road->course);
    assets_free(&road->assets);
}

static size_t count_triangles(const Road *road, RoadDetail detail) {
    AUTO(mesh_free) Mesh mesh = {0};
    road_mesh_build(&road->plan, 0, road->course->count, detail, &mesh);
    size_t count = 0;
    for (size_t i = 0; i < mesh.parts.count; i++)
        count += mesh.parts.items[i].indices.count / 3;
    return count;
}

TEST(the_road_keeps_to_its_share_of_the_triangles) {
    for (size_t i = 0; i < COUNT_OF(CIRCUITS); i++) {
        AUTO(road_close) Road road = road_open(EIGHT, CIRCUITS[i]);
        assert_in_range(count_triangles(&road, ROAD_NEAR) / road.course->count, 15, 45);
        assert_in_range(count_triangles(&road, ROAD_FAR) / road.course->count, 2, 9);
    }
}

/* Casts rays at the road as it is drawn, along the ways that cars drive. */
static void check_way_is_clear(const Course *main, int route, const Mesh *mesh) {
    const Course *course = course_route(main, route);
    AUTO_FREE Vec3 *vertices = memory_zeroed(mesh->vertices.count, sizeof(Vec3));
    for (size_t i = 0; i < mesh->vertices.count; i++)
        vertices[i] = mesh->vertices.items[i].position;
    AUTO(buffer_free) Buffer corners = {0};
    for (const MeshPart *part = mesh->parts.items; part < mesh->parts.items + mesh->parts.count;
         part++)
        buffer_append(&corners, part->indices.items, part->indices.count * sizeof(int32_t));
    int count = (int)(corners.size / sizeof(int32_t) / 3);
    AUTO_FREE PhysicsMaterial *materials = memory_zeroed(count, sizeof(PhysicsMaterial));
    AUTO(ground_free)
    Ground *ground = ground_new(&(GroundDef){vertices, (int)mesh->vertices.count,
                                             (const int32_t *)corners.data, materials, count});
    AUTO(physics_free) Physics *physics = physics_new(ground, (Vec3){0});
    enum { LANES = 12 };
    for (int i = 0; i < course->count * LANES * 2; i++) {
        Vec3 ends[2];
        for (int end = 0; end < 2; end++) {
            const Station *station = course_station(course, i / LANES / 2 + end);
            float offset_m =
                lerpf(0.8f - station->barrier_m[RIGHT], station->barrier_m[LEFT] - 0.8f,
                      (float)(i / 2 % LANES) / (LANES - 1));
            ends[end] = vec3_step(station_point(station, offset_m),
                                  station->rolled ? station->up : VEC3_UP, i % 2 ? 3.2f : 0.3f);
        }
        const Station *first = course_station(course, i / LANES / 2);
        Vec3 up = first->rolled ? first->up : VEC3_UP;
        Ray rays[] = {{ends[0], ends[1]}, {ends[0], vec3_step(ends[0], up, -0.55f)}};
        physics_cast(physics, rays, 2, GROUP_GROUND);
        if (is_in_a_nose(main, ends[0]) || is_in_a_nose(main, ends[1]))
            continue;
        if (rays[0].hit || rays[1].hit != (i % 2 == 0))
            fail_msg("%s, route %d is %s at %.1f, %.1f, %.1f", main->track->asset.name, route,
                     rays[0].hit ? "blocked" : "not where it is driven", ends[0].x, ends[0].y,
                     ends[0].z);
    }
}

static void check_every_route(const char *track) {
    AUTO(road_close) Road road = road_open(EIGHT, track);
    for (int detail = ROAD_NEAR; detail <= ROAD_FAR; detail++) {
        AUTO(mesh_free) Mesh mesh = {0};
        for (int route = 0; route < course_route_count(road.course); route++) {
            AUTO(road_plan_free) RoadPlan plan = road_plan(road.course, route);
            road_mesh_build(&plan, plan.first, plan.end, detail, &mesh);
        }
        for (int route = 0; route < course_route_count(road.course); route++)
            check_way_is_clear(road.course, route, &mesh);
    }
}

TEST(the_road_is_drawn_where_it_is_driven_with_no_pier_bank_or_sign_in_it) {
    for (size_t i = 0; i < COUNT_OF(CIRCUITS); i++)
        check_every_route(CIRCUITS[i]);
    for (size_t i = 0; i < COUNT_OF(KART_TRACKS); i++)
        check_every_route(KART_TRACKS[i]);
}

/* The first such sign from `point` on, in metres from there. */
static float sign_after_m(const Road *road, float point, int side, RoadSign sign) {
    float from_m = course_distance_of(road->course, point);
    for (int i = (int)(from_m / road->course->spacing_m); i < road->course->count; i++)
        if (road->plan.stations[i].sides[side].sign == sign)
            return (float)i * road->course->spacing_m - from_m;
    return INFINITY;
}

TEST(boards_count_down_to_a_slow_corner_on_its_outside) {
    AUTO(road_close) Road road = road_open(NULL, "bay");
    float chevron_m = sign_after_m(&road, 1, RIGHT, SIGN_CHEVRON);
    assert_in_range(chevron_m, 270, 330);
    assert_in_range(chevron_m - sign_after_m(&road, 1, RIGHT, SIGN_50_M), 50, 62);
    assert_in_range(chevron_m - sign_after_m(&road, 1, RIGHT, SIGN_100_M), 100, 112);
    assert_true(sign_after_m(&road, 1, LEFT, SIGN_CHEVRON) > 450);
}

TEST(jumps_have_warnings_unless_a_track_wants_no_signs) {
    AUTO(road_close) Road road = road_open(NULL, "mesa");
    assert_in_range(sign_after_m(&road, 9, LEFT, SIGN_TAKE_OFF) -
                        sign_after_m(&road, 9, LEFT, SIGN_JUMP_AHEAD),
                    50, 65);
    const ExtraFile BARE[] = {{"tracks", "bare", "{'extends': 'mesa', 'signs': false}"}, {0}};
    AUTO(road_close) Road bare = road_open(BARE, "bare");
    for (int sign = SIGN_50_M; sign <= SIGN_TAKE_OFF; sign++)
        assert_true(isinf(sign_after_m(&bare, 1.1f, LEFT, sign)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_road_keeps_to_its_share_of_the_triangles),
        cmocka_unit_test(the_road_is_drawn_where_it_is_driven_with_no_pier_bank_or_sign_in_it),
        cmocka_unit_test(boards_count_down_to_a_slow_corner_on_its_outside),
        cmocka_unit_test(jumps_have_warnings_unless_a_track_wants_no_signs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
