#include "game/sim/town/town_plan.h"

#include "game/sim/components/components.h"
#include "game/sim/town/town.h"

enum { PLAN_VERSION = 1, MAX_THINGS = 2000, MAX_GRID_LINES = 26, MAX_PLACED = 20000 };
#define LEAST_SIDE_M 128.0f
#define MOST_AREA_M2 36e6f

#define POINT_ITEM ITEM(Vec2, FIELD_FLOAT, -TOWN_REACH_M, TOWN_REACH_M)
#define POINT_FIELD(Struct, member, about)                                                         \
    FIELD(Struct, member, FIELD_FLOAT, about, -TOWN_REACH_M, TOWN_REACH_M, .required = true)
#define TITLE_FIELD(Struct, key)                                                                   \
    FIELD_AS(key, Struct, title, FIELD_TEXT, "As players see it", .cosmetic = true)
#define CLASS_FIELD(Struct)                                                                        \
    FIELD_AS("class", Struct, road_class, FIELD_REF, "What kind of road", .required = true,        \
             .kind = "road_classes")
#define MATERIAL_FIELD(Struct, member, about, name)                                                \
    FIELD(Struct, member, FIELD_REF, about, .fallback_text = (name), .kind = "materials")
#define TINT_FIELD(Struct)                                                                         \
    FIELD(Struct, tint, FIELD_COLOR, "In place of that material's colour", .cosmetic = true)
#define LIST_FIELD(Struct, member, about, most, Item, schema)                                      \
    FIELD(Struct, member, FIELD_LIST, about, 0, most, .item = ITEM_STRUCT(Item, schema))

static const Field JUNCTION_FIELDS[] = {
    FIELD(JunctionPlan, name, FIELD_TEXT, "For roads and street races", .required = true),
    POINT_FIELD(JunctionPlan, at, "East, north and up"),
    {0},
};
static const Schema JUNCTION_SCHEMA = {"junction", sizeof(JunctionPlan), JUNCTION_FIELDS};

static const Field ROAD_FIELDS[] = {
    TITLE_FIELD(StreetPlan, "name"),
    CLASS_FIELD(StreetPlan),
    FIELD(StreetPlan, through, FIELD_LIST, "The junctions that it joins, in order", 2, 100,
          .required = true, .item = JUNCTION_NAME_ITEM),
    FIELD(StreetPlan, bends, FIELD_LIST, "Corners to round off, on a road between two junctions", 0,
          100, .item = POINT_ITEM),
    FIELD(StreetPlan, radius_m, FIELD_FLOAT, "Of its bends, where there is room", 8, 2000,
          .fallback = {2000}),
    FIELD(StreetPlan, hump_m, FIELD_FLOAT, "Raises its middle; negative makes a dip", -50, 50),
    FIELD(StreetPlan, bridge, FIELD_BOOL,
          "It has parapets and piers, and the land passes under it"),
    {0},
};
static const Schema ROAD_SCHEMA = {"road", sizeof(StreetPlan), ROAD_FIELDS};

static const Field LINE_FIELDS[] = {
    POINT_FIELD(GridLine, at_m, "East for a column, north for a row"),
    CLASS_FIELD(GridLine),
    TITLE_FIELD(GridLine, "name"),
    {0},
};
static const Schema LINE_SCHEMA = {"grid line", sizeof(GridLine), LINE_FIELDS};

static const Field GAP_FIELDS[] = {
    FIELD(GridGap, from, FIELD_TEXT, "One of the grid's junctions", .required = true),
    FIELD(GridGap, to, FIELD_TEXT, "The next to it", .required = true),
    {0},
};
static const Schema GAP_SCHEMA = {"grid gap", sizeof(GridGap), GAP_FIELDS};

