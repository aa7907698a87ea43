/* Finds where a piece of a new file lay in the old one, however far it has moved. An anchor is a
 * place that a rolling hash picks by the bytes before it, so both files pick the same places. */
#pragma once

#include <stddef.h>

#include "updater/base/monitor.h"

typedef struct {
    struct Anchor *items;
    size_t count, capacity;
    uint64_t threshold; /* a hash below this marks an anchor */
    bool scanned;
} Anchors;

bool anchors_scan(Anchors *anchors, int fd, uint64_t size, Monitor *monitor, Error *err);
void anchors_free(Anchors *anchors);

/* Gives the offset in the scanned file that best lines up with the start of `bytes`; it may be
 * negative. False if they have no anchor in common. */
bool anchors_locate(const Anchors *anchors, const char *bytes, size_t size, int64_t *start);
