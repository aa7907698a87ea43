/* Getting going again: backing away from what is in the way, and turning round in a jam. */
#include "game/sim/city/traffic/thought.h"

#define LONGEST_SHUNT_S 3.5f
#define PUSHED_LONG_ENOUGH_S 1.3f
#define TURNS_ROUND_AFTER_S 13.0f
#define BOXED_IN_AFTER_S 9.0f
#define HOOTS_AFTER_S 3.0f
#define LINED_UP_RAD 0.45f

bool shunt_has_room(const Thought *thought) {
    const Sighting *self = &thought->self;
    Vec3 back = vec3_scale(self->nose, -1), left = level_left(self->nose);
    float needed_m = self->half_length_m + 0.4f + 0.35f * maxf(-thought->seat.speed_mps, 0);
    Neighbours near;
    sightings_near(city_sightings(thought->city), self->center, 25, &near);
    for (int i = 0; i < near.count; i++) {
        const Sighting *seen = near.items[i];
        Vec3 away = vec3_sub(seen->center, self->center);
        float behind_m = vec3_dot(away, back);
        float coming_m = maxf(vec3_dot(seen->velocity_mps, self->nose), 0);
        if (behind_m > self->half_length_m && fabsf(away.z) < 3 &&
            behind_m - sighting_reach_m(seen, back) < needed_m + coming_m &&
            fabsf(vec3_dot(away, left)) < self->half_width_m + sighting_reach_m(seen, left) - 0.1f)
            return false;
    }
    return off_road_clear_m(thought, self->center, back, needed_m) >= needed_m;
}

void shunt_begin(Thought *thought, float least_m) {
    Shunt *shunt = &thought->mind->shunt;
    shunt->left_s = LONGEST_SHUNT_S;
    shunt->least_m = least_m;
    shunt->from = thought->self.center;
    shunt->pushing_s = shunt->pause_s = 0;
}

static bool go_on_backing(Thought *thought) {
    Mind *mind = thought->mind;
    Shunt *shunt = &mind->shunt;
    float bearing_rad = seat_bearing_rad(&thought->seat, mind->decision.aim);
    float backed_m = level_distance_m(shunt->from, thought->self.center);
    bool wedged = shunt->left_s < LONGEST_SHUNT_S - 1.2f && fabsf(thought->seat.speed_mps) < 0.15f;
    bool enough = backed_m > shunt->least_m &&
                  (fabsf(bearing_rad) < LINED_UP_RAD || backed_m > shunt->least_m + 2);
    shunt->left_s = enough || wedged || !shunt_has_room(thought) ? 0 : shunt->left_s - THINK_S;
    /* Going backwards, the opposite lock swings the nose the same way. */
    mind->decision.back_steering = clampf(-2 * bearing_rad, -1, 1);
    return shunt->left_s > 0;
}

/* It has run into something that it cannot see, such as a post: next time it aims to one side. */
static void back_off_and_dodge(Thought *thought) {
    Shunt *shunt = &thought->mind->shunt;
    float side = random_unit(&thought->mind->whim) < 0.5f ? -1.0f : 1.0f;
    bool again = level_distance_m(shunt->from, thought->self.center) < 3;
    shunt->dodge_m = again ? side * random_between(&thought->mind->whim, 1.5f, 3.5f) : 0;
    shunt->dodge_s = again ? LONGEST_SHUNT_S + 1.5f : 0;
    shunt_begin(thought, again ? 4 : 2.5f);
}

/* Backing up has only led to the same spot, so it tries a line that it would not choose, such as
 * the pavement. It still stops for whatever is on that line. */
static void break_out(Thought *thought) {
    Shunt *shunt = &thought->mind->shunt;
    float side = random_unit(&thought->mind->whim) < 0.5f ? -1.0f : 1.0f;
    shunt->dodge_m = thought->left_m - thought->preferred_m +
                     side * random_between(&thought->mind->whim, 2.5f, 3.5f);
    shunt->dodge_s = LONGEST_SHUNT_S + 2.5f;
}

static void lose_patience(Thought *thought) {
    Mind *mind = thought->mind;
    const Block *leader = thought->leader;
    float patience_s = thought->style.bold ? 0.3f : lerpf(2.5f, 1, mind->temper);
    mind->shunt.pause_s += THINK_S;
    if (mind->held_s > HOOTS_AFTER_S && mind->held_s < 3 * HOOTS_AFTER_S &&
        leader->seen->kind != SEEN_TRAFFIC)
        mind->decision.hoots = random_unit(&mind->whim) < 0.05f * mind->temper;
    bool backs_up = leader->gap_m < 4.5f && mind->shunt.pause_s > patience_s;
    if (backs_up && thought->style.bold && mind->standstill.seconds > BOXED_IN_AFTER_S)
        break_out(thought);
    if (mind->held_s > TURNS_ROUND_AFTER_S + 4 * mind->temper && thought->on_lanes)
        itinerary_turn_round(thought);
    else if (backs_up)
        shunt_begin(thought, 5.2f - leader->gap_m);
}

bool shunt_consider(Thought *thought, float allowed_mps) {
    const float STRAYS_FOR_S = 5;
    Mind *mind = thought->mind;
    Shunt *shunt = &mind->shunt;
    shunt->dodge_s = maxf(shunt->dodge_s - THINK_S, 0);
    mind->strays_s = mind->held_s > STRAYS_FOR_S ? STRAYS_FOR_S : maxf(mind->strays_s - THINK_S, 0);
    if (thought->backs)
        return true;
    if (shunt->left_s > 0)
        return go_on_backing(thought);

    bool standing = thought_is_standing(thought), stopped = standing && allowed_mps < 1;
    const Block *leader = thought->leader;
    bool held = stopped && leader && leader->obstacle && !thought->rests &&
                !(thought->waits_turn && thought->stop_m < leader->gap_m + 15);
    mind->held_s = held ? mind->held_s + THINK_S : thought->seat.speed_mps > 3 ? 0 : mind->held_s;
    shunt->pushing_s = standing && allowed_mps >= 1 ? shunt->pushing_s + THINK_S : 0;
    if (shunt->pushing_s > PUSHED_LONG_ENOUGH_S)
        back_off_and_dodge(thought);
    else if (stopped && !thought->rests && (thought->walled || (thought->turns_round && leader)))
        shunt_begin(thought, 2);
    else if (held)
        lose_patience(thought);
    return shunt->left_s > 0 && go_on_backing(thought);
}
