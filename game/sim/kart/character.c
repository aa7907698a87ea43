#include "game/sim/kart/character.h"

#include "game/sim/components/components.h"

#define PART(key, slot)                                                                            \
    FIELD_AS(key, Character, parts[slot], FIELD_REF, "Of its own kart", .required = true,          \
             .overrides = true, .kind = "kart_parts")

static const Field FIELDS[] = {
    FIELD(Character, car, FIELD_STRUCT,
          "Its name, paint and engine sound, and the kart's wheels, hull and mass",
          .required = true, .schema = &CAR_SCHEMA),
    FIELD(Character, about, FIELD_TEXT, "A line for the workshop", .cosmetic = true),
    FIELD(Character, figures, FIELD_STRUCT, "What it changes", .schema = &KART_FIGURES_SCHEMA),
    FIELD(Character, ability, FIELD_REF, "What its ability does", .required = true,
          .kind = "powers"),
    FIELD(Character, recharge_s, FIELD_FLOAT, "Between two uses, and before the first", 1, 300,
          .fallback = {20}),
    PART("chassis", SLOT_CHASSIS),
    PART("engine", SLOT_ENGINE),
    PART("wheels", SLOT_WHEELS),
    PART("gadget", SLOT_GADGET),
    FIELD(Character, model, FIELD_REF, "Of the driver", .cosmetic = true, .kind = "models"),
    FIELD(Character, animations, FIELD_STRUCT, "Of that model", .cosmetic = true,
          .schema = &ANIMATIONS_SCHEMA),
    {0},
};
static const Schema SCHEMA = {"character", sizeof(Character), FIELDS, "A kart's driver."};

static bool check_linked(const void *definition, Error *err) {
    const Character *character = definition;
    const EntityType *type = character->car.entity.target;
    if (!type || !type->tuning[KART] || !type->tuning[PILOT])
        return error_set(err, "car.entity is \"%s\", expected a type with a kart and a pilot",
                         character->car.entity.name);
    if (character->car.wheels.count != KART_WHEELS)
        return error_set(err, "car.wheels has %d, expected %d", character->car.wheels.count,
                         KART_WHEELS);
    for (int slot = 0; slot < KART_SLOTS; slot++) {
        const KartPart *part = character->parts[slot].target;
        if (part->slot != slot)
            return error_set(err, "%s is \"%s\", which is for the slot \"%s\"",
                             KART_SLOT_NAMES[slot], part->asset.name, KART_SLOT_NAMES[part->slot]);
    }
    return true;
}

const AssetKind CHARACTER_KIND = {"characters", &SCHEMA, .check_linked = check_linked};

KartBuild character_complete(const Character *character, KartBuild build) {
    for (int slot = 0; slot < KART_SLOTS; slot++)
        build.parts[slot] = build.parts[slot] ?: character->parts[slot].target;
    return build;
}

KartFigures character_figures(const Character *character, const KartBuild *build) {
    KartBuild whole = character_complete(character, *build);
    KartFigures figures = character->figures;
    for (int slot = 0; slot < KART_SLOTS; slot++)
        figures = kart_figures_times(figures, &whole.parts[slot]->figures);
    return figures;
}
