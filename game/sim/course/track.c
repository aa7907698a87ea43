#include "game/sim/course/track.h"

#include "game/sim/components/components.h"
#include "game/sim/course/course.h"
#include "game/sim/course/course_check.h"
#include "game/sim/course/course_streets.h"
#include "game/sim/course/spline.h"
#include "game/sim/town/town.h"

enum { MAX_ROUTE = 200 };
enum { MAX_POINTS = 10000, MAX_BRANCH_POINTS = 200, MAX_JUMPS = 64, MAX_PLACED = 5000 };

static const char *const BARRIER_LOOKS[] = {"usual", "wall",   "armco", "tyres",  "fence", "snow",
                                            "stone", "street", "hedge", "floats", NULL};

static const Field POINT_FIELDS[] = {
    FIELD(TrackPoint, at, FIELD_FLOAT, "East, north and up. The road curves towards it",
          -TRACK_REACH_M, TRACK_REACH_M, .required = true),
    FIELD(TrackPoint, width_m, FIELD_FLOAT, "0 means the track's", 0, WIDEST_ROAD_M),
    FIELD(TrackPoint, bank_deg, FIELD_FLOAT, "Raises the right side, for a left turn",
          -STEEPEST_BANK_DEG, STEEPEST_BANK_DEG),
    FIELD(TrackPoint, roll_deg, FIELD_FLOAT,
          "On a kart track, adds to the banking: 90 is a wall and 180 a ceiling", -360, 360),
    FIELD(TrackPoint, runoff_m, FIELD_FLOAT, "Left and right; 0 means the track's", 0, 40),
    FIELD(TrackPoint, surface, FIELD_REF, "Replaces the track's around here", .overrides = true,
          .kind = "materials"),
    FIELD(TrackPoint, runoff, FIELD_REF, "Likewise", .overrides = true, .kind = "materials"),
    FIELD(TrackPoint, barrier_look, FIELD_ENUM, "Likewise", .cosmetic = true,
          .names = BARRIER_LOOKS),
    FIELD(TrackPoint, bridge, FIELD_BOOL,
          "Stands on piers around here. A road that crosses over another does so anyway",
          .cosmetic = true),
    {0},
};
static const Schema POINT_SCHEMA = {"track point", sizeof(TrackPoint), POINT_FIELDS};

static const Field JUMP_FIELDS[] = {
    FIELD(Jump, point, FIELD_FLOAT, "Where cars take off", 0, MAX_POINTS, .required = true),
    FIELD(Jump, ramp_m, FIELD_FLOAT, "The length of the ramp", 9, 60, .fallback = {18}),
    FIELD(Jump, height_m, FIELD_FLOAT, "Of its lip, above the spline", 0.2, 6, .fallback = {1}),
    FIELD(Jump, gap_m, FIELD_FLOAT, "Behind the lip. A slow car drives through it", 6, 100,
          .fallback = {12}),
    FIELD(Jump, depth_m, FIELD_FLOAT, "Of the hollow in the gap, below the spline", 0, 6),
    FIELD(Jump, landing_m, FIELD_FLOAT, "After the gap. No car respawns on it", 0, 200,
          .fallback = {36}),
    {0},
};
static const Schema JUMP_SCHEMA = {"jump", sizeof(Jump), JUMP_FIELDS};

static const Field BRANCH_FIELDS[] = {
    FIELD(Branch, from, FIELD_INT, "The last of the track's points before the branch's own", 1,
          MAX_POINTS, .required = true),
    FIELD(Branch, to, FIELD_INT, "The first of the track's points after them", 1, MAX_POINTS,
          .required = true),
    FIELD(Branch, points, FIELD_LIST, "In place of the track's between those two", 1,
          MAX_BRANCH_POINTS, .required = true, .item = ITEM_STRUCT(TrackPoint, POINT_SCHEMA)),
    FIELD(Branch, jumps, FIELD_LIST, "Placed by the branch's own points", 0, MAX_JUMPS,
          .item = ITEM_STRUCT(Jump, JUMP_SCHEMA)),
    FIELD(Branch, surface, FIELD_REF, "Replaces the track's along the branch", .overrides = true,
          .kind = "materials"),
    FIELD(Branch, runoff, FIELD_REF, "Likewise", .overrides = true, .kind = "materials"),
    FIELD(Branch, barrier_look, FIELD_ENUM, "Likewise", .cosmetic = true, .names = BARRIER_LOOKS),
    {0},
};
static const Schema BRANCH_SCHEMA = {"branch", sizeof(Branch), BRANCH_FIELDS};

