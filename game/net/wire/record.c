#include "game/net/wire/record.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

/* One bit passes over this many values that have not changed. */
enum { GROUP = 8 };

static const int32_t ZEROS[MAX_VALUES];

void versions_free(Versions *versions) {
    for (int i = 0; i < KEPT_VERSIONS; i++)
        free(versions->values[i]);
}

void versions_store(Versions *versions, uint32_t version, const Record *record) {
    uint32_t kept = version % KEPT_VERSIONS;
    if (record->count > versions->counts[kept])
        versions->values[kept] =
            memory_resize(versions->values[kept], record->count, sizeof(int32_t));
    versions->counts[kept] = record->count;
    if (record->count)
        memcpy(versions->values[kept], record->values, record->count * sizeof(int32_t));
}

bool versions_match(const Versions *versions, uint32_t version, const Record *record) {
    uint32_t kept = version % KEPT_VERSIONS;
    return versions->counts[kept] == record->count &&
           (record->count == 0 ||
            memcmp(versions->values[kept], record->values, record->count * sizeof(int32_t)) == 0);
}

static int group_end(int start, int count) {
    return start + GROUP < count ? start + GROUP : count;
}

static void write_changes(const int32_t *values, const int32_t *base, int count, Packet *packet) {
    for (int start = 0; start < count; start += GROUP) {
        int end = group_end(start, count);
        bool any = memcmp(values + start, base + start, (end - start) * sizeof *values) != 0;
        bits_put(packet, any, 1);
        for (int i = start; any && i < end; i++) {
            bits_put(packet, values[i] != base[i], 1);
            if (values[i] != base[i])
                bits_put_signed(packet, (int32_t)((uint32_t)values[i] - (uint32_t)base[i]));
        }
    }
}

void versions_write_gone(Packet *packet) {
    bits_put(packet, 0, VERSION_BITS);
    bits_put_number(packet, 0);
}

void versions_write(const Versions *versions, uint32_t version, uint32_t age, Packet *packet) {
    uint32_t kept = version % KEPT_VERSIONS, base = (version - age) % KEPT_VERSIONS;
    int count = versions->counts[kept];
    if (count == 0) {
        versions_write_gone(packet);
        return;
    }
    age = age < KEPT_VERSIONS && versions->counts[base] == count ? age : 0;
    bits_put(packet, age, VERSION_BITS);
    if (age == 0)
        bits_put_number(packet, count);
    bits_put(packet, kept, VERSION_BITS);
    write_changes(versions->values[kept], age ? versions->values[base] : ZEROS, count, packet);
}

bool versions_read(Versions *versions, BitReader *reader, Record *record) {
    uint32_t age = bits_take(reader, VERSION_BITS), count = age ? 0 : bits_take_number(reader);
    record->count = 0;
    if (age == 0 && count == 0)
        return true;
    uint32_t kept = bits_take(reader, VERSION_BITS), base = (kept - age) % KEPT_VERSIONS;
    count = age ? (uint32_t)versions->counts[base] : count;
    if (count == 0 || count > MAX_VALUES)
        return false;
    record->count = (int)count;
    memcpy(record->values, age ? versions->values[base] : ZEROS, count * sizeof(int32_t));
    for (int start = 0; start < record->count; start += GROUP) {
        bool any = bits_take(reader, 1);
        for (int i = start; any && i < group_end(start, record->count); i++)
            if (bits_take(reader, 1))
                record->values[i] =
                    (int32_t)((uint32_t)record->values[i] + (uint32_t)bits_take_signed(reader));
    }
    versions_store(versions, kept, record);
    return !reader->overrun;
}
