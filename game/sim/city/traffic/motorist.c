#include "game/sim/city/traffic/motorist.h"

static const Field TUNING_FIELDS[] = {
    FIELD(MotoristTuning, horn, FIELD_REF, "Is played when it hoots", .cosmetic = true,
          .kind = "effects"),
    {0},
};
const Schema MOTORIST_TUNING = {"motorist", sizeof(MotoristTuning), TUNING_FIELDS};

static const Field STATE_FIELDS[] = {
    FIELD(Motorist, hands, FIELD_INT, .max = HANDS_PLAYER),
    {0},
};
const Schema MOTORIST_STATE = {"motorist", sizeof(Motorist), STATE_FIELDS};
