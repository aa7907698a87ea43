/* What a kart is put together from, and how its wheels meet each surface. */
#pragma once

#include "game/engine/defs/material.h"
#include "game/engine/vec.h"
#include "game/sim/kart/animations.h"

typedef enum { SLOT_CHASSIS, SLOT_ENGINE, SLOT_WHEELS, SLOT_GADGET, KART_SLOTS } KartSlot;
extern const char *const KART_SLOT_NAMES[];

enum { KART_WHEELS = 4, ABOUT_BYTES = 160 };

/* Factors, where 1 is ordinary. A kart's are its character's times its parts'. */
typedef struct {
    float speed, acceleration, turning, grip, weight;
    float boost, drift_charge, slipstream, trick, recovery, ability;
} KartFigures;

extern const Schema KART_FIGURES_SCHEMA;

KartFigures kart_figures_times(KartFigures a, const KartFigures *b);

/* How the wheels are seen to move. */
typedef enum {
    GAIT_ROLL,
    GAIT_BUMP,
    GAIT_WADE,
    GAIT_SKATE,
    GAIT_SWIM,
    GAIT_SCUTTLE,
    GAIT_CREEP
} Gait;

typedef struct {
    Ref material;
    float speed, grip;
    bool sinks, clings;
    int32_t gait;
} Traction;

extern const Schema TRACTION_SCHEMA;

typedef struct {
    Asset asset;
    char title[NAME_BYTES], about[ABOUT_BYTES];
    int32_t slot;
    KartFigures figures;
    LIST(Traction) surfaces;
    Ref model, tyre;
    Vec2 icon;
    Animations animations;
} KartPart;

extern const AssetKind KART_PART_KIND;

/* An empty slot means the character's own part. */
typedef struct {
    const KartPart *parts[KART_SLOTS];
} KartBuild;

typedef struct {
    char text[KART_SLOTS * NAME_BYTES];
} KartBuildText;

/* Parts' names with + between, in any order, such as "hauler+fish". A rival gets our part, even
 * where the player has one of the same name. */
bool kart_build_parse(const Assets *assets, const char *text, bool for_rival, KartBuild *build,
                      Error *err);
KartBuildText kart_build_text(const KartBuild *build);
bool kart_build_is_shipped(const KartBuild *build);
