/* The part of wayfinding that gets round cars. */
#include "game/sim/city/people/crowd.h"
#include "game/sim/city/people/wayfinding.h"

#define CARS_MINDED_M 14.0f
#define CORNER_MARGIN_M 0.55f
/* Less than a walker's radius, so that someone who is touching a car is clear of it, but only just,
 * or they would walk into a corner that they took to be out of the way. */
#define GRAZING_MARGIN_M (WALKER_RADIUS_M - 0.015f)

enum { MAX_TURNS = 48 };

/* The share of the way at which the line enters the box, or INFINITY. */
static float entry_share(const CarBox *box, Vec3 from, Vec3 to) {
    Vec3 start = car_box_local(box, from), run = vec3_sub(car_box_local(box, to), start);
    const float starts[] = {start.x, start.y}, runs[] = {run.x, run.y};
    const float halves[] = {box->half_m.x + GRAZING_MARGIN_M, box->half_m.y + GRAZING_MARGIN_M};
    float in = 0, out = 1;
    for (int axis = 0; axis < 2; axis++) {
        float pace = signf(runs[axis]) * maxf(fabsf(runs[axis]), 1e-6f);
        float a = (-halves[axis] - starts[axis]) / pace, b = (halves[axis] - starts[axis]) / pace;
        in = maxf(in, minf(a, b));
        out = minf(out, maxf(a, b));
    }
    return in < out ? in : INFINITY;
}

static bool blocks(const CarBox *box, Vec3 from, Vec3 to) {
    return entry_share(box, from, to) < 1;
}

static Vec3 corner_of(const CarBox *box, int corner, float z) {
    float left = corner % 4 < 2 ? 1 : -1, ahead = (corner + 1) % 4 < 2 ? 1 : -1;
    Vec3 side =
        vec3_step(box->center, level_left(box->ahead), left * (box->half_m.x + CORNER_MARGIN_M));
    Vec3 at = vec3_step(side, box->ahead, ahead * (box->half_m.y + CORNER_MARGIN_M));
    return (Vec3){at.x, at.y, z};
}

/* Of the way by that corner and those after it, as far round as it takes. */
static float length_round_m(const City *city, const CarBox *box, Vec3 from, Vec3 to, int corner,
                            int onward) {
    /* A way that is barred is still taken if the other is too. */
    const float BARRED_M = 100;
    float length_m = 0;
    for (int passed = 0; passed < 4; passed++, corner += onward) {
        Vec3 at = corner_of(box, corner, from.z);
        bool barred = car_boxes_at(&city->crowd->cars, at) || !way_is_open(city, from, at);
        length_m += level_distance_m(from, at) + (barred ? BARRED_M : 0);
        if (!blocks(box, at, to))
            return length_m + level_distance_m(at, to);
        from = at;
    }
    return INFINITY;
}

static Vec3 round_car(const City *city, const CarBox *box, Vec3 from, Vec3 to) {
    float shortest_m = INFINITY;
    Vec3 next = to;
    for (int corner = 0; corner < 4; corner++) {
        Vec3 at = corner_of(box, corner, from.z);
        if (blocks(box, from, at) || level_within(from, at, 0.2f))
            continue;
        float length_m = minf(length_round_m(city, box, from, to, corner, 1),
                              length_round_m(city, box, from, to, corner, 3));
        next = length_m < shortest_m ? at : next;
        shortest_m = minf(shortest_m, length_m);
    }
    return next;
}

static const CarBox *first_in_the_way(const CarBoxes *cars, Vec3 from, Vec3 to) {
    const CarBox *first = NULL;
    float first_share = 1;
    for (const CarBox *box = cars->items; box != cars->items + cars->count; box++) {
        if (!level_within(box->center, from, CARS_MINDED_M) || from.z > box->center.z + 1 ||
            from.z < box->center.z - 3)
            continue;
        float share = entry_share(box, from, to);
        first = share < first_share ? box : first;
        first_share = minf(first_share, share);
    }
    return first;
}