static const Field GRID_FIELDS[] = {
    FIELD(GridPlan, name, FIELD_TEXT,
          "Its south-west junction is NAME_a1, and the next east NAME_b1", .required = true),
    FIELD(GridPlan, height_m, FIELD_FLOAT, "Of all its junctions", -500, 500),
    FIELD(GridPlan, columns, FIELD_LIST, "From west to east", 2, MAX_GRID_LINES, .required = true,
          .item = ITEM_STRUCT(GridLine, LINE_SCHEMA)),
    FIELD(GridPlan, rows, FIELD_LIST, "From south to north", 2, MAX_GRID_LINES, .required = true,
          .item = ITEM_STRUCT(GridLine, LINE_SCHEMA)),
    LIST_FIELD(GridPlan, gaps, "Stretches to leave out", 200, GridGap, GAP_SCHEMA),
    {0},
};
static const Schema GRID_SCHEMA = {"street grid", sizeof(GridPlan), GRID_FIELDS};

static const Field RELIEF_FIELDS[] = {
    FIELD(TownRelief, along, FIELD_LIST, "A point or a line", 1, 16, .required = true,
          .item = POINT_ITEM),
    FIELD(TownRelief, radius_m, FIELD_FLOAT, "How far it reaches from that", 8, 4000,
          .required = true),
    FIELD(TownRelief, height_m, FIELD_FLOAT, "Of a hill, or the depth of water", 0.5, 400,
          .fallback = {3}),
    {0},
};
static const Schema RELIEF_SCHEMA = {"hill or water", sizeof(TownRelief), RELIEF_FIELDS};

static const Field LAND_FIELDS[] = {
    MATERIAL_FIELD(TownLand, surface, "Where no district says otherwise", "grass"),
    MATERIAL_FIELD(TownLand, shore, "Beside and under the water", "sand"),
    MATERIAL_FIELD(TownLand, rock, "Where it is steep", "dirt"),
    FIELD(TownLand, height_m, FIELD_FLOAT, "Of the plain", -500, 500),
    FIELD(TownLand, roughness_m, FIELD_FLOAT, "Of the knolls away from roads", 0, 30),
    FIELD(TownLand, rim_m, FIELD_FLOAT, "How far it rises towards the town's edges", 0, 200,
          .fallback = {24}),
    FIELD(TownLand, water_level_m, FIELD_FLOAT, "Of the sea, rivers and lakes alike", -500, 500,
          .fallback = {-2.5}),
    LIST_FIELD(TownLand, hills, "They add up", 32, TownRelief, RELIEF_SCHEMA),
    LIST_FIELD(TownLand, waters, "They cut through hills", 32, TownRelief, RELIEF_SCHEMA),
    {0},
};
static const Schema TOWN_LAND_SCHEMA = {"town land", sizeof(TownLand), LAND_FIELDS};

static const Field CHOICE_FIELDS[] = {
    FIELD(BuildingChoice, building, FIELD_REF, "What may stand here", .required = true,
          .overrides = true, .kind = "buildings"),
    FIELD(BuildingChoice, weight, FIELD_FLOAT, "How often, against the others", 0.01, 100,
          .fallback = {1}),
    {0},
};
static const Schema CHOICE_SCHEMA = {"building choice", sizeof(BuildingChoice), CHOICE_FIELDS};

static const Field FURNITURE_FIELDS[] = {
    FIELD(Furniture, entity, FIELD_REF, "At most 0.7 m deep, or it is in people's way",
          .required = true, .kind = "entities"),
    FIELD(Furniture, step_m, FIELD_FLOAT, "From one to the next, on average", 10, 2000,
          .required = true),
    {0},
};
static const Schema FURNITURE_SCHEMA = {"street furniture", sizeof(Furniture), FURNITURE_FIELDS};

