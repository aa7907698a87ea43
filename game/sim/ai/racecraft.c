#include "game/sim/ai/racecraft.h"

#include "game/sim/ai/race_ai.h"
#include "game/sim/course/racing_line.h"

/* Between the sides of two cars: what it aims to leave, and what it takes for a collision course.
 */
#define SIDE_ROOM_M 1.1f
#define LEAST_SIDE_ROOM_M 0.3f
#define STOPPED_GAP_M 1.5f
/* It closes on a car ahead by this share of the gap a second, and with this share of its brakes. */
#define CLOSING_PER_S 0.9f
#define BRAKES_IN_TRAFFIC 0.5f
/* It plans a way round cars that it will reach within this time. */
#define PLAN_AHEAD_S 2.5f
#define LOOK_BEHIND_M 70.0f
/* How fast it moves across the road to make room, and back to the line. */
#define MOVE_OVER_MPS 3.5f
#define MOVE_BACK_MPS 2.5f
/* Closing faster than this, the other car is an obstacle more than a rival. */
#define OBSTACLE_MPS 6.0f
#define CRAWL_MPS 8.0f
#define ANY_OFFSET_M 1000.0f

static const Field FIELDS[] = {
    FIELD(Racecraft, lane_m, FIELD_FLOAT, .min = -ANY_OFFSET_M, .max = ANY_OFFSET_M),
    FIELD(Racecraft, aim_m, FIELD_FLOAT, .min = -ANY_OFFSET_M, .max = ANY_OFFSET_M),
    FIELD(Racecraft, held_up_s, FIELD_FLOAT, .max = 100),
    FIELD(Racecraft, cover, FIELD_FLOAT, .min = -1, .max = 1),
    FIELD(Racecraft, rest_s, FIELD_FLOAT, .max = 100),
    {0},
};
const Schema RACECRAFT_STATE = {"racecraft", sizeof(Racecraft), FIELDS};

Racecraft racecraft_from(float offset_m) {
    return (Racecraft){{offset_m, offset_m}, offset_m};
}

/* Another car, from this driver's seat. */
typedef struct {
    const Sighting *seen;
    bool ahead;
    float clear_m;     /* from bumper to bumper; negative when they overlap */
    float closing_mps; /* of that gap */
    float touch_m;     /* the difference in offset at which their sides touch */
    float offset_m;    /* where it will be in a moment */
} Neighbour;

typedef struct {
    const Outlook *outlook;
    const Sighting *self;
    Neighbour cars[MAX_CARS];
    int count;
    float edge_m;    /* the furthest offset that is on the road */
    float apex_m;    /* to the next slow corner */
    float apex_mps;  /* the speed there */
    float inside;    /* of that corner: 1 left or -1 right */
    float spare_mps; /* under the planned limit, where it is looking */
    Range lane_m;    /* what the other cars leave open */
} Picture;

static void find_neighbours(Picture *picture) {
    const Race *race = picture->outlook->race;
    const Sighting *self = picture->self;
    float length_m = race->course->length_m;
    float reach_m = 30 + PLAN_AHEAD_S * maxf(self->speed_mps, 0) * 1.5f;
    for (int number = 0; number < race->setup.car_count; number++) {
        const Sighting *other = &race->ai->cars[number];
        float gap_m = other->distance_m - self->distance_m;
        gap_m += gap_m < -length_m / 2 ? length_m : gap_m > length_m / 2 ? -length_m : 0;
        float closing_mps = (self->speed_mps - other->speed_mps) * signf(gap_m);
        if (other == self || !other->solid || gap_m < -LOOK_BEHIND_M || gap_m > reach_m ||
            fabsf(gap_m) > 35 + 2 * PLAN_AHEAD_S * closing_mps)
            continue;
        /* The inside of a corner is shorter than its centre line. */
        float stretch =
            1 - picture->outlook->ahead->curvature * (self->offset_m + other->offset_m) / 2;
        picture->cars[picture->count++] = (Neighbour){
            other,
            gap_m > 0,
            fabsf(gap_m) * clampf(stretch, 0.5f, 1) - self->half_length_m - other->half_length_m,
            closing_mps,
            self->half_width_m + other->half_width_m,
            other->offset_m + 0.25f * other->drift_mps,
        };
    }
}

