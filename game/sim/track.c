#include "game/sim/track.h"

#include "game/sim/components/components.h"
#include "game/sim/course.h"

enum { MAX_POINTS = 10000, MAX_PLACED = 5000 };

static const Field POINT_FIELDS[] = {
    FIELD(TrackPoint, at, FIELD_FLOAT, "East, north and up. The road curves towards it", -8000,
          8000, .required = true),
    FIELD(TrackPoint, width_m, FIELD_FLOAT, "0 means the track's", 0, 40),
    FIELD(TrackPoint, bank_deg, FIELD_FLOAT, "Raises the right side, for a left turn", -35, 35),
    FIELD(TrackPoint, runoff_m, FIELD_FLOAT, "Left and right; 0 means the track's", 0, 40),
    FIELD(TrackPoint, surface, FIELD_REF, "Replaces the track's around here", .overrides = true,
          .kind = "materials"),
    FIELD(TrackPoint, runoff, FIELD_REF, "Likewise", .overrides = true, .kind = "materials"),
    {0},
};
static const Schema POINT_SCHEMA = {"track point", sizeof(TrackPoint), POINT_FIELDS};

#define PLACEMENT_FIELDS                                                                           \
    FIELD(Placement, point, FIELD_FLOAT, "3.5 is half way from points[3] to points[4]", 0,         \
          MAX_POINTS, .required = true),                                                           \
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

static const Field GROVE_FIELDS[] = {
    FIELD(Grove, model, FIELD_REF, "What grows or lies here", .required = true, .kind = "models"),
    FIELD(Grove, clumps, FIELD_INT, "Around the whole lap", 1, 500, .fallback = {20}),
    FIELD(Grove, per_clump, FIELD_INT, "At most", 1, 50, .fallback = {6}),
    FIELD(Grove, spread_m, FIELD_FLOAT, "Of a clump", 0, 200, .fallback = {14}),
    FIELD(Grove, distance_m, FIELD_RANGE, "Behind the barriers", 1, 600, .fallback = {6, 80}),
    FIELD(Grove, scale, FIELD_RANGE, "Of each", 0.01, 100, .fallback = {0.8, 1.3}),
    {0},
};
static const Schema GROVE_SCHEMA = {"grove", sizeof(Grove), GROVE_FIELDS};

static const Field SKY_FIELDS[] = {
    FIELD(Sky, zenith, FIELD_COLOR, "Overhead", .fallback = {0.06, 0.22, 0.62, 1}),
    FIELD(Sky, horizon, FIELD_COLOR, "Also the fog's", .fallback = {0.8, 0.78, 0.72, 1}),
    FIELD(Sky, sun, FIELD_COLOR, "Direct light", .fallback = {1, 0.85, 0.62, 1}),
    FIELD(Sky, shade, FIELD_COLOR, "Light from the sky", .fallback = {0.3, 0.36, 0.55, 1}),
    FIELD(Sky, cloud, FIELD_COLOR, "With no opacity, the sky is clear",
          .fallback = {1, 0.92, 0.85, 0.9}),
    FIELD(Sky, sun_bearing_deg, FIELD_FLOAT, "Clockwise from north", 0, 360, .fallback = {220}),
    FIELD(Sky, sun_height_deg, FIELD_FLOAT, "Above the horizon", 2, 90, .fallback = {35}),
    FIELD(Sky, fog_m, FIELD_FLOAT, "Things are half hidden at this distance", 20, 20000,
          .fallback = {900}),
    {0},
};
static const Schema SKY_SCHEMA = {"sky", sizeof(Sky), SKY_FIELDS};

static const Field LAND_FIELDS[] = {
    FIELD(Land, low, FIELD_COLOR, "Of the fields", .fallback = {0.16, 0.32, 0.06, 1}),
    FIELD(Land, high, FIELD_COLOR, "Of hills and dry patches", .fallback = {0.4, 0.42, 0.1, 1}),
    FIELD(Land, rock, FIELD_COLOR, "Of steep slopes", .fallback = {0.42, 0.3, 0.24, 1}),
    FIELD(Land, shore, FIELD_COLOR, "Beside the water", .fallback = {0.85, 0.68, 0.38, 1}),
    FIELD(Land, water, FIELD_COLOR, "Of the sea", .fallback = {0.02, 0.3, 0.42, 1}),
    FIELD(Land, hills_m, FIELD_FLOAT, "Their height, far from the road", 0, 1000, .fallback = {90}),
    FIELD(Land, hill_size_m, FIELD_FLOAT, "From one to the next", 40, 5000, .fallback = {320}),
    FIELD(Land, water_level_m, FIELD_FLOAT, "Height of the sea", -8000, 8000, .fallback = {-3}),
    FIELD(Land, sea_bearing_deg, FIELD_FLOAT, "Where the sea lies, clockwise from north", 0, 360),
    FIELD(Land, sea_from_m, FIELD_FLOAT, "From the road's furthest reach that way; 0 has no sea", 0,
          2000),
    FIELD(Land, seed, FIELD_INT, "Picks other hills and groves", 0, 1e9),
    {0},
};
static const Schema LAND_SCHEMA = {"land", sizeof(Land), LAND_FIELDS};

#define MATERIAL_FIELD(member, about, name)                                                        \
    FIELD(Track, member, FIELD_REF, about, .fallback_text = (name), .kind = "materials")

static const Field TRACK_FIELDS[] = {
    FIELD_AS("name", Track, title, FIELD_TEXT, "As players see it", .required = true,
             .cosmetic = true),
    FIELD(Track, points, FIELD_LIST, "A closed cubic B-spline, in driving order", 4, MAX_POINTS,
          .required = true, .item = ITEM_STRUCT(TrackPoint, POINT_SCHEMA)),
    FIELD(Track, width_m, FIELD_FLOAT, "Of the road", 6, 40, .fallback = {13}),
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
    FIELD(Track, groves, FIELD_LIST, "Scenery that is strewn about", 0, 16, .cosmetic = true,
          .item = ITEM_STRUCT(Grove, GROVE_SCHEMA)),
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
        if (placements[i].point > (float)track->points.count)
            return error_set(err, "%s[%d].point is %g, expected 0 to %d", key, i,
                             placements[i].point, track->points.count);
        placed += placements[i].count;
    }
    return placed <= MAX_PLACED ||
           error_set(err, "%s places %d things, expected at most %d", key, placed, MAX_PLACED);
}

static bool check_track(const void *value, Error *err) {
    const Track *track = value;
    if (track->start >= (float)track->points.count)
        return error_set(err, "start is %g, expected less than the %d points", track->start,
                         track->points.count);
    for (int i = 0; i < track->points.count; i++) {
        float width_m = track->points.items[i].width_m;
        if (width_m > 0 && width_m < 6)
            return error_set(err, "points[%d].width_m is %g, expected 6 to 40", i, width_m);
    }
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

const AssetKind TRACK_KIND = {"tracks", &TRACK_SCHEMA, .check_linked = check_linked};
