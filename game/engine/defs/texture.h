/* Pictures: a PNG file, or layers that are painted from a JSON file. */
#pragma once

#include "game/engine/data/assets.h"
#include "game/engine/vec.h"

enum { TEXTURE_MAX_SIDE = 4096 };

typedef enum { PATTERN_FILL, PATTERN_NOISE, PATTERN_CHECKER, PATTERN_DISC, PATTERN_STROKE } Pattern;

typedef struct {
    int32_t pattern;
    Color color;
    Vec2 cells;
    Vec2 at;
    float radius, softness, roughness;
    LIST(Vec2) points;
} TextureLayer;

typedef struct {
    Asset asset;
    int32_t width, height;
    LIST(TextureLayer) layers;
    LIST(uint8_t) pixels; /* RGBA as on a screen, not premultiplied, top row first */
} Texture;

extern const AssetKind TEXTURE_KIND;
