/* What crashes do to a car: dents where it was hit, doors and lids that come loose, swing and tear
 * off, and a weaker engine. Every vehicle has it, whatever its entity type lists. */
#pragma once

#include "game/sim/car/car.h"

typedef enum {
    PANEL_FRONT,
    PANEL_REAR,
    PANEL_LEFT,
    PANEL_RIGHT,
    PANEL_ROOF,
    PANEL_FRONT_LEFT,
    PANEL_FRONT_RIGHT,
    PANEL_REAR_LEFT,
    PANEL_REAR_RIGHT,
    PANEL_COUNT,
} Panel;

/* Doors hinge at their front edge, the bonnet at its rear and the boot at its front. */
typedef enum { FLAP_LEFT_DOOR, FLAP_RIGHT_DOOR, FLAP_BONNET, FLAP_BOOT, FLAP_COUNT } FlapName;
typedef enum { FLAP_SHUT, FLAP_LOOSE, FLAP_TORN_OFF } FlapState;

#define FLAP_WIDEST_RAD 1.15f

typedef struct {
    int32_t state;
    float angle_rad; /* from 0, closed, to FLAP_WIDEST_RAD; once torn off, as it was then */
    float swing_radps;
    float strain; /* on its latch and hinge, which give way at 1 */
} Flap;

typedef struct {
    float health;             /* 1 as new, 0 wrecked */
    float dents[PANEL_COUNT]; /* 0 smooth to 1 crushed */
    Flap flaps[FLAP_COUNT];
} Damage;

extern const Schema DAMAGE_SCHEMA;

/* The share of its power that the engine still gives. A wreck can always limp home. */
static inline float damage_power_share(const Damage *damage) {
    return lerpf(0.6f, 1, rampf(0, 0.85f, damage->health));
}

/* How thickly the engine smokes, from 0 to 1. */
static inline float damage_smoke(const Damage *damage) {
    return rampf(0.65f, 0.1f, damage->health);
}

/* One tick of one contact, in the car's own frame. */
typedef struct {
    Vec3 place; /* from -1 to 1 across the hull */
    Vec3 from;  /* the unit direction of whatever it met */
    float impulse_ns, slide_mps;
} Hit;

void damage_take_hit(Damage *damage, const Car *car, const Hit *hit);

/* One tick. `felt_mps2` is gravity less the car's acceleration. Both are in the car's own frame. */
void damage_swing_flaps(Damage *damage, Vec3 felt_mps2, Vec3 wind_mps);
