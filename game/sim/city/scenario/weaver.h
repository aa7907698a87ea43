/* How the bot drives in a chase or a race. A driver in the traffic keeps to the road and joins the
 * back of a queue, which is where one gets boxed in. This one takes any gap, the pavement included.
 */
#pragma once

#include "game/sim/city/traffic/sightings.h"
#include "game/sim/city/traffic/trail.h"

enum { WEAVER_THINK_TICKS = 15 };

#define WEAVER_TRAIL_STEP_M 2.5f
#define WEAVER_BACKING_MPS 5.0f

/* Backs up for a while, if at all, and then follows the trail to one side of it. */
typedef struct {
    float left_m, top_mps;
    float back_s, back_steering;
} Move;

/* All zero to begin with. */
typedef struct {
    Trail trail;
    float bend_mps[TRAIL_POINTS]; /* at each of its points, in time for the bends beyond */
    CarLimits limits;
    Move move;
    bool is_hunted;     /* so that standing still is the worst that it can do */
    bool is_on_highway; /* known only in a race */
    int station;        /* of a course */
    int ticks;
} Weaver;

/* Whenever this holds, the trail must be laid afresh before it drives. */
static inline bool weaver_needs_trail(const Weaver *weaver) {
    return weaver->ticks % WEAVER_THINK_TICKS == 0;
}

/* A pavement has posts on it, and a highway's verge ends in the parapet of the next bridge. */
static inline bool weaver_keeps_to_road(const Weaver *weaver, float speed_mps) {
    const float FASTEST_ON_A_PAVEMENT_MPS = 32;
    return weaver->is_on_highway || speed_mps > FASTEST_ON_A_PAVEMENT_MPS;
}

/* Once between every two ticks. */
Input weaver_drive(Weaver *weaver, const City *city, Entity car);
/* The same, along a race's course. */
Input weaver_race(Weaver *weaver, const City *city, Entity car, const Course *course);

/* weaver_moves.c. The one that gets furthest in the next few seconds, with the least harm. */
Move weaver_choose_move(const Weaver *weaver, const City *city, const Sighting *self);
/* Where a car that is so far along the trail steers for, and how fast it should go. */
Vec3 weaver_aim(const Weaver *weaver, const Move *move, TrailPlace here, float speed_mps);
float weaver_speed_mps(const Weaver *weaver, const Move *move, TrailPlace here, Vec3 nose);
