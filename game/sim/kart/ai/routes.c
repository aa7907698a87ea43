#include "game/sim/kart/ai/routes.h"

#include "game/sim/kart/ai/prizes.h"

/* Before the nose of the junction, where the roads part. */
#define DECIDES_FROM_M 170.0f
#define TOO_LATE_M 25.0f
/* Each kart ahead on a road may be in the way, and leaves traps on it. */
#define CROWD_S_PER_KART 0.45f
#define CROWD_WITHIN_M 160.0f
/* It stays with a choice unless the other is better by this much. */
#define SECOND_THOUGHTS_S 0.8f
/* The steepest that it will cross the road for a set of wheels. */
#define SWERVE_SLOPE 0.45f

/* INFINITY if these wheels would sink or fall off. */
static float time_through_s(const Karter *self, int fork_number, int route,
                            const KartPart *wheels) {
    const Fork *fork = &self->race->course->forks[fork_number - 1];
    const Course *road = course_route(self->race->course, route);
    const Material *surface = NULL;
    Traction traction = {0};
    float time_s = 0;
    for (int i = fork->first; i < (route ? fork->route_last : fork->last); i++) {
        const Station *station = course_station(road, i);
        if (station->surface != surface)
            traction = kart_traction(self->tuning, wheels, surface = station->surface);
        if (traction.sinks || (station->up.z < 0.6f && !traction.clings))
            return INFINITY;
        float sliding = lerpf(0.75f, 1, minf(traction.grip / 0.7f, 1));
        time_s += road->spacing_m / (self->tuning->top_speed_mps * traction.speed * sliding);
    }
    return time_s;
}

static float crowd_s(const Cockpit *cockpit, int fork_number, int route) {
    const Course *course = cockpit->self->race->course;
    float time_s = 0;
    for (int i = 0; i < cockpit->pack->count; i++) {
        const Racer *other = cockpit->pack->karts[i].racer;
        const Station *station = racer_station(other, course);
        float gap_m = course_gap_m(course, cockpit->self->racer->distance_m, other->distance_m);
        if (station->fork == fork_number && other->route == route && gap_m > 0 &&
            gap_m < CROWD_WITHIN_M)
            time_s += CROWD_S_PER_KART;
    }
    return time_s;
}

static bool can_still_fetch(const Cockpit *cockpit, const Prize *prize, float nose_m) {
    const Karter *self = cockpit->self;
    float ahead_m = course_gap_m(self->race->course, self->racer->distance_m, prize->lap_m);
    return prize->tuning->part.target && ahead_m > -2 && ahead_m < nose_m &&
           fabsf(prize_offset_m(prize, cockpit) - cockpit->offset_m) <
               2.5f + SWERVE_SLOPE * maxf(ahead_m, 0);
}

static void weigh_fork(const Cockpit *cockpit, int number, float nose_m) {
    const Karter *self = cockpit->self;
    Pilot *pilot = cockpit->pilot;
    const KartPart *fitted = kart_part(self->kart, SLOT_WHEELS), *best = fitted;
    float branch_s = time_through_s(self, number, number, fitted);
    const Prizes *prizes = prizes_of(self->race);
    for (const Prize *at = prizes->items; at != prizes->items + prizes->count; at++) {
        if (at->tuning->part.target == best || !can_still_fetch(cockpit, at, nose_m))
            continue;
        float time_s = time_through_s(self, number, number, at->tuning->part.target);
        if (time_s < branch_s) {
            branch_s = time_s;
            best = at->tuning->part.target;
        }
    }
    int lap = self->racer->gates_passed / self->race->course->track->gates;
    float hunch = 2 * cockpit_whim(cockpit, WHIM_ROUTE, lap * MAX_BRANCHES + number) - 1;
    branch_s += crowd_s(cockpit, number, number) + hunch * cockpit->flair->misjudges_s +
                (pilot->route == number ? -SECOND_THOUGHTS_S : SECOND_THOUGHTS_S) / 2;
    bool branches =
        branch_s < time_through_s(self, number, 0, fitted) + crowd_s(cockpit, number, 0);
    pilot->route = branches ? number : 0;
    pilot->wheels = branches && best != fitted ? ref_to(best) : (Ref){0};
}

/* To where the roads part; negative just past it. */
static float to_nose_m(const Cockpit *cockpit, int number) {
    const Course *course = cockpit->self->race->course;
    const Fork *fork = &course->forks[number - 1];
    int nose = fork->first + 1;
    while (nose < fork->last && course->stations[nose].in_junction)
        nose++;
    return course_gap_m(course, cockpit->self->racer->distance_m, (float)nose * course->spacing_m);
}

void pilot_choose_route(const Cockpit *cockpit) {
    const Racer *racer = cockpit->self->racer;
    const Course *course = cockpit->self->race->course;
    const Station *station = racer_station(racer, course);
    Pilot *pilot = cockpit->pilot;
    int next = station->fork;
    float nose_m = next ? to_nose_m(cockpit, next) : DECIDES_FROM_M;
    for (int number = 1; !station->fork && number <= course->fork_count; number++) {
        float ahead_m = to_nose_m(cockpit, number);
        if (ahead_m > 0 && ahead_m < nose_m) {
            nose_m = ahead_m;
            next = number;
        }
    }
    if (next && nose_m > TOO_LATE_M && !cockpit->flair->just_drives) {
        weigh_fork(cockpit, next, nose_m);
        return;
    }
    pilot->wheels = (Ref){0};
    /* Away from a junction it is on one road or the other, whatever it meant. */
    if (!station->in_junction)
        pilot->route = racer->route;
}
