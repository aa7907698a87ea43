/* A recorded race, played again with seeking both ways.
 *
 * One from today's rules is driven again from its inputs, rivals and all. A scout race runs ahead
 * and notes its state, from which a seek carries on. Any other is played from its poses. */
#pragma once

#include "game/app/race/ghost_lap.h"
#include "game/sim/snapshot.h"

typedef struct Playback Playback;

/* All of it is borrowed, and must outlive the playback. */
typedef struct {
    const Assets *assets;
    const Course *course;
    const RaceSetup *setup;
    const Input *inputs; /* with `poses`, optional: they then only turn wheels and light lamps */
    int input_count;
    const GhostLap *poses; /* NULL to drive it again */
} PlaybackDef;

Playback *playback_new(const PlaybackDef *def);
void playback_free(Playback **handle);

/* Ticks count from the start of the countdown. */
int playback_tick(const Playback *playback);
int playback_last_tick(const Playback *playback);
/* The furthest that a seek can go so far. */
int playback_ready_tick(const Playback *playback);

/* Runs the scout on by a second of the race. Returns false once it has seen all of it. */
bool playback_scout(Playback *playback);
/* It goes no further than is ready. */
void playback_seek(Playback *playback, int tick);
/* Plays on, up to the end, and takes the snapshot. */
void playback_advance(Playback *playback, int ticks, Snapshot *snapshot);
