#include "tests/unit/town/built_town.h"

#include "game/sim/components/body.h"
#include "game/sim/town/claims.h"

static bool is_clear(Vec3 from, Vec3 to) {
    return !cast(raised(from, 0.6f), raised(to, 0.6f)).hit &&
           !cast(raised(to, 0.6f), raised(from, 0.6f)).hit;
}

static Plot footprint(const PropSpot *prop) {
    Vec3 size_m = ((const BodyTuning *)prop->type->tuning[BODY])->size_m;
    return (Plot){frame_facing(prop->pose.position, quat_rotate(prop->pose.rotation, VEC3_FORWARD)),
                  size_m.y / 2, size_m.x / 2};
}

static void check_no_prop_within(Vec3 at, float radius_m) {
    IndexRun props = town->chunks[town_chunk_at(town, at)].props;
    for (const PropSpot *prop = &town->props[props.first]; props.count--; prop++)
        if (fabsf(prop->pose.position.z - at.z) < 3)
            assert_at(plot_distance_m(footprint(prop), at) >= radius_m, at);
}

static void check_passage(Vec3 from, Vec3 to, float half_width_m, float step_m) {
    assert_at(is_clear(from, to), from);
    int pieces = (int)(vec3_distance(from, to) / 0.5f) + 1;
    for (int i = 0; i <= pieces; i++) {
        Vec3 at = vec3_lerp(from, to, (float)i / (float)pieces);
        assert_at(fabsf(ground_above_m(at)) < step_m, at);
        check_no_prop_within(at, half_width_m);
    }
}

TEST(every_lane_lies_on_the_road_with_room_for_a_lorry) {
    for (const Lane *lane = town->lanes; lane < town->lanes + town->lane_count; lane++) {
        for (int i = 1; i < lane->point_count; i++) {
            Frame frame =
                frame_facing(lane->points[i], vec3_sub(lane->points[i], lane->points[i - 1]));
            assert_at(is_clear(lane->points[i - 1], frame.at), frame.at);
            assert_at(!cast(raised(frame.at, 0.2f), raised(frame.at, 4.5f)).hit, frame.at);
            for (int side = -1; side <= 1; side++)
                assert_at(fabsf(ground_above_m(frame_beside(frame, (float)side * 1.2f))) < 0.03f,
                          frame.at);
            check_no_prop_within(frame.at, 1.6f);
        }
    }
}

TEST(no_road_has_a_gap_or_a_lump_from_kerb_to_kerb) {
    Random random = {1};
    for (const TownRoad *road = town->roads; road < town->roads + town->road_count; road++) {
        const RoadClass *kind = road->road_class;
        for (int i = 0; i < (int)road->length_m; i++) {
            float along_m =
                random_between(&random, road->mouth_m[0], road->length_m - road->mouth_m[1]);
            float aside_m =
                random_between(&random, kind->median_m / 2, road_half_width_m(kind) - 0.3f);
            Vec3 at = frame_beside(road_frame(road, along_m), i % 2 ? aside_m : -aside_m);
            assert_at(fabsf(ground_above_m(at)) < 0.03f, at);
        }
    }
}

TEST(paint_lies_on_the_surface) {
    for (int i = 0; i < town->marking_count; i++) {
        Vec3 at = vec3_lerp(town->markings[i].corners[0], town->markings[i].corners[2], 0.5f);
        assert_at(fabsf(ground_above_m(at)) < 0.02f, at);
    }
}

TEST(every_footway_can_be_walked) {
    for (const Footway *way = town->footways; way < town->footways + town->footway_count; way++)
        check_passage(town->foot_nodes[way->nodes[0]].at, town->foot_nodes[way->nodes[1]].at,
                      way->width_m / 2, way->crossing ? 0.25f : 0.14f);
}

TEST(every_place_can_be_driven_into_and_walked_up_to) {
    for (const Place *place = town->places; place < town->places + town->place_count; place++) {
        check_passage(lane_pose(&town->lanes[place->kerb.lane], place->kerb.along_m).position,
                      place->stop.position, 1.5f, 0.13f);
        check_passage(town->foot_nodes[place->foot_node].at, place->door.position, 0.5f,
                      0.02f + place->door.position.z - place->stop.position.z);
        assert_at(fabsf(ground_above_m(place->door.position)) < 0.01f, place->door.position);
        for (int i = 0; i < place->mark_count; i++)
            check_passage(place->marks[i].pose.position,
                          pose_to_world(place->marks[i].pose, (Vec3){0, -4, 0}), 1, 0.01f);
    }
}

