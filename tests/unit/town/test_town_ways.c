#include "tests/unit/town/built_town.h"

#include "game/sim/town/routes.h"
#include "tests/support/allocations.h"

static bool lower(float *cost, float offered) {
    bool better = offered < *cost;
    *cost = minf(*cost, offered);
    return better;
}

/* From the start of one lane to that of every other, by relaxing until nothing changes. */
static float *lane_costs_from(int first) {
    float *costs = memory_zeroed(town->lane_count, sizeof *costs);
    for (int i = 0; i < town->lane_count; i++)
        costs[i] = i == first ? 0 : INFINITY;
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = 0; i < town->lane_count; i++) {
            const Lane *lane = &town->lanes[i];
            for (int exit = 0; exit < lane->exit_count; exit++)
                changed |= lower(&costs[lane->exits[exit]], costs[i] + lane_cost_s(lane, false));
            for (int side = 0; side < 2; side++)
                if (lane->beside[side] != NO_LANE)
                    changed |= lower(&costs[lane->beside[side]], costs[i] + LANE_CHANGE_S);
        }
    }
    return costs;
}

static bool are_joined(int node, int other) {
    for (int i = 0; i < town->foot_nodes[node].way_count; i++) {
        const int *ends = town->footways[town->foot_nodes[node].ways[i]].nodes;
        if (ends[ends[0] == node] == other)
            return true;
    }
    return false;
}

static void check_drive(Way way, int from, int to) {
    assert_true(way.steps.count > 0);
    assert_int_equal(way.steps.items[0], from);
    assert_int_equal(way.steps.items[way.steps.count - 1], to);
    for (int i = 1; i < way.steps.count; i++) {
        const Lane *lane = &town->lanes[way.steps.items[i - 1]];
        int next = way.steps.items[i];
        bool joined = lane->beside[0] == next || lane->beside[1] == next;
        for (int exit = 0; exit < lane->exit_count; exit++)
            joined |= lane->exits[exit] == next;
        assert_true(joined);
    }
}

TEST(every_lane_is_reached_from_every_other_by_the_quickest_way) {
    AUTO(router_free) Router *router = router_new(town);
    for (int from = 0; from < town->lane_count; from += 200) {
        AUTO_FREE float *costs = lane_costs_from(from);
        for (int to = 0; to < town->lane_count; to++) {
            Way way = router_drive(router, (LanePlace){from}, (LanePlace){to}, false);
            check_drive(way, from, to);
            assert_float_equal(way.cost, costs[to], 0.02f);
            check_drive(router_drive(router, (LanePlace){to}, (LanePlace){from}, true), to, from);
        }
    }
}

TEST(a_goal_ahead_is_driven_straight_to_and_one_behind_round_the_block) {
    AUTO(router_free) Router *router = router_new(town);
    int lane = town_find_place(town, "home")->kerb.lane;
    int before = allocations;
    Way ahead = router_drive(router, (LanePlace){lane, 10}, (LanePlace){lane, 40}, false);
    assert_int_equal(ahead.steps.count, 1);
    assert_float_equal(ahead.length_m, 30, 0.01f);
    Way behind = router_drive(router, (LanePlace){lane, 40}, (LanePlace){lane, 10}, false);
    check_drive(behind, lane, lane);
    assert_in_range((int)behind.length_m, 350, 700);
    assert_int_equal(allocations, before);
}

TEST(every_foot_node_is_reached_by_the_shortest_way) {
    AUTO(router_free) Router *router = router_new(town);
    int from = town_find_place(town, "town_hall")->foot_node;
    AUTO_FREE float *costs = memory_zeroed(town->foot_node_count, sizeof *costs);
    for (int i = 0; i < town->foot_node_count; i++)
        costs[i] = i == from ? 0 : INFINITY;
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = 0; i < 2 * town->footway_count; i++) {
            const Footway *way = &town->footways[i / 2];
            changed |=
                lower(&costs[way->nodes[i % 2]], costs[way->nodes[1 - i % 2]] + way->length_m);
        }
    }
    for (int to = 0; to < town->foot_node_count; to++)
        assert_at(isfinite(costs[to]), town->foot_nodes[to].at);
    for (int to = 0; to < town->foot_node_count; to += 7) {
        Way way = router_walk(router, from, to);
        assert_float_equal(way.length_m, costs[to], 0.05f);
        for (int i = 1; i < way.steps.count; i++)
            assert_true(are_joined(way.steps.items[i - 1], way.steps.items[i]));
    }
}

