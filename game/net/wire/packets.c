#include "game/net/wire/packets.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

enum { SEAT_BITS = 4 };

void input_packet_write(const InputPacket *inputs, size_t input_bytes, Packet *packet) {
    bits_put_number(packet, inputs->receipt.newest);
    bits_put_number(packet, ~inputs->receipt.earlier);
    bits_put_number(packet, inputs->clock);
    bits_put(packet, inputs->watching, SEAT_BITS);
    bits_put_number(packet, inputs->first_tick);
    bits_put_number(packet, inputs->count);
    for (int i = 0; i < inputs->count; i++) {
        for (size_t byte = 0; byte < input_bytes; byte++) {
            bool changed = inputs->inputs[i][byte] != (i ? inputs->inputs[i - 1][byte] : 0);
            bits_put(packet, changed, 1);
            bits_put(packet, inputs->inputs[i][byte], changed ? 8 : 0);
        }
    }
}

static int take_tick(BitReader *reader) {
    uint32_t tick = bits_take_number(reader);
    reader->overrun |= tick > MAX_TICK;
    return reader->overrun ? 0 : (int)tick;
}

bool input_packet_read(const uint8_t *bytes, size_t size, size_t input_bytes, InputPacket *inputs,
                       Error *err) {
    BitReader reader = {bytes, size};
    inputs->receipt.newest = bits_take_number(&reader);
    inputs->receipt.earlier = ~bits_take_number(&reader);
    inputs->clock = take_tick(&reader);
    inputs->watching = (int)bits_take(&reader, SEAT_BITS);
    inputs->first_tick = take_tick(&reader);
    inputs->count = take_tick(&reader);
    if (inputs->count > MAX_INPUTS_A_PACKET)
        return error_set(err, "a packet has more than %d inputs", MAX_INPUTS_A_PACKET);
    for (int i = 0; i < inputs->count; i++) {
        for (size_t byte = 0; byte < input_bytes; byte++) {
            uint8_t last = i ? inputs->inputs[i - 1][byte] : 0;
            inputs->inputs[i][byte] = bits_take(&reader, 1) ? (uint8_t)bits_take(&reader, 8) : last;
        }
    }
    return bits_are_used_up(&reader) || error_set(err, "a packet of inputs is malformed");
}

void frame_header_write(const FrameHeader *header, Packet *packet) {
    bits_put_number(packet, header->frame);
    bits_put_number(packet, header->tick);
    bits_put_signed(packet, header->wanted_tick - header->tick);
    bits_put(packet, header->running, 1);
    bits_put(packet, header->has_offset, 1);
    if (header->has_offset)
        bits_put_signed(packet, header->offset_ticks);
}

static int take_difference(BitReader *reader) {
    int32_t ticks = bits_take_signed(reader);
    reader->overrun |= ticks < -MAX_TICK || ticks > MAX_TICK;
    return reader->overrun ? 0 : ticks;
}

static FrameHeader read_header(BitReader *reader) {
    FrameHeader header = {bits_take_number(reader)};
    header.tick = take_tick(reader);
    header.wanted_tick = header.tick + take_difference(reader);
    header.running = bits_take(reader, 1);
    header.has_offset = bits_take(reader, 1);
    header.offset_ticks = header.has_offset ? take_difference(reader) : 0;
    return header;
}

void replica_free(Replica *replica) {
    for (size_t slot = 0; slot < replica->count; slot++)
        versions_free(&replica->slots[slot]);
    free(replica->slots);
    *replica = (Replica){0};
}

static void note_frame(Receipt *receipt, uint32_t frame) {
    uint32_t gap = frame - receipt->newest;
    uint64_t had = (uint64_t)receipt->earlier << 1 | (receipt->newest > 0);
    *receipt = (Receipt){frame, gap > 32 ? 0 : (uint32_t)(had << (gap - 1))};
}

bool replica_read(Replica *replica, const uint8_t *bytes, size_t size, RecordSink sink,
                  Error *err) {
    BitReader reader = {bytes, size};
    FrameHeader header = read_header(&reader);
    if (reader.overrun)
        return error_set(err, "a packet of state has a malformed header");
    if (header.frame <= replica->receipt.newest)
        return true;
    if (header.tick < replica->header.tick)
        return error_set(err, "the game's time ran backwards");
    while (bits_take(&reader, 1)) {
        uint32_t slot = bits_take_number(&reader);
        while (slot < MAX_SLOTS && replica->count <= slot)
            (void)ARRAY_PUSH(replica->slots, replica->count, replica->capacity);
        Record record;
        if (slot >= MAX_SLOTS || !versions_read(&replica->slots[slot], &reader, &record))
            return error_set(err, "a packet of state has a malformed record");
        sink.take(sink.context, (int)slot, &record, header.tick);
    }
    note_frame(&replica->receipt, header.frame);
    replica->header = header;
    return bits_are_used_up(&reader) || error_set(err, "a packet of state is malformed");
}
