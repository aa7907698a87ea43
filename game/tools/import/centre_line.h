/* A circuit's centre line, read from a CSV file. */
#pragma once

#include "common/buffer.h"
#include "common/error.h"
#include "common/memory.h"
#include "game/engine/vec.h"

typedef struct {
    Vec3 at;
    float left_m, right_m; /* to the edges */
    float bank_deg;
    int line; /* of the file, from 1 */
} LinePoint;

/* A closed loop in which no point repeats the one before it. */
typedef GROWING(LinePoint) CentreLine;

/* Adds to `notes` a line for each thing that it assumed or left out. */
bool centre_line_read(const char *path, CentreLine *line, Buffer *notes, Error *err);
void centre_line_free(CentreLine *line);

static inline const LinePoint *centre_line_point(const CentreLine *line, int index) {
    int count = (int)line->count;
    return &line->items[(index % count + count) % count];
}