#define PLACEMENT_FIELDS                                                                           \
    FIELD(Placement, point, FIELD_FLOAT, "3.5 is half way from points[3] to points[4]", 0,         \
          MAX_POINTS, .required = true),                                                           \
        FIELD(Placement, branch, FIELD_INT,                                                        \
              "1 stands it on the first branch, by that one's points", 0, MAX_BRANCHES),           \
        FIELD(Placement, offset_m, FIELD_FLOAT, "Left of the centre line; right if negative",      \
              -2000, 2000),                                                                        \
        FIELD(Placement, from_barrier, FIELD_BOOL, "Counts the offset from that side's barrier"),  \
        FIELD(Placement, up_m, FIELD_FLOAT, "Above the ground", -100, 500),                        \
        FIELD(Placement, turn_deg, FIELD_FLOAT, "0 faces along the road, and 90 to its left",      \
              -360, 360),                                                                          \
        FIELD(Placement, count, FIELD_INT, "How many", 1, 1000, .fallback = {1}),                  \
        FIELD(Placement, step_m, FIELD_FLOAT, "From each to the next, along the road", -500, 500), \
        FIELD(Placement, step_aside_m, FIELD_FLOAT, "Likewise, to the left", -500, 500),           \
        FIELD(Placement, scatter_m, FIELD_FLOAT, "Moves and turns each at random", 0, 500)

static const Field PROP_FIELDS[] = {
    FIELD_AS("entity", Placement, what, FIELD_REF, "What stands here", .required = true,
             .kind = "entities"),
    PLACEMENT_FIELDS,
    {0},
};
static const Schema PROP_SCHEMA = {"entity placement", sizeof(Placement), PROP_FIELDS};

static const Field SCENERY_FIELDS[] = {
    FIELD_AS("model", Placement, what, FIELD_REF, "What stands here", .required = true,
             .kind = "models"),
    PLACEMENT_FIELDS,
    FIELD(Placement, scale, FIELD_RANGE, "Of each", 0.01, 100, .fallback = {1, 1}),
    {0},
};
static const Schema SCENERY_SCHEMA = {"scenery placement", sizeof(Placement), SCENERY_FIELDS};

#define MATERIAL_FIELD(member, about, name)                                                        \
    FIELD(Track, member, FIELD_REF, about, .fallback_text = (name), .kind = "materials")

