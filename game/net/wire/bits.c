#include "game/net/wire/bits.h"

/* A number is its length and then its bits, less the first, which is always set. The longest length
 * stands for all 32. */
enum { LENGTH_BITS = 4, WHOLE = (1 << LENGTH_BITS) - 1 };

void bits_put(Packet *packet, uint32_t value, int count) {
    while (count > 0) {
        size_t index = packet->bit_count / 8;
        int used = (int)(packet->bit_count & 7), taken = count < 8 - used ? count : 8 - used;
        if (index < sizeof packet->bytes)
            packet->bytes[index] = (uint8_t)((packet->bytes[index] & ((1U << used) - 1)) |
                                             (value & ((1ULL << taken) - 1)) << used);
        value = (uint32_t)((uint64_t)value >> taken);
        count -= taken;
        packet->bit_count += taken;
    }
}

void bits_put_number(Packet *packet, uint32_t number) {
    int length = number ? 32 - __builtin_clz(number) : 0;
    bits_put(packet, length < WHOLE ? length : WHOLE, LENGTH_BITS);
    bits_put(packet, number, length < WHOLE ? length - 1 : 32);
}

void bits_put_signed(Packet *packet, int32_t number) {
    bits_put(packet, number < 0, 1);
    bits_put_number(packet, number < 0 ? ~(uint32_t)number : (uint32_t)number);
}

uint32_t bits_take(BitReader *reader, int count) {
    uint32_t value = 0;
    for (int i = 0; i < count; i++, reader->bit++) {
        if (reader->bit / 8 >= reader->size) {
            reader->overrun = true;
            return 0;
        }
        value |= (uint32_t)(reader->bytes[reader->bit / 8] >> reader->bit % 8 & 1) << i;
    }
    return value;
}

uint32_t bits_take_number(BitReader *reader) {
    int length = (int)bits_take(reader, LENGTH_BITS);
    if (length == WHOLE)
        return bits_take(reader, 32);
    return length ? 1U << (length - 1) | bits_take(reader, length - 1) : 0;
}

int32_t bits_take_signed(BitReader *reader) {
    bool negative = bits_take(reader, 1);
    uint32_t size = bits_take_number(reader);
    return (int32_t)(negative ? ~size : size);
}

bool bits_are_used_up(const BitReader *reader) {
    return !reader->overrun && (reader->bit + 7) / 8 == reader->size;
}
