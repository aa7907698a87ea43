/* Who drives a kart. A character starts with a Car, so that it can stand wherever a race names one.
 */
#pragma once

#include "game/sim/car/car.h"
#include "game/sim/kart/power.h"

typedef struct {
    Car car;
    char about[ABOUT_BYTES];
    KartFigures figures;
    Ref ability;
    float recharge_s;
    Ref parts[KART_SLOTS];
    Ref model;
    Animations animations;
} Character;

extern const AssetKind CHARACTER_KIND;

/* NULL for a real car. */
static inline const Character *character_of(const Car *car) {
    return car && car->asset.kind == &CHARACTER_KIND ? (const Character *)car : NULL;
}

/* With the character's own part in each empty slot. */
KartBuild character_complete(const Character *character, KartBuild build);
KartFigures character_figures(const Character *character, const KartBuild *build);
