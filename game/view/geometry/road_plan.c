#include "game/view/geometry/road_plan.h"

#include "common/memory.h"
#include "game/sim/course/course_crossings.h"

#define FULL_VERGE_M (SHELF_WIDTH_M + BANK_WIDTH_M)
#define LEAST_VERGE_M 0.6f
#define SIGN_NEEDS_M 2.5f
#define CORNER_BELOW_RADIUS_M 90.0f
#define TYRES_BELOW_RADIUS_M 32.0f
/* A corner earns braking boards if a brisk car loses this much speed for it. */
#define BRAKING_ZONE_MPS 11.0f

enum { PIER_EVERY = 8, CHEVRON_EVERY = 3 };

static void share_verge(void *context, const Meeting *meeting) {
    const RoadPlan *plan = context;
    const int ends[] = {meeting->lower, meeting->upper};
    const Station *stations = plan->main->stations;
    if (stations[meeting->upper].bridge && meeting->rise_m > LEAST_HEADROOM_M / 2)
        return;
    for (int end = 0; end < 2; end++) {
        int side = station_side_of(&stations[ends[end]], stations[ends[1 - end]].center);
        RoutePlace place = route_place_of_laid(plan->main, ends[end]);
        if (place.route != plan->route)
            continue;
        float *verge_m = &plan->stations[place.station].sides[side].verge_m;
        *verge_m = minf(*verge_m, maxf(LEAST_VERGE_M, meeting->between_m / 2));
    }
}

static void measure_verges(RoadPlan *plan) {
    const Course *course = plan->course;
    for (int i = 0; i < course->count; i++) {
        const Station *station = &course->stations[i];
        for (int side = LEFT; side <= RIGHT; side++) {
            /* On the inside of a corner there is only so much room before the sides would cross. */
            float radius_m = 1 / maxf(side_sign(side) * station->curvature, 1e-4f);
            plan->stations[i].sides[side].verge_m =
                clampf(0.97f * radius_m - station->barrier_m[side], LEAST_VERGE_M,
                       station->bridge || station->open[side] ? LEAST_VERGE_M : FULL_VERGE_M);
        }
    }
    course_visit_meetings(plan->main, 2 * FULL_VERGE_M, share_verge, plan);
    for (int direction = -1; direction <= 1; direction += 2) {
        for (int i = 0; i < 2 * course->count; i++) {
            Roadside *sides = road_plan_at(plan, direction * i)->sides;
            const Roadside *before = road_plan_at(plan, direction * (i - 1))->sides;
            for (int side = LEFT; side <= RIGHT; side++)
                sides[side].verge_m = minf(sides[side].verge_m, before[side].verge_m + 5);
        }
    }
}

/* Roughly how fast a sports car goes. The road looks the same whatever is driven on it. */
static float *typical_speeds(const Course *course) {
    const float GRIP_MPS2 = 11, PULL_MPS2 = 4, TOP_MPS = 75;
    float *speeds = memory_zeroed(course->count, sizeof(float)), speed = TOP_MPS;
    for (int i = 0; i < 2 * course->count; i++) {
        const Station *station = course_station(course, i);
        float limit =
            GRIP_MPS2 * station->surface->grip / maxf(fabsf(station->line_curvature), 1e-4f);
        speed =
            minf(TOP_MPS, sqrtf(minf(limit, speed * speed + 2 * PULL_MPS2 * course->spacing_m)));
        speeds[i % course->count] = speed;
    }
    return speeds;
}

/* Tyres leave most where they corner, and before that where they brake. */
static void wear_line(const RoadPlan *plan) {
    const Course *course = plan->course;
    float wear = 0;
    for (int i = 2 * course->count; i > 0; i--) {
        float cornering = rampf(0, 1 / 50.0f, fabsf(course_station(course, i)->line_curvature));
        wear = approachf(wear, cornering, cornering > wear ? 0.1f : 0.03f);
        /* Each road has a line of its own, and the two would not match across a seam. */
        road_plan_at(plan, i)->wear =
            course_station(course, i)->in_junction ? 0 : 0.4f + 0.6f * wear;
    }
}

static void put_sign(const RoadPlan *plan, int index, int side, RoadSign sign) {
    Roadside *roadside = &road_plan_at(plan, index)->sides[side];
    if (plan->course->track->signs && roadside->verge_m >= SIGN_NEEDS_M &&
        isinf(course_station(plan->course, index)->headroom_m))
        roadside->sign = sign;
}

/* Which way the road turns: 1 is left, -1 is right, and 0 is hardly at all. */
static int turn_at(const Course *course, int index) {
    return (int)clampf(course_station(course, index)->curvature * CORNER_BELOW_RADIUS_M, -1, 1);
}

static void sign_approach(const RoadPlan *plan, const float *speeds, int entry, int outside,
                          float slowest_mps) {
    const Course *course = plan->course;
    int index = entry;
    for (int sign = SIGN_50_M; sign <= SIGN_150_M; sign++) {
        int board = entry - (int)(50 * (float)sign / course->spacing_m + 0.5f);
        while (index > board)
            if (turn_at(course, --index))
                return;
        if (speeds[course_wrap(course, board)] < slowest_mps + BRAKING_ZONE_MPS)
            return;
        put_sign(plan, board, outside, sign);
    }
}

