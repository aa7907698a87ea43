#include "game/sim/scenery/land.h"

static const Field FEATURE_FIELDS[] = {
    FIELD(LandFeature, shape, FIELD_ENUM,
          "A plateau has cliffs and a flat top. Water is a lake, a river or a dock",
          .names = NAMES("hill", "plateau", "water")),
    FIELD(LandFeature, along, FIELD_LIST,
          "[east, north] of its middle, or of a line that it follows", 1, 16, .required = true,
          .item = ITEM(Vec2, FIELD_FLOAT, -12000, 12000)),
    FIELD(LandFeature, radius_m, FIELD_FLOAT, "From there to its edge", 5, 3000, .fallback = {100}),
    FIELD(LandFeature, height_m, FIELD_FLOAT, "Of a hill or plateau; negative digs a valley", -1000,
          1000, .fallback = {40}),
    {0},
};
static const Schema FEATURE_SCHEMA = {"land feature", sizeof(LandFeature), FEATURE_FIELDS};

static const Field LANDMARK_FIELDS[] = {
    FIELD(Landmark, model, FIELD_REF, "What stands here", .required = true, .kind = "models"),
    FIELD(Landmark, at, FIELD_FLOAT, "East and north", -12000, 12000, .required = true),
    FIELD(Landmark, facing_deg, FIELD_FLOAT, "Clockwise from north", 0, 360),
    FIELD(Landmark, scale, FIELD_FLOAT, "Of the model", 0.01, 100, .fallback = {1}),
    AFLOAT_FIELD(Landmark),
    {0},
};
static const Schema LANDMARK_SCHEMA = {"landmark", sizeof(Landmark), LANDMARK_FIELDS};

static const Field LAND_FIELDS[] = {
    FIELD(Land, low, FIELD_COLOR, "Of the fields", .fallback = {0.16, 0.32, 0.06, 1}),
    FIELD(Land, high, FIELD_COLOR, "Of hills and dry patches", .fallback = {0.4, 0.42, 0.1, 1}),
    FIELD(Land, rock, FIELD_COLOR, "Of steep slopes", .fallback = {0.42, 0.3, 0.24, 1}),
    FIELD(Land, shore, FIELD_COLOR, "Beside the water", .fallback = {0.85, 0.68, 0.38, 1}),
    FIELD(Land, water, FIELD_COLOR, "Of the sea and lakes", .fallback = {0.02, 0.3, 0.42, 1}),
    FIELD(Land, snow, FIELD_COLOR, "Above the snowline", .fallback = {0.9, 0.93, 1, 1}),
    COLORS_FIELD(Land, patches, "Of crops and far woods, strewn over the fields"),
    COLORS_FIELD(Land, strata, "Level bands that colour the cliffs, from the bottom up"),
    FIELD(Land, form, FIELD_ENUM, "Of the hills",
          .names = NAMES("rolling", "ridges", "terraces", "dunes")),
    FIELD(Land, banks_m, FIELD_FLOAT, "Height of the mounds close to the road", 0, 100,
          .fallback = {9}),
    FIELD(Land, hills_m, FIELD_FLOAT, "Their height, far from the road", 0, 1000, .fallback = {90}),
    FIELD(Land, hill_size_m, FIELD_FLOAT, "From one to the next", 40, 5000, .fallback = {320}),
    FIELD(Land, peaks_m, FIELD_FLOAT, "Height of the mountains on the skyline", 0, 2000,
          .fallback = {260}),
    FIELD(Land, snowline_m, FIELD_FLOAT, "Snow lies above this height", -8000, 12000,
          .fallback = {12000}),
    FIELD(Land, water_level_m, FIELD_FLOAT, "Height of the sea and lakes", -8000, 8000,
          .fallback = {-3}),
    FIELD(Land, sea_bearing_deg, FIELD_FLOAT, "Where the sea lies, clockwise from north", 0, 360),
    FIELD(Land, sea_from_m, FIELD_FLOAT, "From the road's furthest reach that way; 0 has no sea", 0,
          2000),
    FIELD(Land, quays, FIELD_BOOL, "The land meets the water with straight walls, not beaches"),
    FIELD(Land, frozen, FIELD_BOOL, "The water is ice"),
    FIELD(Land, molten, FIELD_BOOL, "The water is lava, and glows"),
    FIELD(Land, features, FIELD_LIST, "Hills and water, placed by hand", 0, 32,
          .item = ITEM_STRUCT(LandFeature, FEATURE_SCHEMA)),
    FIELD(Land, landmarks, FIELD_LIST, "Placed on the map; one with no room is left out", 0, 128,
          .item = ITEM_STRUCT(Landmark, LANDMARK_SCHEMA)),
    ROWS_FIELD(Land),
    FIELD(Land, kit, FIELD_REF, "More rows, and groves for a track with none. \"\" has no kit",
          .fallback_text = "meadow", .cosmetic = true, .kind = "kits"),
    FIELD(Land, seed, FIELD_INT, "Picks other hills and groves", 0, 1e9),
    {0},
};
const Schema LAND_SCHEMA = {"land", sizeof(Land), LAND_FIELDS};
