/* The state of one thing as whole numbers, and how it is sent: as its changes from a version that
 * the other end is known to have. */
#pragma once

#include "game/net/wire/bits.h"

enum { MAX_SLOTS = 8192, MAX_VALUES = 160, VERSION_BITS = 4, KEPT_VERSIONS = 1 << VERSION_BITS };

/* With no values, it says that the thing is gone, or out of sight. */
typedef struct {
    int count;
    int32_t values[MAX_VALUES];
} Record;

/* The last versions of one slot's record. {0} has none. */
typedef struct {
    int counts[KEPT_VERSIONS];
    int32_t *values[KEPT_VERSIONS];
} Versions;

void versions_free(Versions *versions);
void versions_store(Versions *versions, uint32_t version, const Record *record);
bool versions_match(const Versions *versions, uint32_t version, const Record *record);

/* `age` versions back is one that the reader has; 0 if there is none. */
void versions_write(const Versions *versions, uint32_t version, uint32_t age, Packet *packet);
void versions_write_gone(Packet *packet);
/* Keeps what it reads. False if it is malformed, or builds on a version that never came. */
bool versions_read(Versions *versions, BitReader *reader, Record *record);
