#include "game/engine/defs/material.h"

#include "game/engine/defs/effect.h"

static const Field MATERIAL_FIELDS[] = {
    FIELD(Material, grip, FIELD_FLOAT, "Multiplies a tyre's grip", 0.02, 3, .fallback = {1}),
    FIELD(Material, rolling_drag, FIELD_FLOAT, "Holds a wheel back by this share of its load", 0, 1,
          .fallback = {0.012}),
    FIELD(Material, looseness, FIELD_FLOAT,
          "On loose ground, tyres grip best at wider angles and lose less in a slide", 0, 1),
    FIELD(Material, roughness_m, FIELD_FLOAT, "The height of the bumps that wheels feel on it", 0,
          0.05),
    FIELD(Material, color, FIELD_COLOR, "Of ground that is made of it", .fallback = {1, 1, 1, 1},
          .cosmetic = true),
    FIELD(Material, texture, FIELD_REF, "Likewise", .cosmetic = true, .kind = "textures"),
    FIELD(Material, texture_m, FIELD_FLOAT, "The texture repeats after this distance", 0.1, 1000,
          .fallback = {8}, .cosmetic = true),
    FIELD(Material, gloss, FIELD_FLOAT, "Of ground that is made of it", 0, 1, .cosmetic = true),
    FIELD(Material, water, FIELD_BOOL, "Ground that is made of it is drawn as water",
          .cosmetic = true),
    {0},
};
static const Schema MATERIAL_SCHEMA = {
    "material", sizeof(Material), MATERIAL_FIELDS,
    "Every triangle of the ground and every body has one. Wheels and contacts read it."};

const AssetKind MATERIAL_KIND = {"materials", &MATERIAL_SCHEMA};

static const Field RULE_FIELDS[] = {
    FIELD(ContactRule, between, FIELD_LIST, "Two materials, or one that meets any other", 1, 2,
          .required = true, .item = ITEM(Ref, FIELD_REF, .required = true, .kind = "materials")),
    FIELD(ContactRule, impact, FIELD_REF, "Plays once, at a hit", .kind = "effects"),
    FIELD(ContactRule, sound, FIELD_REF, "Likewise", .kind = "sounds"),
    FIELD(ContactRule, impulse_ns, FIELD_RANGE,
          "The weakest hit that counts, and the one that plays at full strength", 0, 1e6,
          .fallback = {400, 6000}),
    FIELD(ContactRule, slide, FIELD_REF, "Runs while they scrape, or a tyre skids",
          .kind = "effects"),
    FIELD(ContactRule, roll, FIELD_REF, "Runs while a tyre rolls, by its speed", .kind = "effects"),
    {0},
};
static const Schema RULE_SCHEMA = {"contact rule", sizeof(ContactRule), RULE_FIELDS};

static const Field TABLE_FIELDS[] = {
    FIELD(ContactTable, rules, FIELD_LIST, "A player's rule wins over ours for the same pair", 0,
          512, .item = ITEM_STRUCT(ContactRule, RULE_SCHEMA)),
    {0},
};
static const Schema TABLE_SCHEMA = {"contact table", sizeof(ContactTable), TABLE_FIELDS,
                                    "What is seen and heard when two materials meet."};

static bool check_rules(const void *definition, Error *err) {
    const ContactTable *table = definition;
    for (int i = 0; i < table->rules.count; i++) {
        const ContactRule *rule = &table->rules.items[i];
        if (!effect_check_harmless(&rule->impact, "impact", err) ||
            !effect_check_harmless(&rule->slide, "slide", err) ||
            !effect_check_harmless(&rule->roll, "roll", err))
            return error_wrap(err, "rules[%d]", i);
    }
    return true;
}

const AssetKind CONTACT_TABLE_KIND = {"contacts", &TABLE_SCHEMA, .check_linked = check_rules};

/* How many of the pair's materials the rule names, or 0 if it names any other. */
static int fit_of(const ContactRule *rule, const Material *a, const Material *b) {
    const void *first = rule->between.items[0].target;
    if (rule->between.count == 1)
        return first == a || first == b;
    const void *second = rule->between.items[1].target;
    return (first == a && second == b) || (first == b && second == a) ? 2 : 0;
}

const ContactRule *contact_rule_for(AssetList tables, const Material *a, const Material *b) {
    const ContactRule *best = NULL;
    int best_score = 0;
    for (int t = 0; t < tables.count; t++) {
        const ContactTable *table = (const ContactTable *)tables.items[t];
        for (int i = 0; i < table->rules.count; i++) {
            int fit = fit_of(&table->rules.items[i], a, b);
            int score = fit ? 2 * fit + !table->asset.shipped : 0;
            if (score > best_score) {
                best = &table->rules.items[i];
                best_score = score;
            }
        }
    }
    return best;
}
