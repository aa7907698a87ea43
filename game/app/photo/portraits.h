/* People for a sheet: standing, frame by frame through a clip, or in a car's seats. */
#pragma once

#include "common/cli.h"
#include "game/app/photo/sheet.h"
#include "game/sim/city/people/persona.h"

typedef struct {
    CliWords outfits; /* a row for each; with none, their own */
    CliWords clips;   /* likewise; each is one action, or several that play together, joined by + */
    int64_t frames;   /* pictures of each clip */
    const char *seated; /* the name of a car */
} PortraitOptions;

bool portraits_add(Subjects *subjects, const Assets *assets, const Persona *persona,
                   const PortraitOptions *options, Error *err);
