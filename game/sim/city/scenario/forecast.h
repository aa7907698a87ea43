/* Where the bot expects someone else to be over the next few seconds. */
#pragma once

#include "game/sim/city/traffic/sightings.h"

enum { FORECAST_STEPS = 20 };

#define FORECAST_STEP_S 0.15f

typedef struct {
    Vec3 center, nose;
} Outlook;

typedef struct {
    const Sighting *seen;
    Outlook steps[FORECAST_STEPS + 1]; /* from now on */
} Forecast;

/* It keeps its speed. Traffic takes the turn that it shows; anyone else goes straight on. */
void forecast_make(const Town *town, const Sighting *seen, Forecast *out);
