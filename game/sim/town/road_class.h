/* A kind of road in a town: its cross-section, its rules and what stands along it. */
#pragma once

#include "game/engine/data/assets.h"

enum { MAX_LANES_EACH_WAY = 3, MAX_ROAD_RANK = 9 };

typedef enum { LINES_NONE, LINES_STREET, LINES_HIGHWAY, LINES_RACEWAY } RoadLines;

typedef struct {
    Asset asset;
    int32_t lanes, rank;
    bool one_way, lights, parking, frontage;
    float lane_m, shoulder_m, median_m, pavement_m;
    float limit_kmh, traffic;
    Ref surface, lamp;
    float lamp_step_m;
    int32_t lines;
} RoadClass;

extern const AssetKind ROAD_CLASS_KIND;

/* From the centre line to the kerb. */
static inline float road_half_width_m(const RoadClass *road) {
    float lanes_m = (float)road->lanes * road->lane_m;
    return (road->one_way ? lanes_m / 2 : lanes_m + road->median_m / 2) + road->shoulder_m;
}