/* The box that holds both, turned as the first is. False if one could pass between them. */
static bool join(CarBox *box, const CarBox *other) {
    const float PASSAGE_M = 0.9f;
    Vec3 at = car_box_local(box, other->center), own = box->half_m;
    float along = fabsf(vec3_dot(box->ahead, other->ahead));
    float across = fabsf(vec3_dot(level_left(box->ahead), other->ahead));
    Vec3 half = {along * other->half_m.x + across * other->half_m.y,
                 across * other->half_m.x + along * other->half_m.y, own.z};
    if (fabsf(at.x) > own.x + half.x + PASSAGE_M || fabsf(at.y) > own.y + half.y + PASSAGE_M ||
        fabsf(at.z) > 2)
        return false;
    Vec3 low = vec3_min(vec3_scale(own, -1), vec3_sub(level(at), half));
    Vec3 high = vec3_max(own, vec3_add(level(at), half)), middle = vec3_lerp(low, high, 0.5f);
    box->center =
        vec3_step(vec3_step(box->center, level_left(box->ahead), middle.x), box->ahead, middle.y);
    box->half_m = vec3_sub(high, middle);
    return true;
}

/* Cars that stand nose to tail are walked round as one, unless the walk starts or ends among them.
 */
static CarBox with_neighbours(const CarBoxes *cars, CarBox box, Vec3 from, Vec3 to) {
    for (int pass = 0; pass < 3; pass++)
        for (const CarBox *other = cars->items; other != cars->items + cars->count; other++) {
            CarBox wider = box;
            if (join(&wider, other) && !blocks(&wider, from, from) && !blocks(&wider, to, to))
                box = wider;
        }
    return box;
}

Vec3 way_reachable_goal(const City *city, Vec3 goal) {
    const CarBox *box = car_boxes_at(&city->crowd->cars, goal);
    return box ? vec3_add(goal, car_box_escape(box, goal, WALKER_RADIUS_M + 0.05f)) : goal;
}

Vec3 way_round_cars(const City *city, Vec3 from, Vec3 to) {
    Vec3 next = way_reachable_goal(city, to);
    /* The way round one car may lead into another. */
    for (int tries = 0; tries < 2; tries++) {
        const CarBox *box = first_in_the_way(&city->crowd->cars, from, next);
        if (!box)
            break;
        CarBox row = with_neighbours(&city->crowd->cars, *box, from, next);
        next = round_car(city, &row, from, next);
    }
    return next;
}

/* A place where a way among cars may turn. */
typedef struct {
    Vec3 at;
    Vec3 first; /* turn of the shortest way there that is known */
    float length_m;
    bool settled;
} Turn;

static int list_turns(const CarBoxes *cars, Vec3 from, Turn *turns, int count) {
    for (const CarBox *box = cars->items; box != cars->items + cars->count; box++) {
        for (int corner = 0; corner < 4 && count < MAX_TURNS; corner++) {
            Vec3 at = corner_of(box, corner, from.z);
            if (level_within(box->center, from, CARS_MINDED_M) && !level_within(from, at, 0.2f) &&
                !car_boxes_at(cars, at))
                turns[count++] = (Turn){at, .length_m = INFINITY};
        }
    }
    return count;
}

static Turn *most_promising(Turn *turns, int count, Vec3 to) {
    Turn *best = NULL;
    float least_m = INFINITY;
    for (Turn *turn = turns; turn < turns + count; turn++) {
        float length_m = turn->settled ? INFINITY : turn->length_m + level_distance_m(turn->at, to);
        best = length_m < least_m ? turn : best;
        least_m = minf(least_m, length_m);
    }
    return best;
}

/* A* over the corners of all the cars nearby. */
Vec3 way_through_jam(const City *city, Vec3 from, Vec3 goal) {
    const CarBoxes *cars = &city->crowd->cars;
    Vec3 to = way_reachable_goal(city, goal);
    Turn turns[MAX_TURNS] = {{from}, {to, .length_m = INFINITY}};
    int count = list_turns(cars, from, turns, 2);
    for (Turn *here; (here = most_promising(turns, count, to));) {
        if (here == &turns[1])
            return here->first;
        here->settled = true;
        for (Turn *next = turns; next < turns + count; next++) {
            float length_m = here->length_m + level_distance_m(here->at, next->at);
            if (length_m < next->length_m && !first_in_the_way(cars, here->at, next->at) &&
                way_is_open(city, here->at, next->at))
                *next = (Turn){next->at, here == turns ? next->at : here->first, length_m};
        }
    }
    return way_round_cars(city, from, goal);
}
