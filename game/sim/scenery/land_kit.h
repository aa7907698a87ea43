/* Scenery that is placed by rule, wherever there is room, and so suits any road. */
#pragma once

#include "game/engine/data/assets.h"

enum { MAX_GROVES = 32, MAX_ROWS = 128 };

typedef LIST(Color) Palette;

typedef struct {
    Ref model;
    int32_t clumps, per_clump;
    float spread_m;
    Range distance_m, scale, points;
    Palette colors;
    bool aligned, afloat;
} Grove;

typedef enum { ALONG_LAP, ALONG_STRAIGHTS, ALONG_CORNERS, ALONG_START } RowStretch;
typedef enum { SIDE_LEFT, SIDE_RIGHT, SIDE_BOTH, SIDE_OUTSIDE, SIDE_OVER } RowSide;

typedef struct {
    Ref model, start_light;
    int32_t along, side, count;
    Range points, gap_m, scale;
    float from_m, step_m, share, turn_deg;
    Palette colors;
    bool afloat;
} Row;

typedef struct {
    Asset asset;
    LIST(Row) rows;
    LIST(Grove) groves;
} Kit;

extern const Schema GROVE_SCHEMA, ROW_SCHEMA;
extern const AssetKind KIT_KIND;

#define COLORS_FIELD(Struct, member, about)                                                        \
    FIELD(Struct, member, FIELD_LIST, about, 0, 16,                                                \
          .item = ITEM(Color, FIELD_COLOR, .fallback = {1, 1, 1, 1}))
#define AFLOAT_FIELD(Struct)                                                                       \
    FIELD(Struct, afloat, FIELD_BOOL, "It lies on the water, and never on land")
#define ROWS_FIELD(Struct)                                                                         \
    FIELD(Struct, rows, FIELD_LIST, "Scenery that lines the road; earlier rows get the room", 0,   \
          MAX_ROWS, .item = ITEM_STRUCT(Row, ROW_SCHEMA))
