/* A* over a town's lanes and footways. A query allocates nothing, and costs what it searches,
 * whatever the town's size. */
#pragma once

#include "game/sim/town/town.h"

/* Scratch space, for one thread at a time. */
typedef struct Router Router;

Router *router_new(const Town *town);
void router_free(Router **handle);

typedef struct {
    /* From the first to the last, both included; none if there is no way. They are the router's,
     * and good until its next query. */
    Indices steps;
    float length_m;
    float cost; /* what was least: seconds by road, metres on foot */
} Way;

/* The quickest way at the limits. Its steps are lanes, each an exit of the one before or `beside`
 * it, which means a change of lane. A goal behind the start on one lane is reached round the block.
 * Lanes with no traffic count as slower than they are, unless `shortcuts`. */
Way router_drive(Router *router, LanePlace from, LanePlace to, bool shortcuts);
/* What that search charges, in seconds, for a whole lane and for a change of lane. */
float lane_cost_s(const Lane *lane, bool shortcuts);
#define LANE_CHANGE_S 2.0f

/* The shortest way. Its steps are foot nodes. */
Way router_walk(Router *router, int from_node, int to_node);
