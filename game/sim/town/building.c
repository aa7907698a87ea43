#include "game/sim/town/building.h"

static const Field SOLID_FIELDS[] = {
    FIELD(Solid, shape, FIELD_ENUM, "Ramps and stairs rise towards +y",
          .names = NAMES("box", "ramp", "stairs")),
    FIELD(Solid, at, FIELD_FLOAT, "The middle of its base", -200, 200),
    FIELD(Solid, size_m, FIELD_FLOAT, "In x, y and z", 0.1, 200, .required = true),
    FIELD(Solid, turn_deg, FIELD_FLOAT, "Anticlockwise", -360, 360),
    FIELD(Solid, color, FIELD_COLOR, "With a colour it is drawn; without, the model shows it",
          .cosmetic = true),
    {0},
};
static const Schema SOLID_SCHEMA = {"solid", sizeof(Solid), SOLID_FIELDS};

#define PALETTE_FIELD(member, about)                                                               \
    FIELD(Building, member, FIELD_LIST, about, 0, 16, .cosmetic = true,                            \
          .item = ITEM(Color, FIELD_COLOR, .fallback = {1, 1, 1, 1}))

static const Field FIELDS[] = {
    FIELD(Building, size_m, FIELD_FLOAT, "The room that it takes: width, depth and height", 0.1,
          200, .required = true),
    FIELD(Building, hollow, FIELD_BOOL, "That box is not itself solid"),
    FIELD(Building, solids, FIELD_LIST, "What else is solid", 0, 64,
          .item = ITEM_STRUCT(Solid, SOLID_SCHEMA)),
    FIELD(Building, material, FIELD_REF, "Of all that is solid", .fallback_text = "concrete",
          .kind = "materials"),
    FIELD(Building, stretch, FIELD_RANGE, "Multiplies the height of each one", 0.25, 4,
          .fallback = {1, 1}),
    FIELD(Building, slope_m, FIELD_FLOAT, "The most that the land may fall under it, by rule", 0,
          50, .fallback = {1.6}),
    FIELD(Building, model, FIELD_REF, "With its origin in the middle of the base", .cosmetic = true,
          .kind = "models"),
    FIELD(Building, model_scale, FIELD_FLOAT, "Fits the model to size_m", 0.01, 100,
          .fallback = {1, 1, 1}, .cosmetic = true),
    FIELD(Building, model_turn_deg, FIELD_FLOAT, "Makes the model face -y", -360, 360,
          .cosmetic = true),
    PALETTE_FIELD(colors, "Each takes one as its main paint"),
    PALETTE_FIELD(secondaries, "And one of these as its second"),
    {0},
};

static bool check_building(const void *value, Error *err) {
    const Building *building = value;
    return building->material.name[0] || error_set(err, "material must name a material");
}

static const Schema SCHEMA = {"building", sizeof(Building), FIELDS,
                              "A house, a tree, a ramp or anything else that stands in a town.",
                              check_building};

const AssetKind BUILDING_KIND = {"buildings", &SCHEMA};
