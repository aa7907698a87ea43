/* The two packets of play. Both decoders are functions of bytes, and trust none of them. */
#pragma once

#include "common/error.h"
#include "game/net/wire/ledger.h"

/* Far beyond any game, and small enough that sums of ticks cannot overflow. */
enum { MAX_TICK = 1 << 29 };

/* From a player. It repeats every input that the server has not confirmed. */
typedef struct {
    Receipt receipt;
    int clock; /* the sender's own, in ticks */
    int watching;
    int first_tick, count;
    uint8_t inputs[MAX_INPUTS_A_PACKET][MAX_INPUT_BYTES];
} InputPacket;

void input_packet_write(const InputPacket *inputs, size_t input_bytes, Packet *packet);
bool input_packet_read(const uint8_t *bytes, size_t size, size_t input_bytes, InputPacket *inputs,
                       Error *err);

/* From the server. The feed's records follow it. */
typedef struct {
    uint32_t frame;
    int tick;        /* that the records are the state before */
    int wanted_tick; /* the first for which it has no input */
    bool running;    /* and not waiting for players to load */
    bool has_offset;
    int offset_ticks; /* an input made at the player's clock c was there by the tick c + this */
} FrameHeader;

void frame_header_write(const FrameHeader *header, Packet *packet);

/* A client's copy of a ledger. {0} has had nothing. */
typedef struct {
    Versions *slots;
    size_t count, capacity;
    Receipt receipt;
    FrameHeader header; /* of the newest frame */
} Replica;

typedef struct {
    void (*take)(void *context, int slot, const Record *record, int tick);
    void *context;
} RecordSink;

void replica_free(Replica *replica);
/* Hands over each record. A frame that a later one has overtaken is passed over. */
bool replica_read(Replica *replica, const uint8_t *bytes, size_t size, RecordSink sink, Error *err);