static const Field DISTRICT_FIELDS[] = {
    TITLE_FIELD(District, "name"),
    FIELD(District, outline, FIELD_LIST, "Its corners. Of two that overlap, the earlier counts", 3,
          32, .required = true, .item = POINT_ITEM),
    FIELD(District, ground, FIELD_REF, "Replaces the land's surface", .overrides = true,
          .kind = "materials"),
    TINT_FIELD(District),
    LIST_FIELD(District, frontage, "What lines its roads", 16, BuildingChoice, CHOICE_SCHEMA),
    FIELD(District, setback_m, FIELD_FLOAT, "From the pavement to those", 1, 40, .fallback = {6}),
    FIELD(District, gap_m, FIELD_RANGE, "Between them", 0.1, 200, .fallback = {4, 8}),
    FIELD(District, fence, FIELD_REF, "Panels of 3 m in front of them, if they are 4 m back",
          .kind = "entities"),
    LIST_FIELD(District, scatter, "What fills the rest", 16, BuildingChoice, CHOICE_SCHEMA),
    FIELD(District, scatter_step_m, FIELD_FLOAT, "From one spot for those to the next", 8, 200,
          .fallback = {20}),
    FIELD(District, scatter_share, FIELD_FLOAT, "Of the spots, that are taken", 0, 1,
          .fallback = {0.5}),
    FIELD(District, scatter_square, FIELD_BOOL, "They face north, south, east or west"),
    LIST_FIELD(District, furniture, "Along its kerbs", 8, Furniture, FURNITURE_SCHEMA),
    FIELD(District, parked_share, FIELD_FLOAT, "Of the room for parking, that is used", 0, 1,
          .fallback = {0.2}),
    {0},
};
static const Schema DISTRICT_SCHEMA = {"district", sizeof(District), DISTRICT_FIELDS};

static const Field PAINT_FIELDS[] = {
    FIELD(PaintPlan, shape, FIELD_ENUM, "A frame is a box's outline, and a ring an oval's",
          .names = NAMES("box", "frame", "ring", "chequer")),
    FIELD(PaintPlan, at, FIELD_FLOAT, "From the middle of the yard, or as a place's marks are",
          -500, 500, .required = true),
    FIELD(PaintPlan, size_m, FIELD_FLOAT, "Along x and y, before it is turned", 0.05f, 120,
          .required = true),
    FIELD(PaintPlan, turn_deg, FIELD_FLOAT, "Anticlockwise", -360, 360),
    FIELD(PaintPlan, line_m, FIELD_FLOAT, "The width of an outline, or of a chequer's squares",
          0.05f, 60, .fallback = {0.2f}),
    FIELD(PaintPlan, color, FIELD_COLOR, "Of the paint", .required = true),
    FIELD(PaintPlan, count, FIELD_INT, "How many", 1, 50, .fallback = {1}),
    FIELD(PaintPlan, step_m, FIELD_FLOAT, "From each to the next", -500, 500),
    FIELD(PaintPlan, under, FIELD_BOOL, "It is a ground that other paint lies on"),
    {0},
};
static const Schema PAINT_SCHEMA = {"painted patch", sizeof(PaintPlan), PAINT_FIELDS};

#define PAINT_FIELD(Struct)                                                                        \
    FIELD(Struct, paint, FIELD_LIST, "Markings, which are only seen", 0, 32, .cosmetic = true,     \
          .item = ITEM_STRUCT(PaintPlan, PAINT_SCHEMA))

static const Field YARD_FIELDS[] = {
    POINT_FIELD(YardPlan, at, "The middle of its surface"),
    FIELD(YardPlan, size_m, FIELD_FLOAT, "East and north, before it is turned", 2, 1000,
          .required = true),
    FIELD(YardPlan, turn_deg, FIELD_FLOAT, "Anticlockwise", -360, 360),
    MATERIAL_FIELD(YardPlan, surface, "What it is made of", "concrete"),
    TINT_FIELD(YardPlan),
    FIELD(YardPlan, quay, FIELD_BOOL, "It has walls down to the land, which does not rise to it"),
    PAINT_FIELD(YardPlan),
    {0},
};
static const Schema YARD_SCHEMA = {"yard", sizeof(YardPlan), YARD_FIELDS};

