/* A fuzzer's bytes as a run of packets, each after two bytes of length. */
#pragma once

#include "common/fields/binary.h"

static inline Reader next_packet(Reader *bytes) {
    uint16_t size;
    reader_copy(bytes, &size, sizeof size);
    return reader_take(bytes, size < bytes->left ? size : bytes->left);
}
