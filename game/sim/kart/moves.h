/* What a driver's skill earns: the start boost, hops, drifts, tricks and the slipstream. */
#pragma once

#include "game/sim/kart/pack.h"

/* A trick needs this much air under the kart. */
#define TRICK_HEIGHT_M 0.6f

/* Reads the controls. It comes before kart_handle. */
void kart_make_moves(const Karter *karter, const Pack *pack);
/* Ends a flight, and pays or punishes its tricks. */
void kart_land(const Karter *karter);
