/* The kart component: a vehicle with arcade handling, parts, an item and an ability. */
#pragma once

#include "game/sim/components/components.h"
#include "game/sim/kart/character.h"
#include "game/sim/units.h"

enum { DRIFT_LEVELS = 2, TRAIL_CRUMBS = 40, CRUMB_TICKS = TICKS_PER_SECOND / 5 };

typedef enum {
    STUN_NONE,
    STUN_SLIP,   /* twirls with no grip, and keeps most of its speed */
    STUN_SPIN,   /* twirls, and loses most of it */
    STUN_TUMBLE, /* is thrown into the air */
    STUN_CRASH,  /* stops dead */
    STUN_SINK,   /* goes under, and then respawns */
} Stun;

typedef struct {
    int32_t stun;
    float seconds;
} KartHit;

typedef enum { TRICK_NONE, TRICK_FLIP, TRICK_SPIN_LEFT, TRICK_SPIN_RIGHT } Trick;

typedef enum {
    THREAT_NONE,
    THREAT_TRAP, /* lies in its path */
    THREAT_HAZARD,
    THREAT_SHOT,
    THREAT_BLAST,
    THREAT_RAM,
    THREAT_THEFT,
    THREAT_HOMING,
} ThreatKind;

/* The attack that will reach the kart soonest: what the HUD warns of, and all that AI knows. */
typedef struct {
    int32_t kind;
    Vec3 position, velocity_mps;
    float radius_m; /* of the harm that it does */
    float in_s;
    bool low; /* a hop clears it */
} Threat;

typedef enum {
    KART_HOPPED,
    KART_LANDED,
    KART_BOOSTED,
    KART_CHARGED, /* a drift has reached its next level */
    KART_TRICKED, /* a trick has begun */
    KART_STUCK_LANDING,
    KART_WAS_HIT,
    KART_BLOCKED, /* by its shield */
    KART_SANK,
    KART_GOT_ITEM,
    KART_WAS_ROBBED,
    KART_USED_ITEM,
    KART_USED_ABILITY,
    KART_SWAPPED_WHEELS,
    KART_WAS_WARNED,
    KART_EVENT_COUNT
} KartEvent;

/* States that an effect can show for as long as they last. */
typedef enum {
    SIGN_STUNNED,
    SIGN_SLIPSTREAM,
    SIGN_BOOSTING,
    SIGN_DRIFTING,                                   /* plus the drift's level */
    SIGN_CHARMED = SIGN_DRIFTING + DRIFT_LEVELS + 1, /* plus the Charm */
    KART_SIGN_COUNT = SIGN_CHARMED + CHARM_COUNT
} KartSign;

typedef struct {
    float speed_mps, seconds;
} Boost;

typedef struct {
    float charge_s;
    Boost boost;
} DriftLevel;

typedef struct {
    float top_speed_mps, acceleration_mps2, brake_mps2, reverse_mps, gravity_mps2, hop_mps;
    float grip_per_s, drift_grip_per_s, drift_from_mps;
    Range drift_turn;
    DriftLevel drift_levels[DRIFT_LEVELS];
    Boost start_boost, slipstream_boost, trick_boost;
    float start_window_s, slipstream_s, trick_s, immunity_s, tow_mps;
    KartHit bad_landing, ram;
    LIST(Traction) surfaces;
    LIST(Ref) parts;
    Ref effects[KART_EVENT_COUNT], signs[KART_SIGN_COUNT];
} KartTuning;

typedef struct {
    int32_t items_used, abilities_used, tricks, drift_boosts, hits_taken, hits_dealt;
    int32_t forced_respawns; /* those that followed an attack or a hazard */
} KartTally;

typedef struct {
    Ref character, parts[KART_SLOTS];
    Ref item;
    int32_t item_uses;
    int32_t opening_ticks;    /* until the item can be used */
    float ability_charge;     /* it is ready at 1 */
    int32_t buttons, pressed; /* held, and those that went down in this tick */

    float steer;           /* ramped */
    float speed_mps;       /* over the ground; negative in reverse */
    Vec3 up;               /* the way that it takes to be up */
    float height_m;        /* above the ground, up to 12 */
    int32_t air_ticks;     /* 0 on the ground */
    int32_t rise_ticks;    /* after a hop, while the ground cannot hold it */
    int32_t cling_ticks;   /* above 0 while down is not the world's */
    bool hopped;           /* this flight is only a hop */
    int32_t wall_ticks;    /* above 0 for a moment after it touched a barrier */
    int32_t wall_turn;     /* the way that this turns it: 1 to the left, -1 to the right */
    Vec3 along_wall;       /* and how far */
    int32_t slither_ticks; /* on ground too steep for its wheels */
    float landing_mps;     /* how hard the last landing was */

    int32_t drift; /* 1 to the left, -1 to the right, or 0 */
    float drift_charge_s;
    int32_t drift_level; /* 0 to DRIFT_LEVELS */
    float boost_mps;
    int32_t boost_ticks, revved_ticks;
    float slipstream; /* builds from 0, and gives a boost at 1 */
    float tow_mps;

    int32_t trick;
    float trick_share;   /* of the present one, 0 to 1 */
    int32_t tricks_done; /* in this flight */

    int32_t stun, stun_ticks, stun_length_ticks;
    int32_t immune_ticks;
    int32_t attacked_tick, respawns_seen, ram_from_tick;
    int32_t charm_ticks[CHARM_COUNT];
    int32_t theft_mark, theft_ticks; /* whose item it is about to take, and how soon */

    Vec3 trail[TRAIL_CRUMBS]; /* where it has been, which is the way that missiles come */
    int32_t crumbs;           /* ever dropped; the last is at (crumbs - 1) % TRAIL_CRUMBS */
    Threat threat;
    KartTally tally;
    int32_t event_ticks[KART_EVENT_COUNT]; /* when each last happened; 0 for never */

    /* These follow from the rest. */
    KartFigures figures;
    const Material *surface; /* the last that it stood on; NULL at first */
    Traction traction;
} Kart;

extern const Schema KART_TUNING, KART_STATE, KART_HIT_SCHEMA, BOOST_SCHEMA;

static inline int32_t ticks_in(float seconds) {
    return (int32_t)(seconds * TICKS_PER_SECOND + 0.5f);
}

static inline const Character *kart_character(const Kart *kart) {
    return kart->character.target;
}

static inline const KartPart *kart_part(const Kart *kart, KartSlot slot) {
    return kart->parts[slot].target;
}

KartBuild kart_fitted_parts(const Kart *kart);
void kart_fit_part(Kart *kart, const KartPart *part);
/* What these wheels would find on that surface. */
Traction kart_traction(const KartTuning *tuning, const KartPart *wheels, const Material *surface);

bool kart_check(const EntityType *type, Error *err);
/* The spawn's details are the Character, and its variant is the kart's number. */
void kart_start(World *world, Entity entity, const Spawn *spawn);
void kart_restored(World *world, Entity entity);
