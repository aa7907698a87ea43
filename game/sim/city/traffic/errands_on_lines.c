/* Errands that bring their own line: a race's course, a ghost and a script. */
#include "game/sim/ai/skill.h"
#include "game/sim/city/traffic/thought.h"

#define ROOM_BY_A_LINE_M 4.0f
#define BEND_REACH_M 4.0f

static Pose facing(Vec3 at, Vec3 direction) {
    return (Pose){at, quat_facing(level_unit(direction), VEC3_UP)};
}

/* The racing line, drawn in from the kerbs, where a street has lamps and parked cars. It keeps to
 * its own half, since a pack that cuts a corner meets the queue there head on. */
static Vec3 point_on_line(const Thought *thought, const Station *station, Leeway *leeway) {
    float room_m = maxf(station->half_width_m - thought->self.half_width_m - 0.5f, 0);
    float leftmost_m = -minf(room_m, thought->self.half_width_m + 0.5f);
    /* Scaled into that half and not clipped to it, which would put kinks in it. */
    float leftness = rampf(-station->half_width_m, station->half_width_m, station->line_offset_m);
    float offset_m = lerpf(-room_m, leftmost_m, leftness);
    *leeway = (Leeway){NO_LIMIT_MPS, room_m - offset_m, room_m + offset_m};
    return station_point(station, offset_m);
}

/* Gives the car's distance from the start line, within the lap. */
static float follow_course(Thought *thought) {
    Mind *mind = thought->mind;
    const Course *course = mind->errand.course;
    Vec3 center = thought->self.center;
    bool started = mind->step != NO_STEP;
    mind->step =
        started ? course_follow(course, mind->step, center) : course_nearest(course, center);
    const Station *station = course_station(course, mind->step);
    float beyond_m = vec3_dot(vec3_sub(center, station->center), station->forward);
    float at_m = (float)mind->step * course->spacing_m +
                 clampf(beyond_m, -course->spacing_m, course->spacing_m);
    float *progress_m = &mind->outcome.progress_m;
    *progress_m += course_gap_m(
        course, *progress_m - course->length_m * floorf(*progress_m / course->length_m), at_m);
    return at_m;
}

void race_think(Thought *thought) {
    Mind *mind = thought->mind;
    const Course *course = mind->errand.course;
    const Skill *skill = &SKILLS[mind->errand.level];
    float at_m = follow_course(thought);
    Station here = course_at(course, at_m);
    Leeway leeway;
    Vec3 start = point_on_line(thought, &here, &leeway);
    thought_start_trail(thought, facing(start, here.forward), leeway);
    /* The course's stations fall unevenly among the trail's points, and would pass for bends. */
    thought->trail.smoothing = (int)ceilf(BEND_REACH_M / thought->trail.step_m);
    for (int index = (int)floorf(at_m / course->spacing_m) + 1;; index++) {
        Vec3 next = point_on_line(thought, course_station(course, index), &leeway);
        if (!trail_lead_to(&thought->trail, next, leeway))
            break;
    }
    off_road_join_trail(thought);
    float since_start_s = (float)(thought->city->sim.tick - mind->began_tick) * TICK_S;
    thought->top_mps = since_start_s < skill->reaction_s ? 0 : thought->top_mps;
    thought->style.accelerate_mps2 =
        skill->throttle < 1 ? maxf(skill->throttle * thought->seat.limits.accelerate, 0.3f)
                            : thought->style.accelerate_mps2;
    mind->decision.boosts = skill->nitro == NITRO_FREELY;
    if (mind->outcome.progress_m >= (float)mind->errand.laps * course->length_m)
        mind_end(mind, ERRAND_DONE, "");
}

static float ghost_speed_mps(const Errand *errand, int index) {
    const TimedPose *from = &errand->ghost[index], *to = from + 1;
    return level_distance_m(from->pose.position, to->pose.position) /
           maxf(to->time_s - from->time_s, 1e-3f);
}

/* How far along the line from one point to the next the car is, from 0 to 1 and beyond. */
static float share_between(const Thought *thought, Vec3 from, Vec3 to) {
    float span_m = level_distance_m(from, to);
    return span_m < 0.01f
               ? 1
               : vec3_dot(vec3_sub(thought->self.center, from), level_unit(vec3_sub(to, from))) /
                     span_m;
}

/* How far the ghost is ahead of that place on its line, and how fast it goes. Negative if behind.
 */
