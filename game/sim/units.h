/* The tick, gravity and the units of speed. */
#pragma once

enum { TICKS_PER_SECOND = 120 };

#define TICK_S (1.0f / TICKS_PER_SECOND)
#define GRAVITY_MPS2 9.81f
#define KMH_PER_MPS 3.6f
#define MPH_PER_MPS 2.236936f
