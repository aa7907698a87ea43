#include "game/sim/components/damage.h"

static const Field FLAP_FIELDS[] = {
    FIELD(Flap, state, FIELD_ENUM, .names = NAMES("shut", "loose", "torn_off")),
    FIELD(Flap, angle_rad, FIELD_FLOAT, .max = 2),
    FIELD(Flap, swing_radps, FIELD_FLOAT, .min = -100, .max = 100),
    FIELD(Flap, strain, FIELD_FLOAT, .max = 1),
    {0},
};
static const Schema FLAP_SCHEMA = {"flap", sizeof(Flap), FLAP_FIELDS};

/* Only health changes how the car drives. */
static const Field FIELDS[] = {
    FIELD(Damage, health, FIELD_FLOAT, .max = 1, .fallback = {1}),
    FIELD(Damage, dents, FIELD_ARRAY, .cosmetic = true, .item = ITEM(float, FIELD_FLOAT, 0, 1)),
    FIELD(Damage, flaps, FIELD_ARRAY, .cosmetic = true, .item = ITEM_STRUCT(Flap, FLAP_SCHEMA)),
    {0},
};
const Schema DAMAGE_SCHEMA = {"damage", sizeof(Damage), FIELDS};
