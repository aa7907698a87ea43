#include "game/sim/city/scenario/getaway.h"

#include <string.h>

#include "game/sim/city/career/career.h"
#include "game/sim/city/police/police.h"

enum { MAX_THREATS = 12, CHOICE_TICKS = 4 * WEAVER_THINK_TICKS };

#define PLANS_AHEAD_M 260.0f
#define SAMPLE_M 15.0f
#define OFF_THE_STREETS_M 15.0f
#define THREAT_M 70.0f
#define CORNER_MPS 10.0f
#define BRAKE_MPS2 6.0f
/* Any more would be another offence. */
#define OVER_THE_LIMIT_MPS 10.5f

/* Costs, against which a metre further from here counts for DISTANCE_WORTH. */
#define DISTANCE_WORTH 0.15f
#define REFUGE_WORTH 0.04f
#define CORNER_WORTH 14.0f
#define SAME_LANE_WORTH 4.0f
#define THREAT_COST 14.0f
#define TURNING_ROUND_COST 25.0f
#define IMPOSSIBLE_COST 300.0f

typedef struct {
    const Town *town;
    const Sighting *self;
    const Place *refuge;
    const Streets *before;
    Vec3 threats[MAX_THREATS];
    int threat_count;
    Streets tried, best;
    float best_cost;
} Search;

static float threat_cost(const Search *search, Vec3 at) {
    float cost = 0;
    for (int i = 0; i < search->threat_count; i++)
        cost += THREAT_COST * maxf(1 - vec3_distance(search->threats[i], at) / THREAT_M, 0);
    return cost;
}

static float turn_cost(const Search *search, const Lane *lane, float from_here_m) {
    if (lane->junction == NO_JUNCTION || lane->turn == TURN_STRAIGHT)
        return 0;
    float speed_mps = vec3_length(search->self->velocity_mps);
    bool too_late = search->tried.count > 1 &&
                    speed_mps * speed_mps > CORNER_MPS * CORNER_MPS + 2 * BRAKE_MPS2 * from_here_m;
    if (lane->turn == TURN_BACK)
        return IMPOSSIBLE_COST;
    return too_late ? 3 * CORNER_WORTH : -CORNER_WORTH;
}

static bool has_lane(const Streets *streets, int lane) {
    for (int i = 0; i < streets->count; i++)
        if (streets->lanes[i] == lane)
            return true;
    return false;
}

