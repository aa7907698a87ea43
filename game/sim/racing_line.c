#include "game/sim/racing_line.h"

#include "game/sim/version.h"

/* From the middle of the car to the edge of the road. */
#define LINE_MARGIN_M 1.35f

float curvature_through(Vec3 before, Vec3 at, Vec3 after) {
    Vec2 in = {at.x - before.x, at.y - before.y}, out = {after.x - at.x, after.y - at.y};
    Vec2 chord = {in.x + out.x, in.y + out.y};
    float lengths = sqrtf((in.x * in.x + in.y * in.y) * (out.x * out.x + out.y * out.y) *
                          (chord.x * chord.x + chord.y * chord.y));
    return lengths > 1e-9f ? 2 * (in.x * out.y - in.y * out.x) / lengths : 0;
}

static Vec3 line_point(const Course *course, int index) {
    const Station *station = course_station(course, index);
    return station_point(station, station->line_offset_m);
}

/* Moves one station's point sideways until the line bends there as much as `wanted`. */
static void bend_to(Course *course, int index, Vec3 before, Vec3 after, float wanted, float rate) {
    Station *station = &course->stations[course_wrap(course, index)];
    const float NUDGE_M = 0.1f;
    float now = curvature_through(before, station_point(station, station->line_offset_m), after);
    float nudged =
        curvature_through(before, station_point(station, station->line_offset_m + NUDGE_M), after);
    if (nudged >= now)
        return;
    float move_m = clampf(rate * (wanted - now) / (nudged - now) * NUDGE_M, -2, 2);
    float limit_m = station->half_width_m - LINE_MARGIN_M;
    station->line_offset_m = clampf(station->line_offset_m + move_m, -limit_m, limit_m);
}

/* The stations that one level of coarseness works on, evenly spread around the lap. */
static int knot(const Course *course, int knots, int number) {
    return course->count * ((number + knots) % knots) / knots;
}

static void even_out(Course *course, int knots) {
    for (int k = 0; k < knots; k++) {
        Vec3 near[5];
        for (int i = 0; i < 5; i++)
            near[i] = line_point(course, knot(course, knots, k + i - 2));
        float before_m = vec3_distance(near[1], near[2]), after_m = vec3_distance(near[2], near[3]);
        float wanted =
            lerpf(curvature_through(near[0], near[1], near[2]),
                  curvature_through(near[2], near[3], near[4]), before_m / (before_m + after_m));
        bend_to(course, knot(course, knots, k), near[1], near[3], wanted, 0.6f);
    }
}

/* Brings the stations between knots onto the curve that the knots describe. */
static void fill_between(Course *course, int knots) {
    for (int k = 0; k < knots; k++) {
        int first = knot(course, knots, k);
        int span = course_wrap(course, knot(course, knots, k + 1) - first);
        Vec3 near[4];
        for (int i = 0; i < 4; i++)
            near[i] = line_point(course, knot(course, knots, k + i - 1));
        float entry = curvature_through(near[0], near[1], near[2]);
        float exit = curvature_through(near[1], near[2], near[3]);
        for (int i = 1; i < span; i++)
            for (int refinement = 0; refinement < 4; refinement++)
                bend_to(course, first + i, near[1], near[2],
                        lerpf(entry, exit, (float)i / (float)span), 1);
    }
}

/* Gives each point the mean curvature of its neighbours, first far apart and then close together.
 */
void racing_line_lay(Course *course) {
    for (int stride = 8; stride >= 1; stride /= 2) {
        int knots = course->count / stride;
        for (int pass = 0; pass < 12 * stride * stride && pass < 300; pass++)
            even_out(course, knots);
        fill_between(course, knots);
    }
    for (int i = 0; i < course->count; i++)
        course->stations[i].line_curvature = curvature_through(
            line_point(course, i - 2), line_point(course, i), line_point(course, i + 2));
}

typedef struct {
    const Course *course;
    const Car *car;
    CarPhysics physics;
    float grip_share;
} Profile;

/* The most that the tyres can give at a station, in any direction. */
static float grip_mps2(const Profile *profile, int index, float speed_mps) {
    const Station *station = course_station(profile->course, index);
    /* Over a crest the car goes light, and in a dip it presses down. */
    float dip = (course_station(profile->course, index + 2)->forward.z -
                 course_station(profile->course, index - 2)->forward.z) /
                (4 * profile->course->spacing_m);
    float pressed = maxf(0.15f, 1 + minf(dip, 0.002f) * speed_mps * speed_mps / GRAVITY_MPS2);
    return GRAVITY_MPS2 * car_grip_g(profile->car, &profile->physics, speed_mps) * pressed *
           station->surface->grip * profile->grip_share;
}

static float cornering_mps2(const Station *station, float speed_mps) {
    float banking = -station->left.z * signf(station->line_curvature) * GRAVITY_MPS2;
    return maxf(0, fabsf(station->line_curvature) * speed_mps * speed_mps - banking);
}

static float corner_speed(const Profile *profile, int index) {
    const Station *station = course_station(profile->course, index);
    float slower = 2, faster = profile->physics.top_speed_mps * 1.2f;
    for (int i = 0; i < 12; i++) {
        float speed = (slower + faster) / 2;
        *(cornering_mps2(station, speed) < grip_mps2(profile, index, speed) ? &slower : &faster) =
            speed;
    }
    return slower;
}

static float braking_mps2(const Profile *profile, int index, float speed_mps) {
    const Station *station = course_station(profile->course, index);
    float grip = grip_mps2(profile, index, speed_mps), used = cornering_mps2(station, speed_mps);
    float spare = sqrtf(maxf(grip * grip - used * used, 0.02f * grip * grip));
    float brakes = profile->car->brakes * BRAKES_MPS2 * 0.95f;
    return maxf(0.5f, minf(spare * 0.92f, brakes) + station->forward.z * GRAVITY_MPS2);
}

void racing_line_speeds(const Course *course, const Car *car, float grip_share, float *speeds_mps) {
    Profile profile = {course, car, car_physics(car), grip_share};
    for (int i = 0; i < course->count; i++)
        speeds_mps[i] = corner_speed(&profile, i);
    /* Backwards from each corner, and twice round so that the first corner reaches the last. No
     * forward pass is needed: a driver under the limit simply has the throttle open. */
    for (int i = 2 * course->count - 1; i >= 0; i--) {
        float next = speeds_mps[course_wrap(course, i + 1)];
        float run_m = vec3_distance(line_point(course, i), line_point(course, i + 1));
        float *speed = &speeds_mps[course_wrap(course, i)];
        *speed = minf(*speed, sqrtf(next * next + 2 * braking_mps2(&profile, i, next) * run_m));
    }
}