static float ghost_lead_m(const Errand *errand, int index, float share, float now_s) {
    const float FAR_M = 100;
    const TimedPose *ghost = errand->ghost;
    float lead_m = (now_s - lerpf(ghost[index].time_s, ghost[index + 1].time_s, share)) *
                   ghost_speed_mps(errand, index);
    if (now_s <= ghost[index + 1].time_s)
        return lead_m;
    lead_m =
        (1 - share) * level_distance_m(ghost[index].pose.position, ghost[index + 1].pose.position);
    for (int i = index + 1; i + 1 < errand->count && ghost[i].time_s < now_s && lead_m < FAR_M; i++)
        lead_m += ghost_speed_mps(errand, i) * (minf(now_s, ghost[i + 1].time_s) - ghost[i].time_s);
    return lead_m;
}

void ghost_think(Thought *thought) {
    const float CATCH_UP_PER_S = 1.2f, MOST_FASTER_MPS = 8;
    Mind *mind = thought->mind;
    const Errand *errand = &mind->errand;
    const TimedPose *ghost = errand->ghost;
    float now_s = (float)(thought->city->sim.tick - mind->began_tick) * TICK_S;
    int at = mind->step == NO_STEP ? 0 : mind->step;
    /* Where the ghost stands still, so does the car, for as long. */
    while (at + 2 < errand->count &&
           (ghost_speed_mps(errand, at) > 0.2f || ghost[at + 1].time_s < now_s) &&
           share_between(thought, ghost[at].pose.position, ghost[at + 1].pose.position) >= 1)
        at++;
    mind->step = at;
    Vec3 from = ghost[at].pose.position, to = ghost[at + 1].pose.position;
    float share = clampf(share_between(thought, from, to), 0, 1);
    Leeway leeway = {NO_LIMIT_MPS, ROOM_BY_A_LINE_M, ROOM_BY_A_LINE_M};
    thought_start_trail(thought, (Pose){vec3_lerp(from, to, share), ghost[at].pose.rotation},
                        leeway);
    int next = at + 1;
    while (next < errand->count &&
           trail_lead_to(&thought->trail, ghost[next].pose.position, leeway))
        next++;
    float left_m = next == errand->count ? thought->trail.length_m : INFINITY;
    float lead_m = ghost_lead_m(errand, at, share, now_s);
    thought_stop_by(thought, left_m);
    if (off_road_join_trail(thought))
        thought->top_mps =
            clampf(ghost_speed_mps(errand, at) + minf(CATCH_UP_PER_S * lead_m, MOST_FASTER_MPS), 0,
                   thought->top_mps);
    thought->rests = thought->top_mps < 1;
    if (left_m < 1.5f)
        thought_finish(thought);
}

static void take_next_step(Thought *thought) {
    Mind *mind = thought->mind;
    mind->step_from = mind->errand.steps[mind->step].at;
    mind->waited_s = 0;
    if (++mind->step == mind->errand.count)
        mind_end(mind, ERRAND_DONE, "");
}

void script_think(Thought *thought) {
    Mind *mind = thought->mind;
    const Errand *errand = &mind->errand;
    if (mind->step == NO_STEP) {
        mind->step = 0;
        mind->step_from = thought->self.center;
    }
    const DriveStep *step = &errand->steps[mind->step], *last = &errand->steps[errand->count - 1];
    float share = clampf(share_between(thought, mind->step_from, step->at), 0, 1);
    Vec3 start = vec3_lerp(mind->step_from, step->at, share);
    float left_m = level_distance_m(start, step->at);
    Leeway leeway = {step->speed_mps, ROOM_BY_A_LINE_M, ROOM_BY_A_LINE_M};
    thought_start_trail(thought, facing(start, vec3_sub(step->at, mind->step_from)), leeway);
    for (const DriveStep *next = step;; next++) {
        leeway.limit_mps = next->speed_mps;
        if (!trail_lead_to(&thought->trail, next->at, leeway))
            break;
        if (next->wait_s > 0 || next == last) {
            thought_stop_by(thought, thought->trail.length_m);
            break;
        }
    }
    bool stops = step->wait_s > 0 || step == last;
    if (stops && left_m < 1) {
        thought->top_mps = 0;
        thought->rests = true;
        mind->waited_s += thought_is_standing(thought) ? THINK_S : 0;
        if (mind->waited_s > step->wait_s)
            take_next_step(thought);
    } else if (!stops && left_m < 3) {
        take_next_step(thought);
    } else {
        off_road_join_trail(thought);
    }
}