static void judge(Search *search, Vec3 end, float cost) {
    cost -= DISTANCE_WORTH * vec3_distance(end, search->self->center);
    if (search->refuge)
        cost += REFUGE_WORTH * vec3_distance(end, search->refuge->stop.position);
    if (cost < search->best_cost) {
        search->best_cost = cost;
        search->best = search->tried;
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than GETAWAY_LANES */
static void explore(Search *search, LanePlace from, float from_here_m, float cost) {
    const Lane *lane = &search->town->lanes[from.lane];
    Streets *tried = &search->tried;
    tried->lanes[tried->count++] = from.lane;
    cost += turn_cost(search, lane, from_here_m);
    if (tried->count <= 3 && has_lane(search->before, from.lane))
        cost -= SAME_LANE_WORTH;
    float span_m = minf(lane->length_m - from.along_m, PLANS_AHEAD_M - from_here_m);
    int samples = (int)(span_m / SAMPLE_M) + 1;
    float step_m = span_m / (float)samples;
    for (int i = 1; i <= samples; i++)
        cost += step_m / SAMPLE_M *
                threat_cost(search, lane_pose(lane, from.along_m + (float)i * step_m).position);
    if (from_here_m + span_m > PLANS_AHEAD_M - 1 || tried->count == GETAWAY_LANES)
        judge(search, lane_pose(lane, from.along_m + span_m).position, cost);
    else
        for (int i = 0; i < lane->exit_count; i++)
            explore(search, (LanePlace){lane->exits[i]}, from_here_m + span_m, cost);
    tried->count--;
}

static void explore_from(Search *search, LanePlace start) {
    const Lane *lane = &search->town->lanes[start.lane];
    const Sighting *self = search->self;
    Vec3 ahead = pose_heading(lane_pose(lane, start.along_m));
    float askew = (1 - vec3_dot(ahead, self->nose)) / 2;
    search->tried.along_m = start.along_m;
    explore(search, start, 0,
            askew * (TURNING_ROUND_COST + 6 * maxf(vec3_dot(self->velocity_mps, self->nose), 0)));
}

static void explore_from_beside(Search *search, LanePlace here, int other) {
    if (other == NO_LANE)
        return;
    const Lane *lanes = search->town->lanes;
    float share = here.along_m / lanes[here.lane].length_m;
    share = other == lanes[here.lane].oncoming ? 1 - share : share;
    explore_from(search,
                 (LanePlace){other, lane_follow(&lanes[other], share * lanes[other].length_m,
                                                search->self->center)});
}

/* False if the car has left them. */
static bool keep_up(Streets *streets, const Town *town, Vec3 at) {
    while (streets->count > 0) {
        const Lane *lane = &town->lanes[streets->lanes[0]];
        streets->along_m = lane_follow(lane, streets->along_m, at);
        if (streets->along_m < lane->length_m - 0.05f)
            return level_within(lane_pose(lane, streets->along_m).position, at, OFF_THE_STREETS_M);
        memmove(streets->lanes, streets->lanes + 1, --streets->count * sizeof *streets->lanes);
        streets->along_m = 0;
    }
    return false;
}

/* Keeps up with the car, and if `afresh` thinks again about where to turn. */
static void choose_streets(Streets *streets, const City *city, const Sighting *self,
                           const Place *refuge, bool afresh) {
    const Town *town = city->town;
    bool on_them = keep_up(streets, town, self->center);
    if (on_them && !afresh)
        return;
    Search search = {town, self, refuge, streets, .best_cost = INFINITY};
    const Sightings *sightings = city_sightings(city);
    for (int i = 0; i < sightings->count && search.threat_count < MAX_THREATS; i++)
        if (city->police && car_is_police(city, sightings->items[i].entity) &&
            !entity_equal(sightings->items[i].entity, self->entity))
            search.threats[search.threat_count++] = sightings->items[i].center;
    LanePlace here = on_them ? (LanePlace){streets->lanes[0], streets->along_m}
                             : town_nearest_lane(town, self->center, self->nose);
    const Lane *lane = &town->lanes[here.lane];
    explore_from(&search, here);
    explore_from_beside(&search, here, lane->beside[0]);
    explore_from_beside(&search, here, lane->beside[1]);
    explore_from_beside(&search, here, lane->oncoming);
    *streets = search.best.count ? search.best : (Streets){{here.lane}, 1, here.along_m};
}

static void lay_trail(Trail *trail, const Streets *streets, const Town *town) {
    for (int i = 0; i < streets->count; i++) {
        const Lane *lane = &town->lanes[streets->lanes[i]];
        Leeway leeway = {lane->limit_mps + OVER_THE_LIMIT_MPS, OFF_THE_STREETS_M,
                         OFF_THE_STREETS_M};
        if (i == 0)
            trail_start(trail, lane_pose(lane, streets->along_m), leeway, WEAVER_TRAIL_STEP_M);
        for (int point = i ? 1 : (int)(streets->along_m / lane->step_m) + 1;
             point < lane->point_count; point++)
            if (!trail_lead_to(trail, lane->points[point], leeway))
                return;
    }
}

Input getaway_drive(Streets *streets, Weaver *weaver, const City *city, Entity car,
                    const Place *refuge) {
    if (weaver_needs_trail(weaver)) {
        Sighting self = sighting_of_car(city->sim.world, car);
        choose_streets(streets, city, &self, refuge, weaver->ticks % CHOICE_TICKS == 0);
        lay_trail(&weaver->trail, streets, city->town);
    }
    weaver->is_hunted = police_stars(city, CAREER_PLAYER) > 0;
    return weaver_drive(weaver, city, car);
}