static const Field TRACK_FIELDS[] = {
    FIELD_AS("name", Track, title, FIELD_TEXT, "As players see it", .required = true,
             .cosmetic = true),
    FIELD(Track, points, FIELD_LIST, "A closed cubic B-spline, in driving order: at least 4", 0,
          MAX_POINTS, .item = ITEM_STRUCT(TrackPoint, POINT_SCHEMA)),
    FIELD(Track, town, FIELD_REF, "For a street race, which has a route in place of points",
          .kind = "towns"),
    FIELD(Track, route, FIELD_LIST, "The town's junctions in driving order; it ends at the first",
          0, MAX_ROUTE, .item = JUNCTION_NAME_ITEM),
    FIELD(Track, jumps, FIELD_LIST, "Ramps across the whole road", 0, MAX_JUMPS,
          .item = ITEM_STRUCT(Jump, JUMP_SCHEMA)),
    FIELD(Track, branches, FIELD_LIST, "On a kart track, other ways to go, in driving order", 0,
          MAX_BRANCHES, .item = ITEM_STRUCT(Branch, BRANCH_SCHEMA)),
    FIELD(Track, width_m, FIELD_FLOAT, "Of the road", NARROWEST_ROAD_M, WIDEST_ROAD_M,
          .fallback = {13}),
    FIELD(Track, runoff_m, FIELD_FLOAT, "From the kerb to the barrier", 0.5, 40, .fallback = {6}),
    FIELD(Track, start, FIELD_FLOAT, "The point at which the start line is", 0, MAX_POINTS),
    FIELD(Track, gates, FIELD_INT, "Evenly spaced, to be passed in order; the last is the finish",
          3, MAX_GATES, .fallback = {10}),
    MATERIAL_FIELD(surface, "Of the road", "asphalt"),
    MATERIAL_FIELD(runoff, "Beside it", "grass"),
    MATERIAL_FIELD(kerb, "Along its corners", "kerb"),
    MATERIAL_FIELD(barrier, "Of the walls", "concrete"),
    FIELD(Track, props, FIELD_LIST, "Entities that take part in the race, inside the barriers", 0,
          1000, .item = ITEM_STRUCT(Placement, PROP_SCHEMA)),
    FIELD(Track, decorations, FIELD_LIST, "Entities with no body, anywhere", 0, 1000,
          .cosmetic = true, .item = ITEM_STRUCT(Placement, PROP_SCHEMA)),
    FIELD(Track, scenery, FIELD_LIST, "Models that never move", 0, 1000, .cosmetic = true,
          .item = ITEM_STRUCT(Placement, SCENERY_SCHEMA)),
    FIELD(Track, groves, FIELD_LIST, "Scenery that is strewn about", 0, MAX_GROVES,
          .cosmetic = true, .item = ITEM_STRUCT(Grove, GROVE_SCHEMA)),
    FIELD(Track, barrier_look, FIELD_ENUM, "The usual one is a wall", .cosmetic = true,
          .names = BARRIER_LOOKS),
    FIELD(Track, signs, FIELD_BOOL, "Braking boards, chevrons and warnings of jumps",
          .fallback = {1}, .cosmetic = true),
    FIELD(Track, stripe, FIELD_COLOR, "The second colour of kerbs and barriers",
          .fallback = {0.88, 0.07, 0.05, 1}, .cosmetic = true),
    FIELD(Track, line, FIELD_COLOR, "Of road markings", .fallback = {0.95, 0.9, 0.77, 1},
          .cosmetic = true),
    FIELD(Track, sky, FIELD_STRUCT, "And the light", .cosmetic = true, .schema = &SKY_SCHEMA),
    FIELD(Track, land, FIELD_STRUCT, "Around the road", .cosmetic = true, .schema = &LAND_SCHEMA),
    {0},
};

static bool check_placements(const Track *track, const char *key, const Placement *placements,
                             int count, Error *err) {
    int placed = 0;
    for (int i = 0; i < count; i++) {
        int branch = placements[i].branch;
        if (branch > track->branches.count)
            return error_set(err, "%s[%d].branch is %d, expected 0 to %d", key, i, branch,
                             track->branches.count);
        int points = branch ? track->branches.items[branch - 1].points.count : track->points.count;
        if (placements[i].point > (float)points)
            return error_set(err, "%s[%d].point is %g, expected 0 to %d", key, i,
                             placements[i].point, points);
        placed += placements[i].count;
    }
    return placed <= MAX_PLACED ||
           error_set(err, "%s places %d things, expected at most %d", key, placed, MAX_PLACED);
}

static bool check_road(const TrackPoint *points, int point_count, const Jump *jumps, int jump_count,
                       Error *err) {
    for (int i = 0; i < point_count; i++)
        if (points[i].width_m > 0 && points[i].width_m < NARROWEST_ROAD_M)
            return error_set(err, "points[%d].width_m is %g, expected %d to %d", i,
                             points[i].width_m, NARROWEST_ROAD_M, WIDEST_ROAD_M);
    for (int i = 0; i < jump_count; i++)
        if (jumps[i].point > (float)point_count)
            return error_set(err, "jumps[%d].point is %g, expected 0 to %d", i, jumps[i].point,
                             point_count);
    return true;
}

