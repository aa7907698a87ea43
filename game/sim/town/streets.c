/* Junctions and the centre lines of roads, seen from above. */
#include "common/fields/suggestion.h"
#include "common/text.h"
#include "game/sim/town/site.h"

#define POINT_STEP_M 2.0f
#define STRAIGHT_FROM_JUNCTION_M 26.0f
#define FROM_EDGE_M 24.0f
#define SHORTEST_LEG_M 10.0f
#define MOST_ROAD_M 600000.0f

enum { MAX_JUNCTIONS = 4000 };

static int find_junction(const Town *town, const char *name) {
    for (int i = town->junction_count - 1; i >= 0; i--)
        if (town->junctions[i].name[0] == name[0] && text_equal(town->junctions[i].name, name))
            return i;
    return NO_JUNCTION;
}

int town_require_junction(const Town *town, const char *name, Error *err) {
    int found = find_junction(town, name);
    if (found == NO_JUNCTION) {
        Suggestion suggestion = {name};
        for (int i = 0; i < town->junction_count; i++)
            suggestion_consider(&suggestion, town->junctions[i].name);
        error_format(err, "there is no junction \"%s\"%s", name, suggestion_text(&suggestion).text);
    }
    return found;
}

static bool add_junction(Site *site, const char *name, Vec3 at, Error *err) {
    if (site->town->junction_count == MAX_JUNCTIONS)
        return error_set(err, "a town can have at most %d junctions", MAX_JUNCTIONS);
    if (find_junction(site->town, name) != NO_JUNCTION)
        return error_set(err, "there are two junctions called \"%s\"", name);
    if (!site_holds(site, at, FROM_EDGE_M))
        return error_set(err, "junction \"%s\" must be %g m inside least and most", name,
                         FROM_EDGE_M);
    TownJunction *junction = SITE_ADD(site, junctions, junction_count);
    junction->at = at;
    text_store(junction->name, NAME_BYTES, name);
    return true;
}

/* How much of a leg the bend at one end of it may take. */
static float leg_room_m(Vec3 from, Vec3 to, bool from_junction) {
    float leg_m = vec3_distance(from, to);
    return from_junction ? maxf(leg_m - STRAIGHT_FROM_JUNCTION_M, leg_m / 3) : leg_m / 2;
}

/* Rounds off corners[1] with an arc. */
static bool add_bend(Polyline *line, const Vec3 *corners, float room_m, const StreetPlan *road,
                     Error *err) {
    Frame in = frame_facing(corners[1], vec3_sub(corners[1], corners[0]));
    float turn_rad = turn_between_rad(in.forward, vec3_sub(corners[2], corners[1]));
    if (fabsf(turn_rad) < 0.002f) {
        *GROWING_PUSH(*line) = corners[1];
        return true;
    }
    float tangent = fabsf(sinf(turn_rad / 2) / cosf(turn_rad / 2));
    float radius_m = minf(road->radius_m, room_m / tangent);
    float least_m = road_outer_m(road->road_class.target) + 4;
    if (!(radius_m >= least_m))
        return error_set(err, "the bend has a radius of %.0f m, and this road needs %.0f", radius_m,
                         least_m);
    Frame start = frame_moved(in, -radius_m * tangent, 0);
    int pieces = (int)(fabsf(turn_rad) * radius_m / POINT_STEP_M) + 2;
    for (int i = 0; i <= pieces; i++) {
        float half_rad = fabsf(turn_rad) * (float)i / (float)pieces / 2;
        float chord_m = 2 * radius_m * sinf(half_rad);
        *GROWING_PUSH(*line) =
            frame_moved(start, chord_m * cosf(half_rad), signf(turn_rad) * chord_m * sinf(half_rad))
                .at;
    }
    return true;
}

static bool trace_road(const Site *site, const StreetPlan *road, Vec3 from, Vec3 to, Polyline *line,
                       Error *err) {
    int bends = road->bends.count;
    AUTO_FREE Vec3 *corners = memory_zeroed(bends + 2, sizeof *corners);
    for (int i = 0; i < bends; i++) {
        corners[i + 1] = at_height(road->bends.items[i], 0);
        if (!site_holds(site, corners[i + 1], FROM_EDGE_M))
            return error_set(err, "bends[%d] must be %g m inside least and most", i, FROM_EDGE_M);
    }
    corners[0] = level(from);
    corners[bends + 1] = level(to);
    for (int i = 0; i <= bends; i++)
        if (vec3_distance(corners[i], corners[i + 1]) < SHORTEST_LEG_M)
            return error_set(err,
                             "its junctions and bends must be %g m apart, and are not at %g, %g",
                             SHORTEST_LEG_M, corners[i].x, corners[i].y);
    *GROWING_PUSH(*line) = corners[0];
    for (int i = 0; i < bends; i++) {
        float room_m = minf(leg_room_m(corners[i], corners[i + 1], i == 0),
                            leg_room_m(corners[i + 1], corners[i + 2], i == bends - 1));
        if (!add_bend(line, &corners[i], room_m, road, err))
            return error_wrap(err, "bends[%d]", i);
    }
    *GROWING_PUSH(*line) = corners[bends + 1];
    return true;
}

