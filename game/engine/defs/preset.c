#include "game/engine/defs/preset.h"

#include <string.h>

#include "common/memory.h"
#include "common/text.h"
#include "common/unused.h"

enum { MOST_LISTED = 64, SAMPLES_WHEN_ASKED = 4 };

static bool check_preset(const void *value, Error *err) {
    const Preset *preset = value;
    if (!preset->config_name[0])
        return error_set(err, "config_name is empty");
    if (preset->lighting == LIGHTING_VERTEX && (preset->shadow_cascades > 0 || preset->bloom > 0))
        return error_set(err, "shadow_cascades and bloom need lighting to be \"pixel\"");
    return true;
}

static const Field PRESET_FIELDS[] = {
    FIELD(Preset, config_name, FIELD_TEXT, "What `config.json` and `--preset` call it",
          .required = true),
    FIELD_AS("name", Preset, title, FIELD_TEXT, "As Settings shows it; default: its `config_name`"),
    FIELD(Preset, about, FIELD_TEXT, "One line for Settings"),
    FIELD(Preset, rank, FIELD_FLOAT, "Its place in the list; ours run from 1 to 5", 0, 100,
          .fallback = {10}),
    FIELD(Preset, lighting, FIELD_ENUM,
          "Where light is worked out. \"pixel\" brings sharp reflections, ripples, headlight "
          "beams and tone mapping",
          .names = NAMES("vertex", "pixel")),
    FIELD(Preset, samples, FIELD_INT, "Of antialiasing, for each pixel; 0 has none", 0, 16),
    FIELD(Preset, ground_textures, FIELD_BOOL, "Without them the ground has flat colours",
          .fallback = {1}),
    FIELD(Preset, detail, FIELD_FLOAT,
          "Multiplies the distances at which things coarsen and vanish", 0.2, 8, .fallback = {1}),
    FIELD(Preset, particles, FIELD_FLOAT, "The share of particles that are born", 0.05, 1,
          .fallback = {1}),
    FIELD(Preset, bloom, FIELD_FLOAT, "The glow around bright things", 0, 2),
    FIELD(Preset, lights, FIELD_INT, "Headlights and effects' lights that shine at once", 0,
          MAX_LIGHTS, .fallback = {4}),
    FIELD(Preset, shadow_cascades, FIELD_INT,
          "Maps of the sun's shadows, from near to far. With 0, things have soft patches", 0,
          MAX_CASCADES),
    FIELD(Preset, shadow_pixels, FIELD_INT, "Along the side of each map", 256, 4096,
          .fallback = {1024}),
    FIELD(Preset, shadow_reach_m, FIELD_FLOAT, "How far from the camera things have shadows", 20,
          1000, .fallback = {120}),
    {0},
};
static const Schema PRESET_SCHEMA = {"preset", sizeof(Preset), PRESET_FIELDS,
                                     "A choice under Graphics in Settings.", check_preset};

static void name_if_nameless(void *definition, Arena *arena UNUSED) {
    Preset *preset = definition;
    if (!preset->title[0])
        text_store(preset->title, sizeof preset->title, preset->config_name);
}

const AssetKind PRESET_KIND = {"presets", &PRESET_SCHEMA, .prepare = name_if_nameless};

/* A player's preset hides ours of the same config_name. */
static const Preset *find(const Assets *assets, const char *config_name) {
    AssetList all = assets_of_kind(assets, &PRESET_KIND);
    const Preset *found = NULL;
    for (int i = 0; i < all.count; i++) {
        const Preset *preset = (const Preset *)all.items[i];
        if (text_equal(preset->config_name, config_name) &&
            (!found || (found->asset.shipped && !preset->asset.shipped)))
            found = preset;
    }
    return found;
}

int presets_in_order(const Assets *assets, const Preset **presets, int capacity) {
    AssetList all = assets_of_kind(assets, &PRESET_KIND);
    int count = 0;
    for (int i = 0; i < all.count && count < capacity; i++) {
        const Preset *preset = (const Preset *)all.items[i];
        float rank = preset->rank;
        if (find(assets, preset->config_name) != preset)
            continue;
        int place = count++;
        for (; place > 0 && presets[place - 1]->rank > rank; place--)
            presets[place] = presets[place - 1];
        presets[place] = preset;
    }
    return count;
}

const Preset *preset_require(const Assets *assets, const char *config_name, Error *err) {
    const Preset *found = find(assets, config_name), *presets[MOST_LISTED];
    if (found)
        return found;
    AUTO(buffer_free) Buffer names = {0};
    int count = presets_in_order(assets, presets, MOST_LISTED);
    for (int i = 0; i < count; i++)
        buffer_printf(&names, "%s%s", i ? ", " : "", presets[i]->config_name);
    error_format(err, "there is no preset \"%s\"; there are %s", config_name, buffer_text(&names));
    return NULL;
}

const Preset *preset_for_graphics(const Assets *assets, const char *renderer) {
    /* The first that the name holds decides. */
    static const struct {
        const char *word, *preset;
    } KNOWN[] = {
        {"llvmpipe", "lowest"},
        {"softpipe", "lowest"},
        {"swrast", "lowest"},
        {"Software", "lowest"},
        {"SwiftShader", "lowest"},
        {"virgl", "low"},
        {"SVGA3D", "low"},
        {"V3D", "low"},
        {"Mali", "low"},
        {" HD Graphics", "low"},
        {"RTX", "highest"},
        {"Radeon RX", "high"},
        {"GTX", "high"},
        {"Arc", "high"},
        {"", "medium"},
    };
    size_t row = 0;
    while (!strstr(renderer, KNOWN[row].word))
        row++;
    return assets_find_shipped(assets, &PRESET_KIND, KNOWN[row].preset);
}

int preset_samples(const Preset *preset, Antialiasing antialiasing) {
    if (antialiasing == ANTIALIASING_ON && preset->samples < SAMPLES_WHEN_ASKED)
        return SAMPLES_WHEN_ASKED;
    return antialiasing == ANTIALIASING_OFF || preset->samples < 2 ? 0 : preset->samples;
}