static void keep_to_side(Range *lane_m, float side, float bound_m) {
    if (side > 0)
        lane_m->min = maxf(lane_m->min, bound_m);
    else
        lane_m->max = minf(lane_m->max, bound_m);
}

/* Keeps its distance from a car alongside, and does not pull across one that is about to be. */
static bool leave_room(Picture *picture, const Neighbour *other) {
    float aside_m = picture->self->offset_m - other->seen->offset_m, side = signf(aside_m);
    float soon_s = other->closing_mps > OBSTACLE_MPS ? 1.5f : 0.6f;
    if (other->clear_m > 1 + soon_s * maxf(other->closing_mps, 0) ||
        (other->clear_m > 0 && fabsf(aside_m) < 0.7f * other->touch_m))
        return false;
    float bound_m = side * other->offset_m + other->touch_m + SIDE_ROOM_M;
    if (!other->ahead && other->clear_m > 0)
        bound_m = minf(bound_m, side * picture->self->offset_m);
    keep_to_side(&picture->lane_m, side, side * minf(bound_m, picture->edge_m));
    return other->clear_m < 1;
}

static bool wants_to_pass(const Picture *picture, const Racecraft *craft, const Neighbour *other) {
    if (!other->ahead || other->clear_m <= 0)
        return false;
    /* Braking for a corner bunches the field, which is no reason to dive out of line. */
    float closing_mps = other->closing_mps + minf(other->seen->gain_mps2, 0) * 0.6f;
    if (closing_mps > 2 && other->clear_m < 4 + PLAN_AHEAD_S * closing_mps)
        return other->seen->speed_mps < 0.8f * picture->apex_mps || picture->spare_mps > 3;
    const Skill *skill = picture->outlook->skill;
    return craft->held_up_s > skill->patience_s &&
           (picture->spare_mps > 3 || other->seen->speed_mps < 0.6f * picture->apex_mps) &&
           other->clear_m < 7 + 1.5f * skill->headway_s * picture->self->speed_mps;
}

static bool blocks(const Neighbour *other, float offset_m) {
    return fabsf(offset_m - other->offset_m) < other->touch_m + SIDE_ROOM_M - 0.01f;
}

static float cost_of_gap(const Picture *picture, const Racecraft *craft,
                         const Neighbour *const *slower, int count, float offset_m) {
    if (fabsf(offset_m) > picture->edge_m + 0.01f || offset_m < picture->lane_m.min - 0.01f ||
        offset_m > picture->lane_m.max + 0.01f)
        return INFINITY;
    float cost = fabsf(offset_m - craft->aim_m) + 0.5f * fabsf(offset_m - picture->self->offset_m) -
                 0.4f * picture->inside * offset_m;
    for (int i = 0; i < count; i++)
        if (blocks(slower[i], offset_m))
            cost += 20 + 400 / (slower[i]->clear_m + 5);
    return cost;
}

/* Tries the gap on each side of each slower car. It likes one that is near, and on the inside. */
static bool find_way_past(Picture *picture, const Racecraft *craft) {
    const Neighbour *slower[MAX_CARS] = {0};
    int count = 0;
    for (int i = 0; i < picture->count; i++)
        if (wants_to_pass(picture, craft, &picture->cars[i]))
            slower[count++] = &picture->cars[i];
    float best_m = craft->aim_m, best = cost_of_gap(picture, craft, slower, count, best_m);
    for (int i = 0; i < 2 * count; i++) {
        const Neighbour *other = slower[i / 2];
        float offset_m = other->offset_m + (other->touch_m + SIDE_ROOM_M) * (i % 2 ? 1.0f : -1.0f);
        float cost = cost_of_gap(picture, craft, slower, count, offset_m);
        if (cost < best) {
            best = cost;
            best_m = offset_m;
        }
    }
    bool found = false;
    for (int i = 0; i < count; i++) {
        if (blocks(slower[i], best_m))
            continue;
        float side = signf(best_m - slower[i]->offset_m);
        keep_to_side(&picture->lane_m, side,
                     slower[i]->offset_m + side * (slower[i]->touch_m + SIDE_ROOM_M));
        found = true;
    }
    return found;
}

