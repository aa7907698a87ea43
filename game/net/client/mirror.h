/* A mode's other half: a player's copy of the server's game, which runs a little ahead of it. */
#pragma once

#include <stdbool.h>

#include "game/net/wire/record.h"

typedef struct {
    size_t input_bytes;
    /* The server's word on one slot, as it was before `tick`. Nothing in it can be trusted. */
    void (*take)(void *mirror, int slot, const Record *record, int tick);

    /* After each frame's records, what the player controls goes back to how the server had it, and
     * is run through the inputs since then. None of that is seen or heard. */
    void (*rewind)(void *mirror, int tick);
    void (*replay)(void *mirror, const void *input);
    void (*caught_up)(void *mirror);

    /* One new tick of everything. */
    void (*step)(void *mirror, const void *input);
    /* Fills in what an AI would press in that tick. */
    void (*autopilot)(void *mirror, void *input);
    /* There is no countdown in which to ease into step with the server, so the clock jumps. */
    bool starts_at_once;
} MirrorType;
