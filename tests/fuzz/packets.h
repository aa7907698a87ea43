/* A fuzzer's bytes as a run of packets, each after one byte of length. */
#pragma once

#include "common/fields/binary.h"

static inline Reader next_packet(Reader *bytes) {
    uint8_t size;
    reader_copy(bytes, &size, 1);
    return reader_take(bytes, size < bytes->left ? size : bytes->left);
}
