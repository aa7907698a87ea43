/* What things are made of, and what is seen and heard when two materials meet. */
#pragma once

#include "game/engine/data/assets.h"

typedef struct {
    Asset asset;
    float grip, rolling_drag, looseness, roughness_m;
    Color color;
    Ref texture;
    float texture_m, gloss;
    bool water;
} Material;

typedef struct {
    LIST(Ref) between;
    Ref impact, sound, slide, roll;
    Range impulse_ns;
} ContactRule;

typedef struct {
    Asset asset;
    LIST(ContactRule) rules;
} ContactTable;

extern const AssetKind MATERIAL_KIND, CONTACT_TABLE_KIND;

/* The rule for exactly this pair, else one that names just one of the two, else NULL. */
const ContactRule *contact_rule_for(AssetList tables, const Material *a, const Material *b);
