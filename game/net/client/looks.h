/* The systems that a mirror runs only to be seen. An unseen one skips them. */
#pragma once

#include "game/sim/sim.h"

void looks_before_moving(const Sim *sim);
void looks_after_moving(const Sim *sim);
