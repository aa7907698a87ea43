#include "game/sim/scenery/land_kit.h"

#define POINTS_FIELD(Struct)                                                                       \
    FIELD(Struct, points, FIELD_RANGE, "Keeps it to this stretch of the lap; 0 means all of it",   \
          0, 20000)

static const Field GROVE_FIELDS[] = {
    FIELD(Grove, model, FIELD_REF, "What grows or lies here", .required = true, .kind = "models"),
    FIELD(Grove, clumps, FIELD_INT, "Around the whole lap", 1, 500, .fallback = {20}),
    FIELD(Grove, per_clump, FIELD_INT, "At most", 1, 50, .fallback = {6}),
    FIELD(Grove, spread_m, FIELD_FLOAT, "Of a clump", 0, 200, .fallback = {14}),
    FIELD(Grove, distance_m, FIELD_RANGE, "Behind the barriers", 1, 1500, .fallback = {6, 80}),
    FIELD(Grove, scale, FIELD_RANGE, "Of each", 0.01, 100, .fallback = {0.8, 1.3}),
    COLORS_FIELD(Grove, colors, "Each takes one as its main paint, most often its clump's"),
    FIELD(Grove, aligned, FIELD_BOOL, "They are buildings, square to the road and on level ground"),
    POINTS_FIELD(Grove),
    AFLOAT_FIELD(Grove),
    {0},
};
const Schema GROVE_SCHEMA = {"grove", sizeof(Grove), GROVE_FIELDS};

static const Field ROW_FIELDS[] = {
    FIELD(Row, model, FIELD_REF, "What stands here, facing the road", .required = true,
          .kind = "models"),
    FIELD(Row, along, FIELD_ENUM, "Where it runs. Rows at the start are placed before all others",
          .names = NAMES("lap", "straights", "corners", "start")),
    FIELD(Row, side, FIELD_ENUM,
          "\"outside\" is that of the bend. \"over\" stretches an arch to clear both barriers",
          .names = NAMES("left", "right", "both", "outside", "over"), .fallback = {SIDE_BOTH}),
    FIELD(Row, from_m, FIELD_FLOAT, "Moves the first on from the start line, or from `points`",
          -2000, 2000),
    FIELD(Row, step_m, FIELD_FLOAT, "From each to the next, along the road", 1, 30000,
          .fallback = {30}),
    FIELD(Row, count, FIELD_INT, "At most. A row at the start has only this many steps", 1, 2000,
          .fallback = {2000}),
    FIELD(Row, share, FIELD_FLOAT, "Of its places that are filled", 0, 1, .fallback = {1}),
    FIELD(Row, gap_m, FIELD_RANGE, "From the barrier to its near side", 0.5, 1500,
          .fallback = {3, 3}),
    FIELD(Row, turn_deg, FIELD_FLOAT, "Turns it to face the cars that come; 90 is head on", -360,
          360),
    FIELD(Row, scale, FIELD_RANGE, "Of each", 0.01, 100, .fallback = {1, 1}),
    COLORS_FIELD(Row, colors, "Each takes one as its main paint; with none, the track's `stripe`"),
    FIELD(Row, start_light, FIELD_REF,
          "Three of these hang side by side from an arch. Their main paint shows the countdown",
          .kind = "models"),
    POINTS_FIELD(Row),
    AFLOAT_FIELD(Row),
    {0},
};
const Schema ROW_SCHEMA = {"row", sizeof(Row), ROW_FIELDS};

static const Field KIT_FIELDS[] = {
    ROWS_FIELD(Kit),
    FIELD(Kit, groves, FIELD_LIST, "For a track that has none of its own", 0, MAX_GROVES,
          .item = ITEM_STRUCT(Grove, GROVE_SCHEMA)),
    {0},
};
static const Schema KIT_SCHEMA = {"kit", sizeof(Kit), KIT_FIELDS,
                                  "Scenery that fits itself to any track."};

const AssetKind KIT_KIND = {"kits", &KIT_SCHEMA};