static bool add_road(Site *site, const StreetPlan *plan, const char *title, int from, int to,
                     Error *err) {
    Town *town = site->town;
    AUTO(polyline_free) Polyline line = {0};
    if (!trace_road(site, plan, town->junctions[from].at, town->junctions[to].at, &line, err))
        return false;
    EvenLine even = polyline_even(&line, POINT_STEP_M, &town->arena);
    site->road_m += even.length_m;
    if (site->road_m > MOST_ROAD_M)
        return error_set(err, "a town can have at most %g km of road", MOST_ROAD_M / 1000);
    *SITE_ADD(site, roads, road_count) =
        (TownRoad){title,      plan->road_class.target, {from, to},  even.points,
                   even.count, even.length_m,           even.step_m, .bridge = plan->bridge};
    *GROWING_PUSH(site->humps_m) = plan->hump_m;
    return true;
}

static bool add_planned_road(Site *site, const StreetPlan *plan, Error *err) {
    if (plan->bends.count && plan->through.count > 2)
        return error_set(err, "a road with bends must go through just two junctions");
    int from = NO_JUNCTION;
    for (int i = 0; i < plan->through.count; i++) {
        int to = town_require_junction(site->town, plan->through.items[i], err);
        if (to == NO_JUNCTION || (i > 0 && !add_road(site, plan, plan->title, from, to, err)))
            return false;
        from = to;
    }
    return true;
}

static bool add_grid_road(Site *site, const GridPlan *grid, const GridLine *line, int from, int to,
                          Error *err) {
    const char *first = site->town->junctions[from].name, *second = site->town->junctions[to].name;
    for (int i = 0; i < grid->gaps.count; i++) {
        const GridGap *gap = &grid->gaps.items[i];
        if ((text_equal(gap->from, first) && text_equal(gap->to, second)) ||
            (text_equal(gap->from, second) && text_equal(gap->to, first)))
            return true;
    }
    return add_road(site, &(StreetPlan){.road_class = line->road_class}, line->title, from, to,
                    err);
}

static bool add_grid(Site *site, const GridPlan *grid, Error *err) {
    Town *town = site->town;
    int columns = grid->columns.count, rows = grid->rows.count, roads_before = town->road_count;
    for (int i = 0; i < columns * rows; i++) {
        const GridLine *column = &grid->columns.items[i % columns];
        const GridLine *row = &grid->rows.items[i / columns];
        AUTO_FREE char *name =
            text_format("%s_%c%d", grid->name, 'a' + i % columns, i / columns + 1);
        int added = town->junction_count;
        if (!add_junction(site, name, (Vec3){column->at_m, row->at_m, grid->height_m}, err) ||
            (i % columns && !add_grid_road(site, grid, row, added - 1, added, err)) ||
            (i >= columns && !add_grid_road(site, grid, column, added - columns, added, err)))
            return false;
    }
    int left_out = 2 * columns * rows - columns - rows - (town->road_count - roads_before);
    return left_out == grid->gaps.count ||
           error_set(err, "each of its gaps must name two neighbours, such as %s_a1 and %s_b1",
                     grid->name, grid->name);
}

bool site_lay_streets(Site *site, Error *err) {
    const TownPlan *plan = site->plan;
    for (int i = 0; i < plan->junctions.count; i++)
        if (!add_junction(site, plan->junctions.items[i].name, plan->junctions.items[i].at, err))
            return error_wrap(err, "junctions[%d]", i);
    for (int i = 0; i < plan->grids.count; i++)
        if (!add_grid(site, &plan->grids.items[i], err))
            return error_wrap(err, "grids[%d]", i);
    for (int i = 0; i < plan->roads.count; i++)
        if (!add_planned_road(site, &plan->roads.items[i], err))
            return error_wrap(err, "roads[%d]", i);
    return site->town->road_count > 0 || error_set(err, "a town needs roads or grids");
}