TEST(the_cell_is_walled_on_three_sides_and_open_to_the_door) {
    const Place *station = town_find_place(town, "police_station");
    Pose cell = place_find_mark(station, "cell")->pose;
    check_passage(station->door.position, cell.position, 0.5f, 0.01f);
    const Vec3 WALLS[] = {{4, 0, 1}, {-4, 0, 1}, {0, 4, 1}, {0, 0, 5}};
    for (size_t i = 0; i < COUNT_OF(WALLS); i++)
        assert_true(cast(raised(cell.position, 1), pose_to_world(cell, WALLS[i])).hit);
}

TEST(props_and_parked_cars_stand_on_the_ground_and_apart) {
    for (const PropSpot *prop = town->props; prop < town->props + town->prop_count; prop++) {
        Plot plot = footprint(prop);
        assert_at(fabsf(ground_above_m(plot.frame.at)) < 0.04f, plot.frame.at);
        assert_at(is_clear(plot_corner(plot, 0), plot_corner(plot, 2)), plot.frame.at);
        IndexRun run = town->chunks[town_chunk_at(town, plot.frame.at)].props;
        for (const PropSpot *other = &town->props[run.first]; run.count--; other++)
            for (int corner = 0; corner < 4 && other != prop; corner++)
                assert_at(plot_distance_m(footprint(other), plot_corner(plot, corner)) > 0,
                          plot.frame.at);
    }
    for (const Pose *spot = town->parking; spot < town->parking + town->parking_count; spot++) {
        check_passage(pose_to_world(*spot, (Vec3){0, -2.5f, 0}),
                      pose_to_world(*spot, (Vec3){0, 2.5f, 0}), 1.1f, 0.04f);
        LanePlace lane = town_nearest_lane(town, spot->position, (Vec3){0});
        Vec3 passing = lane_pose(&town->lanes[lane.lane], lane.along_m).position;
        assert_at(vec3_distance(passing, spot->position) > 2.9f, spot->position);
    }
}

TEST(there_is_ground_everywhere_and_no_way_out) {
    Random random = {2};
    const TownPlan *plan = town->plan;
    assert_true(plan->most.x - plan->least.x >= 1500 && plan->most.y - plan->least.y >= 1500);
    for (int i = 0; i < 4000; i++) {
        Vec3 at = {random_between(&random, plan->least.x + 5, plan->most.x - 5)};
        at.y = random_between(&random, plan->least.y + 5, plan->most.y - 5);
        at.z = town_land_z(town, at);
        assert_at(cast(raised(at, 0.01f), raised(at, -0.01f)).hit, at);
        float *across = i % 2 ? &at.x : &at.y;
        const Vec2 *edge = i / 2 % 2 ? &plan->most : &plan->least;
        float edge_m = i % 2 ? edge->x : edge->y;
        *across = edge_m - signf(edge_m) * 6;
        Vec3 inside = {at.x, at.y, town_land_z(town, at) + random_between(&random, 0.3f, 60)};
        *across = edge_m;
        assert_at(cast(inside, (Vec3){at.x, at.y, inside.z}).hit, inside);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_lane_lies_on_the_road_with_room_for_a_lorry),
        cmocka_unit_test(no_road_has_a_gap_or_a_lump_from_kerb_to_kerb),
        cmocka_unit_test(paint_lies_on_the_surface),
        cmocka_unit_test(every_footway_can_be_walked),
        cmocka_unit_test(every_place_can_be_driven_into_and_walked_up_to),
        cmocka_unit_test(the_cell_is_walled_on_three_sides_and_open_to_the_door),
        cmocka_unit_test(props_and_parked_cars_stand_on_the_ground_and_apart),
        cmocka_unit_test(there_is_ground_everywhere_and_no_way_out),
    };
    return cmocka_run_group_tests(tests, build_town, free_town);
}
