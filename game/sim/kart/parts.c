#include "game/sim/kart/parts.h"

#include <stdio.h>
#include <string.h>

#include "common/memory.h"
#include "common/text.h"

const char *const KART_SLOT_NAMES[] = {"chassis", "engine", "wheels", "gadget", NULL};

#define FIGURE(member, about)                                                                      \
    FIELD(KartFigures, member, FIELD_FLOAT, about, 0.5, 2, .fallback = {1})

static const Field FIGURE_FIELDS[] = {
    FIELD(KartFigures, speed, FIELD_FLOAT, "Top speed", 0.7, 1.2, .fallback = {1}),
    FIGURE(acceleration, "How soon it gets there"),
    FIELD(KartFigures, turning, FIELD_FLOAT, "How tightly it turns", 0.7, 1.3, .fallback = {1}),
    FIGURE(grip, "How little it slides"),
    FIGURE(weight, "Who gives way in a shove or a blast"),
    FIGURE(boost, "How long every boost lasts"),
    FIGURE(drift_charge, "How fast a drift charges"),
    FIGURE(slipstream, "How fast a slipstream builds"),
    FIGURE(trick, "How fast tricks are done"),
    FIGURE(recovery, "How fast it gets over a hit"),
    FIGURE(ability, "How fast the ability comes back"),
    {0},
};
const Schema KART_FIGURES_SCHEMA = {"kart figures", sizeof(KartFigures), FIGURE_FIELDS,
                                    "Factors. A kart's are its character's times its parts'."};

KartFigures kart_figures_times(KartFigures a, const KartFigures *b) {
    for (const Field *field = FIGURE_FIELDS; field->key; field++)
        *(float *)((char *)&a + field->offset) *= *(const float *)((const char *)b + field->offset);
    return a;
}

static const Field TRACTION_FIELDS[] = {
    FIELD(Traction, material, FIELD_REF, "Of the road's triangle", .required = true,
          .overrides = true, .kind = "materials"),
    /* Never nothing, so that no surface is a trap. */
    FIELD(Traction, speed, FIELD_FLOAT, "Multiplies top speed", 0.25, 1.3, .fallback = {1}),
    FIELD(Traction, grip, FIELD_FLOAT, "Multiplies grip", 0.1, 2, .fallback = {1}),
    FIELD(Traction, sinks, FIELD_BOOL, "The kart wipes out, and respawns"),
    FIELD(Traction, clings, FIELD_BOOL, "Down is towards this surface, whichever way it faces"),
    FIELD(Traction, gait, FIELD_ENUM, "How the wheels are seen to move", .cosmetic = true,
          .names = NAMES("roll", "bump", "wade", "skate", "swim", "scuttle", "creep")),
    {0},
};
const Schema TRACTION_SCHEMA = {"traction", sizeof(Traction), TRACTION_FIELDS};

static const Field PART_FIELDS[] = {
    FIELD_AS("name", KartPart, title, FIELD_TEXT, "As players see it", .required = true,
             .cosmetic = true),
    FIELD(KartPart, about, FIELD_TEXT, "A line for the workshop", .cosmetic = true),
    FIELD(KartPart, slot, FIELD_ENUM, "Where it goes", .required = true, .names = KART_SLOT_NAMES),
    FIELD(KartPart, figures, FIELD_STRUCT, "What it changes", .schema = &KART_FIGURES_SCHEMA),
    FIELD(KartPart, surfaces, FIELD_LIST, "Where wheels do better or worse than the kart's usual",
          0, 32, .item = ITEM_STRUCT(Traction, TRACTION_SCHEMA)),
    FIELD(KartPart, icon, FIELD_FLOAT, "Its cell on the icon sheet, for the HUD", 0, 255,
          .fallback = {0, 4}, .cosmetic = true),
    FIELD(KartPart, model, FIELD_REF, "As it is seen on the kart", .cosmetic = true,
          .kind = "models"),
    FIELD(KartPart, animations, FIELD_STRUCT, "Of that model", .cosmetic = true,
          .schema = &ANIMATIONS_SCHEMA),
    FIELD(KartPart, tyre, FIELD_REF, "Wheels' material, for the contact table", .cosmetic = true,
          .kind = "materials"),
    {0},
};

static bool check_part(const void *value, Error *err) {
    const KartPart *part = value;
    return part->slot == SLOT_WHEELS || part->surfaces.count == 0 ||
           error_set(err, "surfaces is only for wheels, and slot is \"%s\"",
                     KART_SLOT_NAMES[part->slot]);
}

static const Schema PART_SCHEMA = {"kart part", sizeof(KartPart), PART_FIELDS,
                                   "A chassis, an engine, a set of wheels or a gadget.",
                                   check_part};

const AssetKind KART_PART_KIND = {"kart_parts", &PART_SCHEMA};

bool kart_build_parse(const Assets *assets, const char *text, bool for_rival, KartBuild *build,
                      Error *err) {
    *build = (KartBuild){0};
    while (*(text += strspn(text, "+"))) {
        size_t length = strcspn(text, "+");
        AUTO_FREE char *name = text_format("%.*s", (int)length, text);
        const KartPart *part =
            for_rival ? assets_find_shipped(assets, &KART_PART_KIND, name) : NULL;
        part = part ?: assets_require(assets, &KART_PART_KIND, name, err);
        if (!part)
            return false;
        if (build->parts[part->slot])
            return error_set(err, "\"%s\" and \"%s\" are both for the slot \"%s\"",
                             build->parts[part->slot]->asset.name, name,
                             KART_SLOT_NAMES[part->slot]);
        build->parts[part->slot] = part;
        text += length;
    }
    return true;
}

KartBuildText kart_build_text(const KartBuild *build) {
    KartBuildText result = {""};
    for (int slot = 0; slot < KART_SLOTS; slot++) {
        size_t used = strlen(result.text);
        if (build->parts[slot])
            snprintf(result.text + used, sizeof result.text - used, "%s%s", used ? "+" : "",
                     build->parts[slot]->asset.name);
    }
    return result;
}

bool kart_build_is_shipped(const KartBuild *build) {
    for (int slot = 0; slot < KART_SLOTS; slot++)
        if (build->parts[slot] && !build->parts[slot]->asset.shipped)
            return false;
    return true;
}
