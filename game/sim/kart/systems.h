/* A kart race's two steps in each tick. Both do nothing in a race of cars. */
#pragma once

#include "game/sim/kart/pack.h"

/* Before the physics: controls become moves, powers and velocities. */
void kart_system(void *game);
/* After it: pick-ups, weapons, hazards and rams, and the warnings of them. */
void kart_battle_system(void *game);

/* kart_system for one kart, on a screen that runs ahead of a server: what it throws is left out. */
void kart_foresee(const Karter *karter, const Pack *pack);
/* Sounds the warning if the kart's threat is new and worth it. */
void kart_warn(const Karter *karter, ThreatKind had);
