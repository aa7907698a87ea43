/* What the run page draws of one run beside another. */
#pragma once

#include "webd/site/trace.h"

/* {speed_chart, gap_chart, lines: {mine, rival}, frames: {mine, rival}, top_speed_kmh}.
 * `rival` may be empty. NULL if `mine` is. */
json_t *comparison_of_traces(const Map *map, const Trace *mine, const Trace *rival);

/* [{lap, gate, finish, split_ms, sector_ms, rival_ms, gap_ms, sector_gap_ms}] from two runs.
 * `rival` may be NULL. */
json_t *comparison_of_splits(const json_t *run, const json_t *rival);
