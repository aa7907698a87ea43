#include "game/sim/ai/speed_plan.h"

#include <stdlib.h>

#include "common/memory.h"
#include "game/sim/car/car_limits.h"
#include "game/sim/course/racing_line.h"
#include "game/sim/units.h"

enum { SPEED_BINS = 32, CACHED_SURFACES = 8 };

#define SLOWEST_MPS 4.0f
/* Past top speed, which nitro and a slope can reach. */
#define FASTEST_OF_TOP_SPEED 1.25f
/* A driver keeps a little more in hand under braking than in a corner. */
#define BRAKING_OF_GRIP_SHARE 0.93f
#define TRAIL_BRAKING_WARINESS 0.5f
/* After a landing, the springs need this long before the tyres are any use. */
#define SETTLE_S 0.3f
/* How far from the line a car may come down. */
#define LANDING_ASTRAY_M 1.5f

typedef struct {
    float run_m;        /* to the next station */
    float across, into; /* curvature: to the left along the road's surface, and up out of it */
} Bend;

struct Paths {
    const Course *course;
    Bend *bends[PATH_COUNT];
};

static Vec3 path_point(const Course *course, Path path, int index) {
    const Station *station = course_station(course, index);
    float side_m = 0.5f * station->half_width_m * (path == PATH_LEFT ? 1.0f : -1.0f);
    return station_point(station, path == PATH_LINE ? station->line_offset_m : side_m);
}

static Bend *bends_along(const Course *course, Path path) {
    AUTO_FREE Vec3 *points = memory_zeroed(course->count, sizeof *points);
    for (int i = 0; i < course->count; i++) {
        points[i] = path_point(course, path, i);
        points[i].z -= course->stations[i].lift_m; /* jumps are planned as flights */
    }
    /* Off the line a driver rounds off the road's kinks, as a longer span does. */
    int span = path == PATH_LINE ? 2 : 7;
    Bend *bends = memory_zeroed(course->count, sizeof *bends);
    for (int i = 0; i < course->count; i++) {
        Vec3 in = vec3_sub(points[i], points[course_wrap(course, i - span)]);
        Vec3 out = vec3_sub(points[course_wrap(course, i + span)], points[i]);
        Vec3 turn = vec3_scale(vec3_sub(vec3_unit(out), vec3_unit(in)),
                               2 / maxf(vec3_length(in) + vec3_length(out), 0.1f));
        Vec3 left = vec3_unit(vec3_cross(course->stations[i].up, vec3_add(in, out)));
        bends[i] = (Bend){maxf(vec3_distance(points[i], points[course_wrap(course, i + 1)]), 0.01f),
                          vec3_dot(turn, left), vec3_dot(turn, course->stations[i].up)};
    }
    return bends;
}

Paths *paths_new(const Course *course) {
    Paths *paths = memory_zeroed(1, sizeof *paths);
    paths->course = course;
    for (Path path = 0; path < PATH_COUNT; path++)
        paths->bends[path] = bends_along(course, path);
    return paths;
}

void paths_free(Paths **paths) {
    for (Path path = 0; *paths && path < PATH_COUNT; path++)
        free((*paths)->bends[path]);
    memory_release(paths);
}

/* A car's limits on one surface, at even steps of speed. */
typedef struct {
    const Material *surface;
    CarLimits at[SPEED_BINS + 2];
} LimitsTable;

typedef struct {
    const Course *course;
    const Bend *bends;
    const Car *car;
    CarPhysics physics;
    float corner_share, brake_share;
    float wariness; /* of braking while it turns, when the front tyres have both to do */
    float fastest_mps;
    LimitsTable tables[CACHED_SURFACES];
    int tables_made;
} Planner;

static Planner planner_for(const Paths *paths, const Car *car) {
    Planner planner = {paths->course, paths->bends[PATH_LINE], car, car_physics(car), 1, 1};
    planner.fastest_mps = maxf(FASTEST_OF_TOP_SPEED * planner.physics.top_speed_mps, SLOWEST_MPS);
    return planner;
}

static const LimitsTable *table_for(Planner *planner, const Material *surface) {
    for (int i = 0; i < CACHED_SURFACES; i++)
        if (planner->tables[i].surface == surface)
            return &planner->tables[i];
    LimitsTable *table = &planner->tables[planner->tables_made++ % CACHED_SURFACES];
    table->surface = surface;
    for (int bin = 0; bin < SPEED_BINS + 2; bin++)
        table->at[bin] = car_limits(planner->car, &planner->physics, surface,
                                    planner->fastest_mps * (float)bin / SPEED_BINS);
    return table;
}

