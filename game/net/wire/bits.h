/* Numbers in as few bits as they need. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "game/net/protocol.h"

/* {0} is empty. Bits past its end are counted and not kept, so a writer can try, and go back. */
typedef struct {
    uint8_t bytes[MAX_PACKET_BYTES];
    size_t bit_count;
} Packet;

static inline size_t packet_size(const Packet *packet) {
    return (packet->bit_count + 7) / 8;
}

void bits_put(Packet *packet, uint32_t value, int count);
/* Small numbers are short. */
void bits_put_number(Packet *packet, uint32_t number);
void bits_put_signed(Packet *packet, int32_t number);

/* Reads bytes that nobody has vouched for. Past the end it gives zeros and sets `overrun`. */
typedef struct {
    const uint8_t *bytes;
    size_t size, bit;
    bool overrun;
} BitReader;

uint32_t bits_take(BitReader *reader, int count);
uint32_t bits_take_number(BitReader *reader);
int32_t bits_take_signed(BitReader *reader);
/* Whether it was read to its last byte, and no further. */
bool bits_are_used_up(const BitReader *reader);
