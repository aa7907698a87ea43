/* A barrier slows a kart and turns it along itself, so that no driver is left nose to the wall. */
#pragma once

#include "game/sim/kart/pack.h"

/* The share of its top speed that a kart keeps while it scrapes along. */
#define WALL_SPEED_SHARE 0.78f

/* Takes note of any barrier that it met in the last physics step. */
void kart_feel_walls(const Karter *karter, Vec3 up);

/* The rate of turn that the driver asks for, as the barrier changes it. */
float kart_turn_off_wall(const Karter *karter, Vec3 up, float wanted_radps);
