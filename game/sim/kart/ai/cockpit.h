/* One AI kart through one tick, as the parts of its pilot share it. */
#pragma once

#include "game/sim/kart/pack.h"
#include "game/sim/kart/pilot.h"

/* What tells the levels apart. The shares are of the chances that it gets. */
typedef struct {
    float throttle;
    float starts, drifts, tricks, dodges;
    float misjudges_s; /* how far out it can be about the time that a road takes */
    float aims_within_m;
    bool just_drives; /* it seeks no branch, pick-up, pad or slipstream */
} Flair;

typedef struct {
    const Karter *self;
    const Pack *pack;
    Pilot *pilot;
    const Flair *flair;
    const Course *road; /* the lap by its route */
    int station;        /* of that lap */
    float distance_m, offset_m;
    float speed_mps; /* at least enough to plan with */
    Vec3 up, left;   /* its body's */
} Cockpit;

typedef enum { WHIM_START, WHIM_DRIFT, WHIM_TRICK, WHIM_DODGE, WHIM_ROUTE } Whim;

/* From 0 to 1, and the same whenever this kart asks about the same occasion. It leaves the race's
 * own generator alone. */
static inline float cockpit_whim(const Cockpit *cockpit, Whim whim, int occasion) {
    uint64_t who = (uint64_t)cockpit->self->race->setup.seed << 4 | (uint64_t)cockpit->self->number;
    return random_unit(&(Random){(who << 3 | whim) << 24 ^ (uint64_t)occasion});
}

/* The same, with an occasion for each stretch between two gates. */
static inline float cockpit_mood(const Cockpit *cockpit, Whim whim) {
    return cockpit_whim(cockpit, whim, cockpit->self->racer->gates_passed);
}

static inline const Station *cockpit_ahead(const Cockpit *cockpit, float ahead_m) {
    return course_station(cockpit->road,
                          cockpit->station + (int)(ahead_m / cockpit->road->spacing_m + 0.5f));
}

/* How far ahead of its nose a point is (y), and how far to the left (x). */
static inline Vec2 cockpit_sees(const Cockpit *cockpit, Vec3 point) {
    Vec3 away = vec3_sub(point, cockpit->self->pose.position);
    return (Vec2){vec3_dot(away, cockpit->left), vec3_dot(away, cockpit->self->forward)};
}

/* The offsets that it normally keeps between. */
Range cockpit_room(const Station *station);
/* The mean curvature of its line over a stretch ahead; positive turning left. */
float cockpit_bend(const Cockpit *cockpit, float from_m, float to_m);
/* Whether a stretch from here has no jump, wall or ceiling. */
bool cockpit_road_is_plain(const Cockpit *cockpit, float to_m);
/* Whether it has seen the threat that the kart is warned of. */
bool cockpit_is_alert(const Cockpit *cockpit);