static void dress_corner(const RoadPlan *plan, const float *speeds, int entry) {
    const Course *course = plan->course;
    int turn = turn_at(course, entry), outside = turn > 0 ? RIGHT : LEFT, end = entry;
    float angle_rad = 0, tightest_m = INFINITY, slowest_mps = INFINITY;
    for (; turn_at(course, end) == turn; end++) {
        float curvature = fabsf(course_station(course, end)->curvature);
        angle_rad += curvature * course->spacing_m;
        tightest_m = minf(tightest_m, 1 / curvature);
        slowest_mps = minf(slowest_mps, speeds[course_wrap(course, end)]);
    }
    if (angle_rad < 45 * DEGREES)
        return;
    if (plan->main->track->asset.kind != &KART_TRACK_KIND)
        sign_approach(plan, speeds, entry, outside, slowest_mps);
    for (int i = entry + 2; i < end - (end - entry) / 4; i += CHEVRON_EVERY)
        put_sign(plan, i, outside, SIGN_CHEVRON);
    for (int i = entry; i < end && tightest_m < TYRES_BELOW_RADIUS_M; i++) {
        BarrierLook *look = &road_plan_at(plan, i)->sides[outside].barrier;
        if (*look == BARRIER_WALL || *look == BARRIER_ARMCO)
            *look = BARRIER_TYRES;
    }
}

/* Only a wall can turn over with the road, or is thin enough to stand just behind a nose. */
static BarrierLook look_that_fits(const RoadPlan *plan, int index, int side) {
    const Station *station = &plan->course->stations[index];
    bool cramped = station->in_junction && plan->stations[index].sides[side].verge_m < 1.5f;
    return station->rolled || cramped ? BARRIER_WALL : station->barrier_look;
}

static void dress_road(const RoadPlan *plan) {
    const Course *course = plan->course;
    AUTO_FREE float *speeds = typical_speeds(course);
    for (int i = 0; i < course->count; i++)
        for (int side = LEFT; side <= RIGHT; side++)
            plan->stations[i].sides[side].barrier = look_that_fits(plan, i, side);
    for (int i = 0; i < course->count; i++) {
        if (turn_at(course, i) && turn_at(course, i - 1) != turn_at(course, i))
            dress_corner(plan, speeds, i);
        JumpPart part = course->stations[i].jump;
        for (int side = LEFT; side <= RIGHT && part != course_station(course, i - 1)->jump; side++)
            if (part == JUMP_RUN_UP || part == JUMP_GAP)
                put_sign(plan, i, side, part == JUMP_GAP ? SIGN_TAKE_OFF : SIGN_JUMP_AHEAD);
    }
}

/* Whether anything hung or stood under this station would be in the way of a road below. */
static bool is_over_road(const Course *course, const Station *deck) {
    for (const Station *below = course->stations; below != course->stations + course->laid_count;
         below++) {
        bool same_ride = deck->rolled && below->bridge && below->on_branch == deck->on_branch;
        if (same_ride || below->center.z > deck->center.z - LEAST_HEADROOM_M / 2)
            continue;
        Vec3 away = vec3_on_plane(vec3_sub(below->center, deck->center), VEC3_UP);
        /* A wall ride's hoops are as wide as its road, however that is turned. */
        Vec3 left =
            deck->rolled ? vec3_scale(vec3_cross(VEC3_UP, deck->forward), 1.2f) : deck->left;
        float across_m =
            clampf(vec3_dot(away, left), -deck->barrier_m[RIGHT], deck->barrier_m[LEFT]);
        Vec3 nearest = vec3_step(deck->center, left, across_m);
        nearest.z = below->center.z;
        if (vec3_distance(nearest, below->center) <
            below->barrier_m[station_side_of(below, nearest)] + PIER_WIDTH_M)
            return true;
    }
    return false;
}

static void arch_between(const RoadPlan *plan, int pier) {
    const Course *course = plan->course;
    for (int i = pier; i <= pier + PIER_EVERY; i++)
        if (!course_station(course, i)->bridge || course_station(course, i)->rolled ||
            is_over_road(plan->main, course_station(course, i)))
            return;
    float rise_m = course->stations[pier].barrier_look == BARRIER_STONE ? 7 : 1.2f;
    for (int i = 0; i <= PIER_EVERY; i++) {
        float out = 2 * (float)i / PIER_EVERY - 1;
        road_plan_at(plan, pier + i)->deck_m = DECK_THICKNESS_M + rise_m * out * out;
    }
}

static void prop_bridges(const RoadPlan *plan) {
    const Course *course = plan->course;
    for (int i = 0; i < course->count; i++)
        plan->stations[i].deck_m = DECK_THICKNESS_M;
    for (int i = 0; i < course->count; i += PIER_EVERY) {
        const Station *station = &course->stations[i];
        plan->stations[i].pier = station->bridge && !is_over_road(plan->main, station);
        arch_between(plan, i);
    }
}

RoadPlan road_plan(const Course *main, int route) {
    const Course *course = course_route(main, route);
    RoadPlan plan = {main,
                     course,
                     route,
                     route ? main->forks[route - 1].first : 0,
                     route ? main->forks[route - 1].route_last : main->count,
                     memory_zeroed(course->count, sizeof(StationPlan))};
    measure_verges(&plan);
    wear_line(&plan);
    dress_road(&plan);
    prop_bridges(&plan);
    return plan;
}

void road_plan_free(RoadPlan *plan) {
    memory_release(&plan->stations);
}
