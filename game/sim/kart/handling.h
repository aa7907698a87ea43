/* How a kart moves. It sets its body's velocity outright, so it never rolls over or spins by
 * accident, while shoves, walls and blasts still act on it through the physics. */
#pragma once

#include "game/sim/kart/pack.h"

/* At full lock, with no drift. A drift's is this times something in `drift_turn`. */
float kart_turn_radps(const Kart *kart, float speed_mps);

/* Finds the ground, and gives the body its velocity for the next step. */
void kart_handle(const Karter *karter);
