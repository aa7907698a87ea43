/* The race's karts with their components to hand, and what can befall one of them. */
#pragma once

#include "game/sim/components/body.h"
#include "game/sim/components/vehicle.h"
#include "game/sim/kart/kart.h"
#include "game/sim/race/race.h"

#define KART_RADIUS_M 0.9f

enum { NOBODY = -1 };

/* Good until the world's next flush. */
typedef struct {
    Race *race;
    int number;
    const KartTuning *tuning;
    Kart *kart;
    Vehicle *vehicle;
    Racer *racer;
    Controls *controls;
    Body *body;
    Pose pose;
    Vec3 forward;
} Karter;

typedef struct {
    Karter karts[MAX_CARS];
    int count;
} Pack;

Karter karter_of(Race *race, int number);
void pack_gather(Race *race, Pack *pack);
/* The kart that holds this position in the race, or NULL. */
const Karter *pack_in_position(const Pack *pack, int position);

/* Notes the event for the view, and plays its effect. */
void kart_note(const Karter *karter, KartEvent event);
/* Boosts do not add up: the one with more to give stays. */
void kart_boost(const Karter *karter, Boost boost);
void kart_leap(const Karter *karter, float speed_mps);
/* Takes its control away, whatever protects it. */
void kart_stun(const Karter *karter, KartHit hit);

/* Whether an attack passes straight through it. */
bool kart_is_untouchable(const Karter *karter);
/* An attack by the kart numbered `attacker`, or by NOBODY. A shield or immunity stops it. */
void kart_attack(const Karter *victim, KartHit hit, int attacker);
/* Warns the kart, unless it has something sooner to worry about. */
void kart_threaten(const Karter *karter, Threat threat);
/* Warns it if, as both are going, the threat will pass within its radius before long. */
void kart_threaten_if_in_the_way(const Karter *karter, Threat threat);
