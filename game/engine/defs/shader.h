/* GLSL source. The view compiles it. */
#pragma once

#include "game/engine/data/assets.h"

typedef struct {
    Asset asset;
    LIST(uint8_t) text; /* with no NUL after it */
} Shader;

extern const AssetKind SHADER_KIND;
