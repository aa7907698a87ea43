/* A graphics preset: how much the renderer does. Nothing in one can change a race. */
#pragma once

#include "game/engine/data/assets.h"

enum { MAX_CASCADES = 3, MAX_LIGHTS = 16 };

/* The player's setting, which can overrule the preset. */
typedef enum { ANTIALIASING_AUTO, ANTIALIASING_ON, ANTIALIASING_OFF } Antialiasing;

typedef enum { LIGHTING_VERTEX, LIGHTING_PIXEL } Lighting;

typedef struct {
    Asset asset;
    char config_name[NAME_BYTES], title[NAME_BYTES], about[160];
    float rank;
    int32_t lighting, samples;
    bool ground_textures;
    float detail, particles, bloom;
    int32_t lights;
    int32_t shadow_cascades, shadow_pixels;
    float shadow_reach_m;
} Preset;

extern const AssetKind PRESET_KIND;

/* Fills `presets` from the cheapest up, one for each config_name, and gives how many there are. */
int presets_in_order(const Assets *assets, const Preset **presets, int capacity);

/* By its config_name. The error lists those that there are. */
const Preset *preset_require(const Assets *assets, const char *config_name, Error *err);

/* The best of ours that a machine should manage, judging by GL_RENDERER. */
const Preset *preset_for_graphics(const Assets *assets, const char *renderer);

/* For each pixel; 0 means no antialiasing. */
int preset_samples(const Preset *preset, Antialiasing antialiasing);
