/* Makes a town's props entities around those who could touch them, a chunk at a time. The view
 * draws the props of all other chunks from the town itself, so nothing is seen to come or go. */
#pragma once

#include "game/sim/sim.h"
#include "game/sim/town/town.h"

typedef struct PropStream PropStream;

/* Before the world is sealed. `crowd` is the most positions that it will be given. */
PropStream *prop_stream_new(Sim *sim, const Town *town, int crowd);
void prop_stream_free(PropStream **handle);

/* Once a tick, from a system that runs alone. It does a chunk's work at most, unless `at_once`. */
void prop_stream_follow(PropStream *stream, const Vec3 *positions, int count, bool at_once);

/* Each prop of the live chunks, by its number in the town. Its entity may have gone, and may be
 * replaced. */
typedef void PropVisitor(void *context, int number, const PropSpot *spot, Entity *entity);
void prop_stream_visit(PropStream *stream, PropVisitor *visit, void *context);

bool prop_stream_holds(const PropStream *stream, Entity entity);

/* The chunks whose props are entities. Good until the next tick. */
Indices prop_stream_chunks(const PropStream *stream);
