/* The game's components, and the entity types that data files make of them. A new component is one
 * name here, one row in each table of components.c, and its system's row in race.c or city.c. */
#pragma once

#include "game/engine/defs/model.h"
#include "game/engine/ecs/systems.h"

/* Start hooks run in this order, so each may rely on those before it. */
enum {
    TRANSFORM,
    VEHICLE,
    KART,
    BODY,
    RACER,
    CONTROLS,
    DRIVER,
    PILOT,
    WEAPON,
    PICKUP,
    HAZARD,
    MOTION,
    TRIGGER,
    BREAKABLE,
    LIFETIME,
    ATTACHMENT,
    LOOK,
    WHEEL,
    ANIMATOR,
    EMITTER,
    CHILDREN,
    BODYWORK,
    MOTORIST,
    COMPONENT_COUNT,
};

typedef struct Race Race;

extern const Component COMPONENTS[COMPONENT_COUNT];
extern const AssetKind ENTITY_KIND;

/* Whether the type can be spawned by itself: it is not a car, or a part of something. */
bool entity_check_placeable(const Ref *type, Error *err);
/* Whether the type leaves every race as it is. */
bool entity_check_cosmetic(const Ref *type, Error *err);
