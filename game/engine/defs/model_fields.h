/* Rows that the field tables of a model's parts share. */
#pragma once

#include "game/engine/defs/model.h"

#define POINT(Type) ITEM(Type, FIELD_FLOAT, -2000, 2000)

#define FINISH_FIELDS(Struct)                                                                      \
    FIELD_AS("color", Struct, finish.color, FIELD_COLOR, "Multiplies the paint and the texture",   \
             .fallback = {1, 1, 1, 1}),                                                            \
        FIELD_AS("paint", Struct, finish.paint, FIELD_ENUM,                                        \
                 "Takes one of the entity's two colours, glows with its car's brakes or "          \
                 "after dark, ripples, or is glass with a light behind it after dark",             \
                 .names = NAMES("none", "main", "secondary", "brake_light", "night_light",         \
                                "water", "window")),                                               \
        FIELD_AS("gloss", Struct, finish.gloss, FIELD_FLOAT, "Reflects the sun and sky", 0, 1),    \
        FIELD_AS("glow", Struct, finish.glow, FIELD_FLOAT, "Shines with no light on it", 0, 1)

#define LEVEL_FIELDS(Struct)                                                                       \
    FIELD(Struct, first_lod, FIELD_INT, "The first level of detail that has it; 0 is the nearest", \
          0, MAX_LODS - 1),                                                                        \
        FIELD(Struct, last_lod, FIELD_INT, "The last level of detail that has it", 0,              \
              MAX_LODS - 1, .fallback = {MAX_LODS - 1})
