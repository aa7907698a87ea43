#pragma once

enum {
    /* Raise this with any change to the code that makes the same inputs give another race. It is
     * part of every board's rules id, so raising it opens new boards and archives the old ones. */
    SIMULATION_VERSION = 2,
    TICKS_PER_SECOND = 120,
};

#define TICK_S (1.0f / TICKS_PER_SECOND)
#define GRAVITY_MPS2 9.81f