/* The car at one station and speed. */
typedef struct {
    CarLimits level;   /* on level ground */
    float pressed;     /* the tyres' load, against that on level ground */
    float corner_mps2; /* what they must give sideways */
} Strain;

static Strain strain_at(Planner *planner, int index, float speed_mps) {
    const Station *station = &planner->course->stations[index];
    const LimitsTable *table = table_for(planner, station->surface);
    float place = minf(speed_mps / planner->fastest_mps, 1) * SPEED_BINS;
    const CarLimits *low = &table->at[(int)place], *high = low + 1;
    float share = place - (float)(int)place, squared = speed_mps * speed_mps;
    CarLimits level = {.accelerate = lerpf(low->accelerate, high->accelerate, share),
                       .brake = lerpf(low->brake, high->brake, share),
                       .corner = lerpf(low->corner, high->corner, share),
                       .resistance = lerpf(low->resistance, high->resistance, share),
                       .engine = lerpf(low->engine, high->engine, share)};
    /* Over a crest the car goes light; in a dip, and on banking, it presses down. */
    float extra_g = station->up.z - 1 + planner->bends[index].into * squared / GRAVITY_MPS2;
    return (Strain){level, 1 + extra_g * table->at[0].corner / level.corner,
                    fabsf(planner->bends[index].across * squared + GRAVITY_MPS2 * station->left.z)};
}

static float corner_grip_mps2(const Planner *planner, const Strain *strain) {
    return planner->corner_share * strain->level.corner * strain->pressed;
}

static bool holds_the_road(Planner *planner, int index, float speed_mps) {
    Strain strain = strain_at(planner, index, speed_mps);
    return strain.corner_mps2 < corner_grip_mps2(planner, &strain);
}

/* The share of their level-ground grip that cornering leaves the tyres. */
static float spare_grip(const Planner *planner, const Strain *strain) {
    float used = strain->corner_mps2 / maxf(corner_grip_mps2(planner, strain), 0.01f);
    return maxf(strain->pressed, 0) * sqrtf(maxf(1 - used * used, 0));
}

static float slope_mps2(const Planner *planner, int index) {
    const Course *course = planner->course;
    const Station *here = &course->stations[index], *next = course_station(course, index + 1);
    return GRAVITY_MPS2 * (next->center.z - next->lift_m - here->center.z + here->lift_m) /
           course->spacing_m;
}

static float speed_after(float speed_mps, float gain_mps2, float run_m) {
    return sqrtf(maxf(speed_mps * speed_mps + 2 * gain_mps2 * run_m, SLOWEST_MPS * SLOWEST_MPS));
}

/* The highest speed, up to `at_most_mps`, that the bend at a station allows. */
static float cornering_speed(Planner *planner, int index, float at_most_mps) {
    if (holds_the_road(planner, index, at_most_mps))
        return at_most_mps;
    float slower = SLOWEST_MPS, faster = at_most_mps;
    while (faster - slower > 0.03f) {
        /* The answer is seldom far below the speed at the station next to this one. */
        float speed = maxf((slower + faster) / 2, faster - 0.1f - (at_most_mps - faster));
        *(holds_the_road(planner, index, speed) ? &slower : &faster) = speed;
    }
    return slower;
}

/* Works backwards round the lap, lowering speeds until the car can brake from each to the next. It
 * goes on past the start for as long as that changes anything. */
static void brake_for_corners(Planner *planner, float *speeds_mps) {
    int count = planner->course->count;
    for (int step = 2 * count - 1; step >= 0; step--) {
        int index = step % count;
        float next_mps = speeds_mps[(index + 1) % count];
        Strain strain = strain_at(planner, index, next_mps);
        float spare = minf(spare_grip(planner, &strain), 1.2f);
        float tyres_mps2 = (strain.level.brake - strain.level.resistance) * planner->brake_share *
                           spare * lerpf(1, minf(spare, 1), planner->wariness);
        float slowing_mps2 = tyres_mps2 + strain.level.resistance + slope_mps2(planner, index);
        float speed_mps = speed_after(next_mps, slowing_mps2, planner->bends[index].run_m);
        if (step < count && speed_mps >= speeds_mps[index])
            return;
        speeds_mps[index] = cornering_speed(planner, index, minf(speed_mps, speeds_mps[index]));
    }
}

static float *limits_along(Planner *planner) {
    float *speeds_mps = memory_zeroed(planner->course->count, sizeof *speeds_mps);
    for (int i = 0; i < planner->course->count; i++)
        speeds_mps[i] = planner->fastest_mps;
    brake_for_corners(planner, speeds_mps);
    return speeds_mps;
}