TEST(lanes_join_end_to_end_and_traffic_is_never_trapped) {
    for (const Lane *lane = town->lanes; lane < town->lanes + town->lane_count; lane++) {
        Vec3 end = lane->points[lane->point_count - 1];
        float busiest = 0;
        for (int i = 0; i < lane->exit_count; i++) {
            assert_at(vec3_distance(end, town->lanes[lane->exits[i]].points[0]) < 0.01f, end);
            busiest = maxf(busiest, town->lanes[lane->exits[i]].traffic);
        }
        assert_at(lane->traffic == 0 || busiest > 0, end);
    }
}

TEST(of_two_lanes_that_conflict_one_gives_way_and_only_one_phase_may_go) {
    int conflicts = 0;
    for (const Lane *lane = town->lanes; lane < town->lanes + town->lane_count; lane++)
        for (int i = 0; i < lane->conflicts.count; i++, conflicts++)
            assert_int_not_equal(lane->priority, town->lanes[lane->conflicts.items[i]].priority);
    assert_true(conflicts > town->lane_count && town->signal_count > 0);
    int junction = town->signals[0].junction, greens[MAX_EXITS + 2] = {0};
    for (int tick = 0; tick < 120 * TICKS_PER_SECOND; tick += 10) {
        int open = 0;
        for (int phase = 0; phase < town->junctions[junction].phase_count; phase++) {
            open += town_light(town, junction, phase, tick) != LIGHT_RED;
            greens[phase] += town_light(town, junction, phase, tick) == LIGHT_GREEN;
        }
        assert_true(open <= 1);
    }
    assert_true(greens[0] && greens[1] && greens[2]);
}

TEST(a_point_on_a_lane_finds_that_lane_even_under_a_bridge) {
    for (int i = 0; i < town->lane_count && town->lanes[i].road >= 0; i++) {
        for (int share = 1; share < 20; share++) {
            float along_m = town->lanes[i].length_m * (float)share / 20;
            Pose pose = lane_pose(&town->lanes[i], along_m);
            LanePlace found =
                town_nearest_lane(town, pose.position, quat_rotate(pose.rotation, VEC3_FORWARD));
            assert_int_equal(found.lane, i);
            assert_float_equal(found.along_m, along_m, 0.05f);
            assert_float_equal(lane_follow(&town->lanes[i], along_m - 12, pose.position), along_m,
                               0.05f);
        }
    }
}

TEST(an_enlarged_town_has_ten_times_the_area_and_the_same_streets_near_home) {
    AUTO(arena_free) Arena arena = {0};
    const TownPlan *plan = town_plan_enlarged(town->plan, 10, &arena);
    Error err;
    assert_succeeds(town_check(plan, &err));
    AUTO(town_free) Town *large = town_new(plan);
    assert_true(large->columns * large->rows >= 10 * town->columns * town->rows);
    assert_true(large->lane_count > 8 * town->lane_count);
    Vec3 home = town_find_place(town, "home")->door.position;
    const Chunk *before = &town->chunks[town_chunk_at(town, home)];
    const Chunk *after = &large->chunks[town_chunk_at(large, home)];
    assert_int_equal(after->lanes.count, before->lanes.count);
    assert_int_equal(after->props.count, before->props.count);
    assert_int_equal(after->triangles.count, before->triangles.count);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_lane_is_reached_from_every_other_by_the_quickest_way),
        cmocka_unit_test(a_goal_ahead_is_driven_straight_to_and_one_behind_round_the_block),
        cmocka_unit_test(every_foot_node_is_reached_by_the_shortest_way),
        cmocka_unit_test(lanes_join_end_to_end_and_traffic_is_never_trapped),
        cmocka_unit_test(of_two_lanes_that_conflict_one_gives_way_and_only_one_phase_may_go),
        cmocka_unit_test(a_point_on_a_lane_finds_that_lane_even_under_a_bridge),
        cmocka_unit_test(an_enlarged_town_has_ten_times_the_area_and_the_same_streets_near_home),
    };
    return cmocka_run_group_tests(tests, build_town, free_town);
}