/* A branch bends the road from the point before its `from` to the point after its `to`. */
static bool check_branches(const Track *track, Error *err) {
    int earliest = (int)ceilf(track->start) + 1;
    for (int i = 0; i < track->branches.count; i++) {
        const Branch *branch = &track->branches.items[i];
        if (branch->from < earliest)
            return error_set(err, "branches[%d].from is %d, expected %d or more, to be clear of %s",
                             i, branch->from, earliest, i ? "the branch before" : "the start line");
        if (branch->to <= branch->from || branch->to >= track->points.count)
            return error_set(err, "branches[%d].to is %d, expected %d to %d", i, branch->to,
                             branch->from + 1, track->points.count - 1);
        if (!check_road(branch->points.items, branch->points.count, branch->jumps.items,
                        branch->jumps.count, err))
            return error_wrap(err, "branches[%d]", i);
        earliest = branch->to + 3;
    }
    return true;
}

static bool check_street_race(const Track *track, Error *err) {
    if (!track->town.name[0] || track->route.count < 2)
        return error_set(err, "a street race needs a town, and a route of at least 2 junctions");
    if (track->points.count || track->jumps.count || track->branches.count || track->props.count ||
        track->decorations.count || track->scenery.count)
        return error_set(err, "a street race has no points, jumps, branches, props, decorations or "
                              "scenery of its own");
    return track->start < (float)track->route.count ||
           error_set(err, "start is %g, expected less than the route's %d junctions", track->start,
                     track->route.count);
}

static bool check_track(const void *value, Error *err) {
    const Track *track = value;
    if (track->town.name[0] || track->route.count)
        return check_street_race(track, err);
    if (track->points.count < SPLINE_ORDER)
        return error_set(err, "points has %d, expected a list of %d to %d, or a town and a route",
                         track->points.count, SPLINE_ORDER, MAX_POINTS);
    if (track->start >= (float)track->points.count)
        return error_set(err, "start is %g, expected less than the %d points", track->start,
                         track->points.count);
    if (!check_road(track->points.items, track->points.count, track->jumps.items,
                    track->jumps.count, err) ||
        !check_branches(track, err))
        return false;
    if (!track->surface.name[0] || !track->runoff.name[0] || !track->kerb.name[0] ||
        !track->barrier.name[0])
        return error_set(err, "surface, runoff, kerb and barrier must each name a material");
    return check_placements(track, "props", track->props.items, track->props.count, err) &&
           check_placements(track, "decorations", track->decorations.items,
                            track->decorations.count, err) &&
           check_placements(track, "scenery", track->scenery.items, track->scenery.count, err);
}

static const Schema TRACK_SCHEMA = {"track", sizeof(Track), TRACK_FIELDS,
                                    "A circuit and its landscape. Lengths are in metres.",
                                    check_track};

static bool check_linked(const void *definition, Error *err) {
    const Track *track = definition;
    for (int i = 0; i < track->props.count; i++)
        if (!entity_check_placeable(&track->props.items[i].what, err))
            return error_wrap(err, "props[%d]", i);
    for (int i = 0; i < track->decorations.count; i++) {
        const Ref *type = &track->decorations.items[i].what;
        if (!entity_check_placeable(type, err) || !entity_check_cosmetic(type, err))
            return error_wrap(err, "decorations[%d]", i);
    }
    return course_check(track, err);
}

/* Cars cannot cling to a wall, and their drivers know of one road only. */
static bool check_circuit(const void *definition, Error *err) {
    const Track *track = definition;
    if (track->branches.count)
        return error_set(err, "only a track in kart_tracks/ can have branches");
    for (int i = 0; i < track->points.count; i++)
        if (track->points.items[i].roll_deg != 0)
            return error_set(err, "points[%d]: only a track in kart_tracks/ can have roll_deg", i);
    return track->town.target ? streets_check(track, err) : check_linked(track, err);
}

static bool check_kart_track(const void *definition, Error *err) {
    if (((const Track *)definition)->town.target)
        return error_set(err, "only a track in tracks/ can have a town");
    return check_linked(definition, err);
}

const AssetKind TRACK_KIND = {"tracks", &TRACK_SCHEMA, .check_linked = check_circuit};
const AssetKind KART_TRACK_KIND = {"kart_tracks", &TRACK_SCHEMA, .check_linked = check_kart_track};
