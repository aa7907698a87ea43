#include "game/view/effects/birds.h"

#include <stdlib.h>

/* They go when a car is this near, or this soon will be. */
#define SHY_M 9.0f
#define WARNING_S 0.55f
#define RETURN_AFTER_S 7.0f
#define FLIGHT_MPS 11.0f
#define WHEELING_RADIUS_M 20.0f

static void settle_flock(Flock *flock, const Course *course, float distance_m, Random *random) {
    /* Clear of jumps, whose ramps have no verge. */
    int first = course_respawn_station(course, (int)(distance_m / course->spacing_m));
    const Station *station = course_station(course, first);
    /* On the side that the racing line leaves free. */
    float side = station->line_offset_m > 0 ? -1 : 1;
    flock->center = station_point(station, side * station->half_width_m);
    flock->calm_s = RETURN_AFTER_S;
    for (Bird *bird = flock->birds; bird != flock->birds + BIRDS_PER_FLOCK; bird++) {
        Station here =
            course_at(course, (float)first * course->spacing_m - random_between(random, 0, 9));
        float edge_m = here.barrier_m[side > 0 ? LEFT : RIGHT] - 0.5f;
        float offset_m = minf(here.half_width_m + random_between(random, -2.5f, 2.5f), edge_m);
        bird->perch = bird->position = station_point(&here, side * offset_m);
        bird->heading_rad = random_between(random, 0, 2 * PI);
        bird->whim = random_unit(random);
    }
}

void birds_settle(Birds *birds, const Course *course) {
    const Sky *sky = &course->track->sky;
    birds_free(birds);
    birds->model = sky->bird.target;
    birds->color = sky->bird_color;
    Random random = {(uint64_t)course->count};
    for (int i = 0; birds->model && i < sky->flocks; i++)
        settle_flock(GROWING_PUSH(birds->flocks), course,
                     course->length_m * ((float)i + 0.4f) / (float)sky->flocks, &random);
}

static const CarStatus *threat_to(Vec3 place, const Snapshot *snapshot, float boldness) {
    for (const CarStatus *car = snapshot->cars; car != snapshot->cars + snapshot->car_count; car++)
        if (vec3_distance(car->pose.position, place) <
            (SHY_M + WARNING_S * vec3_length(car->velocity_mps)) / boldness)
            return car;
    return NULL;
}

static void take_off(Bird *bird, const CarStatus *car) {
    Vec3 away = vec3_unit(vec3_on_plane(vec3_sub(bird->position, car->pose.position), VEC3_UP));
    away = quat_rotate(quat_around(VEC3_UP, (bird->whim - 0.5f) * 2.6f), away);
    bird->velocity_mps = vec3_step(vec3_scale(away, 7), VEC3_UP, 4 + 3 * bird->whim);
    bird->aloft_s = 1e-3f;
}

static void fly(Bird *bird, const Flock *flock, float seconds) {
    bool returning = flock->calm_s > RETURN_AFTER_S;
    float turn_rad = bird->aloft_s * FLIGHT_MPS / WHEELING_RADIUS_M + 2 * bird->whim;
    Vec3 wheel = {WHEELING_RADIUS_M * cosf(turn_rad), WHEELING_RADIUS_M * sinf(turn_rad),
                  12 + 9 * bird->whim};
    Vec3 way = vec3_sub(returning ? bird->perch : vec3_add(flock->center, wheel), bird->position);
    if (returning && vec3_length(way) < 0.3f) {
        *bird = (Bird){bird->perch, bird->perch, .heading_rad = bird->heading_rad, bird->whim};
        return;
    }
    Vec3 wanted = vec3_scale(vec3_unit(way), minf(FLIGHT_MPS, 0.5f + 1.2f * vec3_length(way)));
    /* In its first fright it only flees. */
    float agility = seconds * (returning ? 4 : 1.5f * rampf(0.6f, 2, bird->aloft_s));
    bird->velocity_mps = vec3_lerp(bird->velocity_mps, wanted, minf(agility, 1));
    bird->position = vec3_step(bird->position, bird->velocity_mps, seconds);
    bird->position.z = maxf(bird->position.z, bird->perch.z);
    bird->heading_rad = atan2f(bird->velocity_mps.x, -bird->velocity_mps.y);
    bird->aloft_s += seconds;
}

const Flock *birds_update(Birds *birds, const Snapshot *snapshot, float seconds) {
    const Flock *startled = NULL;
    birds->now_s += seconds;
    for (size_t i = 0; i < birds->flocks.count; i++) {
        Flock *flock = &birds->flocks.items[i];
        flock->calm_s = threat_to(flock->center, snapshot, 0.5f) ? 0 : flock->calm_s + seconds;
        for (Bird *bird = flock->birds; bird != flock->birds + BIRDS_PER_FLOCK; bird++) {
            if (bird->aloft_s > 0) {
                fly(bird, flock, seconds);
                continue;
            }
            const CarStatus *car =
                flock->calm_s == 0 ? threat_to(bird->perch, snapshot, 1 - 0.3f * bird->whim) : NULL;
            if (car)
                take_off(bird, car);
            if (car && bird == flock->birds)
                startled = flock;
        }
    }
    return startled;
}

Drawable bird_drawable(const Birds *birds, const Bird *bird) {
    bool flying = bird->aloft_s > 0;
    float beat = sinf((birds->now_s * lerpf(3.6f, 5, bird->whim) + 9 * bird->whim) * 2 * PI);
    float peck = rampf(0.4f, 0.9f, sinf(birds->now_s * lerpf(2, 4, bird->whim) + 40 * bird->whim));
    float pitch_rad = flying ? -0.04f * bird->velocity_mps.z : lerpf(-0.35f, 0.5f, peck);
    Pose pose = {
        vec3_step(bird->position, VEC3_UP, 0.2f),
        quat_mul(quat_around(VEC3_UP, bird->heading_rad), quat_around(VEC3_LEFT, pitch_rad))};
    Drawable drawable = {birds->model, pose,
                         pose,         .scale = vec3_scale(VEC3_ONE, 1.15f + 0.35f * bird->whim),
                         birds->color, birds->color};
    /* The model's first two joints are its wings. Folded, they point back along the body. */
    drawable.joints_rad[0] = flying ? 0.9f * beat : 1.45f;
    drawable.joints_rad[1] = -drawable.joints_rad[0];
    return drawable;
}

void birds_free(Birds *birds) {
    free(birds->flocks.items);
    *birds = (Birds){0};
}