#define FIXTURE_FIELDS(key, folder)                                                                \
    FIELD_AS(key, TownFixture, what, FIELD_REF, "What stands here", .required = true,              \
             .overrides = true, .kind = (folder)),                                                 \
        POINT_FIELD(TownFixture, at, "East and north, on the land or a yard"),                     \
        FIELD(TownFixture, turn_deg, FIELD_FLOAT, "0 faces south, and 90 east", -360, 360),        \
        FIELD(TownFixture, count, FIELD_INT, "How many", 1, 200, .fallback = {1}),                 \
        FIELD(TownFixture, step_m, FIELD_FLOAT, "From each to the next", -500, 500),               \
        FIELD(TownFixture, afloat, FIELD_BOOL, "It lies on the water")

static const Field LANDMARK_FIELDS[] = {FIXTURE_FIELDS("building", "buildings"), {0}};
static const Schema LANDMARK_SCHEMA = {"town landmark", sizeof(TownFixture), LANDMARK_FIELDS};
static const Field PROP_FIELDS[] = {FIXTURE_FIELDS("entity", "entities"), {0}};
static const Schema PROP_SCHEMA = {"town prop", sizeof(TownFixture), PROP_FIELDS};

static const Field MARK_FIELDS[] = {
    FIELD(MarkPlan, name, FIELD_TEXT, "Such as cell or bay_1", .required = true),
    FIELD(MarkPlan, at, FIELD_FLOAT, "From the middle of the building, with the road towards -y",
          -200, 200, .required = true),
    FIELD(MarkPlan, turn_deg, FIELD_FLOAT, "0 faces the road", -360, 360),
    {0},
};
static const Schema MARK_SCHEMA = {"place mark", sizeof(MarkPlan), MARK_FIELDS};

static const Field PLACE_FIELDS[] = {
    FIELD(PlacePlan, name, FIELD_TEXT, "For missions and scripts", .required = true),
    TITLE_FIELD(PlacePlan, "title"),
    FIELD(PlacePlan, kind, FIELD_ENUM, "What can be done there", .cosmetic = true,
          .names =
              NAMES("spot", "home", "workshop", "dealer", "outfitter", "police", "depot", "track")),
    POINT_FIELD(PlacePlan, near, "It fronts the nearest street with pavements, on this side"),
    FIELD(PlacePlan, building, FIELD_REF, "Stands behind the forecourt", .required = true,
          .overrides = true, .kind = "buildings"),
    FIELD(PlacePlan, forecourt_m, FIELD_FLOAT, "Its width, at least 24, and its depth", 10, 200,
          .fallback = {28, 12}),
    FIELD(PlacePlan, door, FIELD_FLOAT, "Where a person stands, from the middle of the front wall",
          -100, 100, .fallback = {0, -1, 0}, .cosmetic = true),
    FIELD(PlacePlan, marks, FIELD_LIST, "Spots within it", 0, 32, .cosmetic = true,
          .item = ITEM_STRUCT(MarkPlan, MARK_SCHEMA)),
    PAINT_FIELD(PlacePlan),
    {0},
};
static const Schema PLACE_SCHEMA = {"place", sizeof(PlacePlan), PLACE_FIELDS};

