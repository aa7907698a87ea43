/* Data files as text, and how they build on one another through "extends" and "use". */
#pragma once

#include "common/json.h"
#include "game/engine/data/assets.h"

enum { DATA_FORMAT_VERSION = 1, SOURCE_MAX_BYTES = 32 << 20 };

extern const AssetKind PART_KIND;

typedef struct {
    const AssetKind *kind;
    char name[NAME_BYTES];
    char *file; /* as errors show it */
    bool shipped;
    bool baked; /* its definition is in the pack; the text is here for other files to build on */
    Buffer bytes;
    json_t *json; /* parsed when first needed */
} Source;

typedef struct {
    Source **items; /* borrowed */
    size_t count, capacity;
} SourceSet;

void source_free(Source **source);
void source_set_free(SourceSet *set);
bool source_is_raw(const Source *source);

/* Adds the definition that `source` describes to `assets`. On failure `culprit` is the file at
 * fault, which may be one that `source` extends or uses. */
bool source_load(const SourceSet *set, Source *source, Assets *assets, const Source **culprit,
                 Error *err);