/* Whether a car that leaves the lip at this speed comes down on the landing, near its path, and
 * slowly enough for what follows. */
static bool lands_safely(const Planner *planner, const float *speeds_mps, int lip,
                         float speed_mps) {
    const Course *course = planner->course;
    float height_m = course->stations[lip].center.z;
    float climb = (height_m - course_station(course, lip - 1)->center.z) / course->spacing_m;
    float fall_per_m = GRAVITY_MPS2 / (speed_mps * speed_mps), turned_rad = 0, astray_m = 0;
    for (int i = lip; course_station(course, i)->jump >= JUMP_GAP; i++) {
        const Bend *bend = &planner->bends[course_wrap(course, i)];
        height_m += (climb - fall_per_m * bend->run_m / 2) * bend->run_m;
        climb -= fall_per_m * bend->run_m;
        turned_rad += bend->across * bend->run_m;
        astray_m += turned_rad * bend->run_m;
        if (height_m <= course_station(course, i + 1)->center.z) {
            int settled = i + 1 + (int)(SETTLE_S * speed_mps / course->spacing_m);
            return fabsf(astray_m) < LANDING_ASTRAY_M &&
                   speed_mps <= speeds_mps[course_wrap(course, settled)];
        }
    }
    return false;
}

static void slow_for_jumps(Planner *planner, float *speeds_mps) {
    const Course *course = planner->course;
    for (int lip = course->count - 1; lip >= 0; lip--) {
        if (course->stations[lip].jump != JUMP_GAP ||
            course_station(course, lip - 1)->jump == JUMP_GAP)
            continue;
        float speed_mps = speeds_mps[lip];
        while (speed_mps > 3 * SLOWEST_MPS && !lands_safely(planner, speeds_mps, lip, speed_mps))
            speed_mps -= 0.5f;
        /* Braking on the ramp would throw the nose down. */
        for (int i = lip; i == lip || course_station(course, i)->jump == JUMP_RAMP; i--)
            speeds_mps[course_wrap(course, i)] =
                minf(speed_mps, speeds_mps[course_wrap(course, i)]);
        brake_for_corners(planner, speeds_mps);
    }
}

static void mark_apexes(const Course *course, PlanStep *steps, float top_speed_mps) {
    int apex = 0;
    for (int step = 2 * course->count - 1; step >= 0; step--) {
        int index = step % course->count;
        float here_mps = steps[index].limit_mps[PATH_LINE];
        if (here_mps < top_speed_mps &&
            here_mps < steps[course_wrap(course, index - 1)].limit_mps[PATH_LINE] &&
            here_mps <= steps[course_wrap(course, index + 1)].limit_mps[PATH_LINE])
            apex = index;
        steps[index].apex = apex;
    }
}

PlanStep *speed_plan_new(const Paths *paths, const Car *car, float grip_share) {
    Planner planner = planner_for(paths, car);
    planner.corner_share = grip_share;
    planner.wariness = TRAIL_BRAKING_WARINESS;
    planner.brake_share = grip_share * BRAKING_OF_GRIP_SHARE;
    PlanStep *steps = memory_zeroed(paths->course->count, sizeof *steps);
    for (Path path = 0; path < PATH_COUNT; path++) {
        planner.bends = paths->bends[path];
        AUTO_FREE float *speeds_mps = limits_along(&planner);
        slow_for_jumps(&planner, speeds_mps);
        for (int i = 0; i < paths->course->count; i++)
            steps[i].limit_mps[path] = speeds_mps[i];
    }
    mark_apexes(paths->course, steps, planner.physics.top_speed_mps);
    return steps;
}

float ideal_lap_s(const Paths *paths, const Car *car) {
    Planner planner = planner_for(paths, car);
    AUTO_FREE float *limits_mps = limits_along(&planner);
    int count = paths->course->count;
    float speed_mps = SLOWEST_MPS, lap_s = 0;
    /* The first time round only brings it up to speed. */
    for (int step = 0; step < 2 * count; step++) {
        int index = step % count;
        Strain strain = strain_at(&planner, index, speed_mps);
        float pull_mps2 = minf(strain.level.accelerate + strain.level.resistance,
                               strain.level.corner * spare_grip(&planner, &strain));
        float gain_mps2 = pull_mps2 - strain.level.resistance - slope_mps2(&planner, index);
        float run_m = planner.bends[index].run_m;
        float next_mps =
            minf(speed_after(speed_mps, gain_mps2, run_m), limits_mps[(index + 1) % count]);
        lap_s += step < count ? 0 : 2 * run_m / (speed_mps + next_mps);
        speed_mps = next_mps;
    }
    return lap_s;
}
