/* A ghost measured along the track, so that two runs can be compared place by place. */
#pragma once

#include "webd/site/map.h"

typedef struct {
    double time_ms, distance_m, speed_kmh; /* distance never falls, and goes on over the laps */
    Point position;
} Sample;

typedef struct {
    Sample *samples;
    size_t count; /* 0 if the run has no usable ghost */
} Trace;

Trace trace_from_ghost(const json_t *ghost, const Map *map);
void trace_free(Trace *trace);

/* The moment at which the run first reached a distance. The trace must not be empty. */
Sample trace_at(const Trace *trace, double distance_m);
double trace_length_m(const Trace *trace);
double trace_top_speed_kmh(const Trace *trace);