static bool is_threatened(const Picture *picture) {
    bool threatened = false;
    for (int i = 0; i < picture->count; i++) {
        const Neighbour *other = &picture->cars[i];
        if (other->clear_m < 2 + maxf(other->closing_mps, 0) ||
            (other->ahead && other->clear_m < 20))
            return false; /* too late to move, or it has a car of its own to race */
        threatened |= !other->ahead && other->seen->position == picture->self->position + 1 &&
                      other->closing_mps > -0.5f &&
                      other->clear_m < 0.4f * picture->self->speed_mps + other->closing_mps;
    }
    return threatened && picture->self->racing;
}

/* One move to the inside on the way to a slow corner, given up in time to turn in. */
static void defend(Picture *picture, Racecraft *craft) {
    float speed_mps = picture->self->speed_mps, every_s = picture->outlook->skill->defends_every_s;
    bool approaching = picture->apex_mps < speed_mps && picture->apex_m < 7 * speed_mps;
    craft->rest_s = maxf(craft->rest_s - TICK_S, 0);
    if (!approaching || picture->spare_mps < 2) {
        craft->cover = 0;
    } else if (every_s > 0 && craft->rest_s == 0 && picture->spare_mps > 12 &&
               is_threatened(picture)) {
        craft->cover = picture->inside;
        craft->rest_s = every_s;
    }
    float cover_m = craft->cover * 0.4f * picture->edge_m;
    if (craft->cover != 0)
        keep_to_side(&picture->lane_m, craft->cover,
                     clampf(cover_m, picture->lane_m.min, picture->lane_m.max));
}

/* A lower bound closes in from where the car is aiming, and opens gradually while it binds. */
static float ease_bound(float bound_m, float wanted_m, float aim_m, float line_m) {
    if (wanted_m > bound_m)
        return minf(wanted_m, maxf(bound_m, aim_m) + MOVE_OVER_MPS * TICK_S);
    return bound_m < line_m ? wanted_m : maxf(wanted_m, bound_m - MOVE_BACK_MPS * TICK_S);
}

static void ease_lane(Racecraft *craft, const Picture *picture) {
    Range wanted = picture->lane_m, *lane = &craft->lane_m;
    float line_m = picture->outlook->ahead->line_offset_m;
    if (wanted.min > wanted.max)
        wanted.min = wanted.max = (wanted.min + wanted.max) / 2;
    lane->min = ease_bound(lane->min, wanted.min, craft->aim_m, line_m);
    lane->max = -ease_bound(-lane->max, -wanted.max, -craft->aim_m, -line_m);
    /* Where the two cross, the one that is closing in pushes the other along. */
    if (lane->min > lane->max)
        lane->min = lane->max = wanted.min >= lane->min ? lane->min : lane->max;
    craft->aim_m = clampf(clampf(line_m, lane->min, lane->max), -picture->edge_m, picture->edge_m);
}

/* At a crawl a car can be well askew. Then its nose may clear what its outline does not. */
static bool points_past(const Picture *picture, const Neighbour *other) {
    const Sighting *self = picture->self;
    float nose_m = self->offset_m + self->slope * (maxf(other->clear_m, 0) + self->half_length_m);
    float half_width_m = picture->outlook->seat->vehicle->physics.hull_size_m.x / 2;
    return self->speed_mps < CRAWL_MPS && signf(self->slope) * (nose_m - other->offset_m) >
                                              half_width_m * (1 + 0.5f * fabsf(self->slope)) +
                                                  other->seen->half_width_m + LEAST_SIDE_ROOM_M;
}

