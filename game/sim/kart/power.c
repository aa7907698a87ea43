#include "game/sim/kart/power.h"

#include "game/engine/defs/effect.h"
#include "game/sim/components/components.h"

static const Field LAUNCH_FIELDS[] = {
    FIELD(Launch, entity, FIELD_REF, "A type with a weapon", .kind = "entities"),
    FIELD(Launch, count, FIELD_INT, "How many at once", 1, 8, .fallback = {1}),
    FIELD(Launch, spread_deg, FIELD_FLOAT, "Between each and the next", 0, 90),
    FIELD(Launch, backwards, FIELD_BOOL,
          "It goes behind. Otherwise it does so only with the brake on"),
    {0},
};
static const Schema LAUNCH_SCHEMA = {"launch", sizeof(Launch), LAUNCH_FIELDS};

#define CHARM(key, charm, about) FIELD_AS(key, Power, charms_s[charm], FIELD_FLOAT, about, 0, 60)

static const Field FIELDS[] = {
    FIELD_AS("name", Power, title, FIELD_TEXT, "As players see it", .required = true,
             .cosmetic = true),
    FIELD(Power, about, FIELD_TEXT, "What it does, in a line", .cosmetic = true),
    FIELD(Power, weights, FIELD_FLOAT, "In a crate: for the leader, mid-field and the last", 0,
          1000),
    FIELD(Power, uses, FIELD_INT, "Of an item", 1, 9, .fallback = {1}),
    FIELD(Power, boost_mps, FIELD_FLOAT, "Added to top speed", 0, 15),
    FIELD(Power, boost_s, FIELD_FLOAT, "For this long", 0, 20),
    FIELD(Power, leap_mps, FIELD_FLOAT, "Throws the kart upwards", 0, 15),
    CHARM("shield_s", CHARM_SHIELD, "A shield takes one hit in this time"),
    CHARM("phase_s", CHARM_PHASE, "It passes through karts, weapons and hazards"),
    CHARM("all_terrain_s", CHARM_ALL_TERRAIN, "No surface slows or sinks it"),
    CHARM("ram_s", CHARM_RAM, "Karts that it touches spin out"),
    CHARM("tow_s", CHARM_TOW, "It goes faster while a kart is ahead and near"),
    FIELD(Power, steals, FIELD_BOOL, "Takes the item of the nearest kart ahead that has no shield"),
    FIELD(Power, launch, FIELD_STRUCT, "What it throws or drops", .schema = &LAUNCH_SCHEMA),
    FIELD(Power, effect, FIELD_REF, "Plays at the kart", .cosmetic = true, .kind = "effects"),
    FIELD(Power, icon, FIELD_FLOAT, "Its cell on the icon sheet, for the HUD", 0, 255,
          .fallback = {0, 4}, .cosmetic = true),
    FIELD(Power, model, FIELD_REF, "Follows the kart that holds it", .cosmetic = true,
          .kind = "models"),
    {0},
};
static const Schema SCHEMA = {"power", sizeof(Power), FIELDS,
                              "An item from a crate, or a character's ability."};

static bool check_linked(const void *definition, Error *err) {
    const Power *power = definition;
    const EntityType *launched = power->launch.entity.target;
    if (launched && !launched->tuning[WEAPON])
        return error_set(err, "launch.entity is \"%s\", expected a type with a weapon",
                         launched->asset.name);
    return effect_check_harmless(&power->effect, "effect", err);
}

const AssetKind POWER_KIND = {"powers", &SCHEMA, .check_linked = check_linked};

float power_weight(const Power *power, float backness) {
    Vec3 weights = power->weights;
    return backness < 0.5f ? lerpf(weights.x, weights.y, 2 * backness)
                           : lerpf(weights.y, weights.z, 2 * backness - 1);
}