static const Field TOWN_FIELDS[] = {
    FIELD(TownPlan, version, FIELD_INT, "Of this format", 1, PLAN_VERSION, .fallback = {1}),
    TITLE_FIELD(TownPlan, "name"),
    POINT_FIELD(TownPlan, least, "Its south-west corner"),
    POINT_FIELD(TownPlan, most, "Its north-east corner, rounded up to whole chunks of 64 m"),
    FIELD(TownPlan, seed, FIELD_INT, "For all that is placed by rule", 0, 1e9),
    FIELD(TownPlan, land, FIELD_STRUCT, "Before roads cut and fill it",
          .schema = &TOWN_LAND_SCHEMA),
    LIST_FIELD(TownPlan, junctions, "Where roads meet or end", MAX_THINGS, JunctionPlan,
               JUNCTION_SCHEMA),
    LIST_FIELD(TownPlan, grids, "Junctions and roads in rows and columns", 8, GridPlan,
               GRID_SCHEMA),
    LIST_FIELD(TownPlan, roads, "Between junctions", MAX_THINGS, StreetPlan, ROAD_SCHEMA),
    LIST_FIELD(TownPlan, districts, "They fill what is left free", 64, District, DISTRICT_SCHEMA),
    LIST_FIELD(TownPlan, yards, "Level squares, runways and quays", 100, YardPlan, YARD_SCHEMA),
    LIST_FIELD(TownPlan, places, "Where the player has business", 200, PlacePlan, PLACE_SCHEMA),
    LIST_FIELD(TownPlan, landmarks, "Buildings placed by hand", MAX_THINGS, TownFixture,
               LANDMARK_SCHEMA),
    LIST_FIELD(TownPlan, props, "Entities placed by hand", MAX_THINGS, TownFixture, PROP_SCHEMA),
    MATERIAL_FIELD(TownPlan, pavement, "Of pavements and forecourts", "paving"),
    MATERIAL_FIELD(TownPlan, concrete, "Of kerbs, parapets, piers and quay walls", "concrete"),
    FIELD(TownPlan, signal_post, FIELD_REF, "Carries a traffic light", .kind = "buildings",
          .fallback_text = "signal_post"),
    {0},
};

static int count_placed(const TownFixture *fixtures, int count) {
    int placed = 0;
    for (int i = 0; i < count; i++)
        placed += fixtures[i].count;
    return placed;
}

static bool check_plan(const void *value, Error *err) {
    const TownPlan *plan = value;
    float width_m = plan->most.x - plan->least.x, depth_m = plan->most.y - plan->least.y;
    if (width_m < LEAST_SIDE_M || depth_m < LEAST_SIDE_M || width_m * depth_m > MOST_AREA_M2)
        return error_set(err,
                         "from least to most is %g by %g m, expected at least %g m each way and "
                         "at most %g square km",
                         width_m, depth_m, LEAST_SIDE_M, MOST_AREA_M2 / 1e6f);
    int placed = count_placed(plan->landmarks.items, plan->landmarks.count) +
                 count_placed(plan->props.items, plan->props.count);
    if (placed > MAX_PLACED)
        return error_set(err, "landmarks and props place %d things, expected at most %d", placed,
                         MAX_PLACED);
    for (int i = 0; i < plan->yards.count; i++)
        if (!plan->yards.items[i].surface.name[0])
            return error_set(err, "yards[%d].surface must name a material", i);
    if (!plan->land.surface.name[0] || !plan->land.shore.name[0] || !plan->land.rock.name[0] ||
        !plan->pavement.name[0] || !plan->concrete.name[0])
        return error_set(err, "pavement, concrete and the land's surface, shore and rock must "
                              "each name a material");
    return true;
}

static const Schema TOWN_SCHEMA = {"town", sizeof(TownPlan), TOWN_FIELDS,
                                   "A town's streets, land and places. Lengths are in metres.",
                                   check_plan};

static bool check_district(const District *district, Error *err) {
    if (district->fence.target && !entity_check_placeable(&district->fence, err))
        return error_wrap(err, "fence");
    for (int i = 0; i < district->furniture.count; i++)
        if (!entity_check_placeable(&district->furniture.items[i].entity, err))
            return error_wrap(err, "furniture[%d]", i);
    return true;
}

static bool check_linked(const void *definition, Error *err) {
    const TownPlan *plan = definition;
    for (int i = 0; i < plan->districts.count; i++)
        if (!check_district(&plan->districts.items[i], err))
            return error_wrap(err, "districts[%d]", i);
    for (int i = 0; i < plan->props.count; i++)
        if (!entity_check_placeable(&plan->props.items[i].what, err))
            return error_wrap(err, "props[%d]", i);
    return town_check(plan, err);
}

const AssetKind TOWN_KIND = {"towns", &TOWN_SCHEMA, .check_linked = check_linked};