/* Whether they will touch, if this car moves over as planned in the time that it has. */
static bool is_in_the_way(const Picture *picture, const Neighbour *other) {
    const Course *course = picture->outlook->race->course;
    const Sighting *self = picture->self;
    float aside_m = self->offset_m - other->seen->offset_m;
    if (points_past(picture, other))
        return false;
    /* Alongside, it is the car behind that gives way when the two converge or the road runs out. */
    float soon_m = self->offset_m + 0.25f * self->drift_mps - other->offset_m;
    if (other->clear_m <= 0)
        return signf(aside_m) * soon_m < 0.95f * other->touch_m ||
               (fabsf(aside_m) < other->touch_m + LEAST_SIDE_ROOM_M &&
                signf(aside_m) * self->offset_m > picture->edge_m - 0.3f);
    float line_m =
        course_station(course, (int)(other->seen->distance_m / course->spacing_m))->line_offset_m;
    float planned_m = minf(maxf(line_m, picture->lane_m.min), picture->lane_m.max);
    float time_s = other->clear_m / maxf(other->closing_mps, 0.3f * self->speed_mps + 1);
    float offset_m = approachf(self->offset_m + 0.25f * self->drift_mps, planned_m,
                               0.6f * MOVE_OVER_MPS * maxf(time_s - 0.4f, 0));
    return fabsf(offset_m - other->offset_m) < other->touch_m + LEAST_SIDE_ROOM_M;
}

/* The speed from which it could still slow to the other's, with some of its brakes in hand. */
static float gain_behind(const Picture *picture, const Neighbour *other) {
    const Seat *seat = picture->outlook->seat;
    float their_mps = maxf(other->seen->speed_mps, 0),
          braking_mps2 = BRAKES_IN_TRAFFIC * seat->limits.brake;
    float spare_m = other->clear_m - STOPPED_GAP_M - picture->outlook->skill->headway_s * their_mps;
    float faster_mps = spare_m > 0
                           ? minf(sqrtf(2 * braking_mps2 * spare_m), CLOSING_PER_S * spare_m)
                           : 0.4f * maxf(spare_m, -5);
    float change_mps2 = minf(other->seen->gain_mps2, 2) * (other->clear_m < 20 ? 1.0f : 0.5f) -
                        minf(braking_mps2, CLOSING_PER_S * maxf(other->closing_mps, 0));
    /* Speeds along the road are less than those along the nose. */
    float goal_mps = their_mps + faster_mps + seat->speed_mps - picture->self->speed_mps;
    return seat_gain_for(seat, (SpeedGoal){maxf(goal_mps, 0), change_mps2});
}

static Picture picture_from(const Outlook *outlook) {
    const Course *course = outlook->race->course;
    Picture picture;
    picture.outlook = outlook;
    picture.self = &outlook->race->ai->cars[outlook->number];
    picture.count = 0;
    picture.edge_m = maxf(outlook->ahead->half_width_m - LINE_MARGIN_M + 0.3f, 0);
    picture.lane_m = (Range){-ANY_OFFSET_M, ANY_OFFSET_M};
    int soon =
        course_wrap(course, (int)((picture.self->distance_m + picture.self->speed_mps * 0.6f) /
                                  course->spacing_m));
    int apex = outlook->plan[soon].apex;
    picture.apex_m = (float)course_wrap(course, apex - soon) * course->spacing_m;
    picture.apex_mps = outlook->plan[apex].limit_mps[PATH_LINE] * outlook->skill->pace;
    picture.inside = signf(course->stations[apex].curvature);
    picture.spare_mps =
        outlook->plan[soon].limit_mps[PATH_LINE] * outlook->skill->pace - picture.self->speed_mps;
    find_neighbours(&picture);
    return picture;
}

Move racecraft_step(Racecraft *craft, const Outlook *outlook) {
    Picture picture = picture_from(outlook);
    Move move = {.gain_mps2 = INFINITY};
    for (int i = 0; i < picture.count; i++)
        move.abreast |= leave_room(&picture, &picture.cars[i]);
    move.passing = find_way_past(&picture, craft);
    defend(&picture, craft);
    ease_lane(craft, &picture);
    move.aim_m = craft->aim_m;
    for (int i = 0; i < picture.count; i++)
        if (picture.cars[i].ahead && is_in_the_way(&picture, &picture.cars[i]))
            move.gain_mps2 = minf(move.gain_mps2, gain_behind(&picture, &picture.cars[i]));
    bool held_up = move.gain_mps2 < outlook->seat->limits.accelerate && picture.spare_mps > 0;
    craft->held_up_s = clampf(craft->held_up_s + (held_up ? TICK_S : -0.15f * TICK_S), 0,
                              outlook->skill->patience_s + 1);
    return move;
}
