/* A player's side of play, with no socket and no clock of its own. It keeps a mirror far enough
 * ahead of the server that each input arrives just in time, and corrects it as frames come. */
#pragma once

#include "game/net/client/mirror.h"
#include "game/net/wire/packets.h"

enum { OFFSET_SAMPLES = 48 };

/* Set the first three, and leave the rest zero. */
typedef struct {
    const MirrorType *type;
    void *mirror;
    int watching;

    Replica replica;
    uint32_t reconciled_frame;
    double clock_ticks;  /* of real time, since it began */
    double wanted_ticks; /* how far the mirror should have run */
    int tick;            /* and how far it has */
    int packet_clock;
    int offsets[OFFSET_SAMPLES];
    unsigned offset_count;
    uint8_t inputs[INPUT_RING_TICKS][MAX_INPUT_BYTES];
} Playhead;

void playhead_free(Playhead *playhead);
bool playhead_receive(Playhead *playhead, const uint8_t *bytes, size_t size, Error *err);

typedef struct {
    /* Called at most once, and only if a tick is to be run. With NULL, the AI chooses. */
    void (*read)(void *context, void *input);
    void *context;
} InputSource;

void playhead_advance(Playhead *playhead, double seconds, InputSource source);
/* Returns whether one is due. */
bool playhead_write(Playhead *playhead, Packet *packet);

/* From the mirror's last tick but one to its last. */
float playhead_blend(const Playhead *playhead);
/* It has run as far ahead of the server's last word as it may. */
bool playhead_is_stalled(const Playhead *playhead);
