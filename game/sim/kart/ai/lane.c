#include "game/sim/kart/ai/lane.h"

#include "game/sim/kart/ai/prizes.h"

#define SHOPS_WITHIN_S 1.7f
#define WHEELS_WITHIN_S 3.0f
#define DODGE_ROOM_M 2.3f
#define PASSING_ROOM_M 2.2f
#define FOLLOWS_WITHIN_M 22.0f

static bool is_chased(const Cockpit *cockpit) {
    const Karter *chaser = pack_in_position(cockpit->pack, cockpit->self->racer->position + 1);
    return chaser && chaser->racer->gap_ahead_ms < 4000;
}

/* In metres of detour that it is worth. */
static float worth_m(const Cockpit *cockpit, const Prize *prize, float in_s) {
    const Karter *self = cockpit->self;
    const PickupTuning *tuning = prize->tuning;
    const KartPart *part = tuning->part.target;
    if (part && part == cockpit->pilot->wheels.target)
        return in_s < WHEELS_WITHIN_S ? 100 : 0;
    const Pickup *pickup = world_state(self->race->sim.world, prize->entity, PICKUP);
    if (in_s > SHOPS_WITHIN_S || !pickup ||
        pickup->ready_tick > self->race->sim.tick + ticks_in(in_s))
        return 0;
    if (part) {
        bool faster = part->figures.speed > kart_part(self->kart, SLOT_WHEELS)->figures.speed;
        return faster && cockpit->pilot->route == 0 ? 4 : 0;
    }
    if (tuning->items.count > 0)
        return self->kart->item.target ? 0 : 9;
    if (tuning->sets_off.target)
        return is_chased(cockpit) ? 5 : 0;
    return tuning->boost.speed_mps;
}

static const Prize *best_prize(const Cockpit *cockpit, float line_m) {
    const Karter *self = cockpit->self;
    const Prizes *prizes = prizes_of(self->race);
    const Prize *best = NULL;
    float most_m = 0;
    for (const Prize *at = prizes->items; at != prizes->items + prizes->count; at++) {
        float gap_m = at->lap_m - self->racer->distance_m;
        gap_m += gap_m < -10 ? self->race->course->length_m : 0;
        if (gap_m > 150)
            continue;
        Vec2 seen = cockpit_sees(cockpit, at->position);
        float away_m = vec3_distance(at->position, self->pose.position);
        float gain_m = worth_m(cockpit, at, away_m / cockpit->speed_mps) - 0.02f * away_m;
        if (gain_m <= most_m || seen.y < 1 || fabsf(seen.x) > 2 + seen.y)
            continue;
        float offset_m = prize_offset_m(at, cockpit), aside_m = fabsf(offset_m - cockpit->offset_m);
        gain_m -= 0.6f * aside_m + 0.2f * fabsf(offset_m - line_m);
        if (gain_m > most_m && aside_m < 2.5f + 0.45f * away_m) {
            most_m = gain_m;
            best = at;
        }
    }
    return best;
}

/* To whichever side of `offset_m` it is on, unless only the other has the room. */
static float side_step(const Cockpit *cockpit, Range room, float offset_m, float by_m) {
    float side = signf(cockpit->offset_m - offset_m);
    float near_m = offset_m + side * by_m, far_m = offset_m - side * by_m;
    float short_m = fabsf(near_m - clampf(near_m, room.min - 1, room.max + 1));
    return short_m <= fabsf(far_m - clampf(far_m, room.min - 1, room.max + 1)) ? near_m : far_m;
}

/* The warning ends as soon as it points clear, so it remembers where to keep until it is past. */
static void watch_threat(const Cockpit *cockpit) {
    const Threat *threat = &cockpit->self->kart->threat;
    Pilot *pilot = cockpit->pilot;
    if (!cockpit_is_alert(cockpit) || threat->kind == THREAT_HOMING || threat->kind == THREAT_THEFT)
        return;
    Vec3 at = vec3_step(threat->position, threat->velocity_mps, threat->in_s);
    const Station *station =
        &cockpit->road->stations[course_follow(cockpit->road, cockpit->station, at)];
    float offset_m = vec3_dot(vec3_sub(at, station->center), station->left);
    float by_m = threat->radius_m + DODGE_ROOM_M;
    if (pilot->dodge_ticks > 0 && fabsf(pilot->dodge_m - offset_m) > by_m - 0.8f)
        return;
    pilot->dodge_m = side_step(cockpit, cockpit_room(station), offset_m, by_m);
    pilot->dodge_ticks = ticks_in(threat->in_s + 0.25f);
}

/* It sits in the slipstream of the kart ahead, which also lines up a shot, and pulls out late. */
static float among_karts(const Cockpit *cockpit, Range room, float aim_m, bool free_to_follow) {
    const Karter *self = cockpit->self, *nearest = NULL;
    float nearest_m = FOLLOWS_WITHIN_M;
    for (const Karter *other = cockpit->pack->karts;
         other != cockpit->pack->karts + cockpit->pack->count; other++) {
        Vec2 seen = cockpit_sees(cockpit, other->pose.position);
        if (other != self && other->racer->route == self->racer->route && !other->racer->ghostly &&
            seen.y > -1.5f && seen.y < nearest_m && fabsf(seen.x) < 4 &&
            vec3_distance(other->pose.position, self->pose.position) < FOLLOWS_WITHIN_M) {
            nearest_m = seen.y;
            nearest = other;
        }
    }
    if (!nearest ||
        nearest->racer->route != (cockpit_ahead(cockpit, 0)->on_branch ? cockpit->pilot->route : 0))
        return aim_m;
    float their_m = nearest->racer->offset_m;
    if (self->kart->charm_ticks[CHARM_RAM] > 0)
        return their_m;
    float closing_mps = maxf(self->kart->speed_mps - nearest->kart->speed_mps, 0);
    if (nearest_m > 4 + 0.8f * closing_mps)
        return free_to_follow && fabsf(their_m - aim_m) < 4 ? their_m : aim_m;
    float passing_m = side_step(cockpit, room, their_m, PASSING_ROOM_M);
    return passing_m > their_m ? maxf(aim_m, passing_m) : minf(aim_m, passing_m);
}

void pilot_choose_lane(const Cockpit *cockpit, const Station *ahead) {
    Pilot *pilot = cockpit->pilot;
    Range room = cockpit_room(ahead);
    /* The line is laid as seen from above, which means nothing on a wall. */
    float aim_m = ahead->rolled ? 0 : ahead->line_offset_m;
    watch_threat(cockpit);
    bool seeks = !cockpit->flair->just_drives;
    const Prize *prize = seeks && pilot->dodge_ticks == 0 ? best_prize(cockpit, aim_m) : NULL;
    pilot->has_prize = prize != NULL;
    if (prize) {
        pilot->prize = prize->position;
        pilot->aim_m = prize_offset_m(prize, cockpit);
    } else if (pilot->dodge_ticks > 0) {
        pilot->aim_m = clampf(pilot->dodge_m, room.min - 1, room.max + 1);
    } else {
        aim_m = among_karts(cockpit, room, aim_m, seeks && !ahead->in_junction);
        pilot->aim_m = clampf(aim_m, room.min, room.max);
    }
}
