#include "game/sim/kart/flight.h"

#define SKIM_HEIGHT_M 0.45f
#define SKIM_REACH_M 1.5f
#define FALL_MPS2 18.0f
#define LOST_BELOW_M 30.0f
#define TRAIL_REACH_M 22.0f
#define IN_SIGHT_M 14.0f
#define CRUMB_REACH_M 4.0f
#define HOMING_PER_S 12.0f

static Vec3 crumb_at(const Kart *kart, int crumb) {
    return kart->trail[crumb % TRAIL_CRUMBS];
}

static int oldest_crumb(const Kart *kart) {
    return kart->crumbs > TRAIL_CRUMBS ? kart->crumbs - TRAIL_CRUMBS : 0;
}

static bool pick_up_trail(const Flyer *flyer, const Karter *quarry) {
    const Kart *kart = quarry->kart;
    float nearest_m = TRAIL_REACH_M;
    for (int crumb = oldest_crumb(kart); crumb < kart->crumbs; crumb++) {
        float distance_m = vec3_distance(crumb_at(kart, crumb), flyer->pose->position);
        if (distance_m < nearest_m) {
            nearest_m = distance_m;
            flyer->state->crumb = crumb + 1;
            flyer->state->target = quarry->number;
        }
    }
    return nearest_m < TRAIL_REACH_M;
}

void flight_lock_on(const Flyer *flyer, const Pack *pack) {
    for (int position = pack->karts[flyer->state->owner].racer->position - 1; position > 0;
         position--) {
        const Karter *quarry = pack_in_position(pack, position);
        if (quarry && !quarry->racer->finished && pick_up_trail(flyer, quarry))
            return;
    }
}

/* The quarry's own trail leads along its branch, up its wall and over its jump. */
static void home(const Flyer *flyer, const Karter *quarry) {
    Weapon *weapon = flyer->state;
    const Kart *kart = quarry->kart;
    Vec3 position = flyer->pose->position, goal = quarry->pose.position;
    weapon->crumb = weapon->crumb > oldest_crumb(kart) ? weapon->crumb : oldest_crumb(kart);
    while (weapon->crumb < kart->crumbs &&
           vec3_distance(crumb_at(kart, weapon->crumb), position) < CRUMB_REACH_M)
        weapon->crumb++;
    bool in_sight = vec3_distance(goal, position) < IN_SIGHT_M;
    if (weapon->crumb < kart->crumbs && !in_sight)
        goal = crumb_at(kart, weapon->crumb);
    Vec3 heading = vec3_lerp(vec3_unit(weapon->velocity_mps), vec3_unit(vec3_sub(goal, position)),
                             (in_sight ? 3 : 1) * HOMING_PER_S * TICK_S);
    weapon->velocity_mps = vec3_scale(vec3_unit(heading), flyer->tuning->speed_mps);
    weapon->up = kart->up;
    flyer->pose->position = vec3_step(position, weapon->velocity_mps, TICK_S);
}

static Vec3 mirrored(Vec3 velocity_mps, Vec3 normal) {
    return vec3_step(velocity_mps, normal, -2 * vec3_dot(velocity_mps, normal));
}

static bool skim(const Flyer *flyer, const Physics *physics) {
    Weapon *weapon = flyer->state;
    Vec3 position = flyer->pose->position;
    Ray rays[] = {{position, vec3_step(position, weapon->velocity_mps, 2 * TICK_S)},
                  {position, vec3_step(position, weapon->up, -SKIM_REACH_M)}};
    const Ray *ahead = &rays[0], *below = &rays[1];
    physics_cast(physics, rays, 2, GROUP_GROUND);
    if (ahead->hit && vec3_dot(ahead->normal, weapon->up) < 0.5f) {
        weapon->velocity_mps = mirrored(weapon->velocity_mps, ahead->normal);
        return weapon->bounces++ < flyer->tuning->bounces;
    }
    if (below->hit && vec3_dot(below->normal, weapon->up) > 0.5f) {
        Vec3 heading = vec3_unit(vec3_on_plane(weapon->velocity_mps, below->normal));
        position = vec3_step(position, weapon->up,
                             0.3f * (SKIM_HEIGHT_M - below->fraction * SKIM_REACH_M));
        weapon->up = below->normal;
        weapon->velocity_mps = vec3_scale(heading, flyer->tuning->speed_mps);
    } else {
        weapon->up = VEC3_UP;
        weapon->velocity_mps.z -= FALL_MPS2 * TICK_S;
    }
    flyer->pose->position = vec3_step(position, weapon->velocity_mps, TICK_S);
    return true;
}

/* It comes to rest where it lands. What is dropped on a wall falls towards that wall. */
static void fall(const Flyer *flyer, const Physics *physics) {
    Weapon *weapon = flyer->state;
    if ((float)weapon->age_ticks * TICK_S > 1.5f)
        weapon->up = VEC3_UP;
    weapon->velocity_mps = vec3_step(weapon->velocity_mps, weapon->up, -FALL_MPS2 * TICK_S);
    Ray path = {flyer->pose->position,
                vec3_step(flyer->pose->position, weapon->velocity_mps, TICK_S)};
    physics_cast(physics, &path, 1, GROUP_GROUND);
    if (!path.hit) {
        flyer->pose->position = path.to;
    } else if (vec3_dot(path.normal, weapon->up) < 0.5f) {
        weapon->velocity_mps = vec3_scale(mirrored(weapon->velocity_mps, path.normal), 0.4f);
    } else {
        flyer->pose->position = vec3_lerp(path.from, path.to, path.fraction);
        weapon->velocity_mps = (Vec3){0};
        weapon->up = path.normal;
        weapon->resting = true;
    }
}

bool flight_step(const Flyer *flyer, const Pack *pack) {
    Weapon *weapon = flyer->state;
    const Karter *owner = &pack->karts[weapon->owner];
    Flight flight = flyer->tuning->flight;
    if (weapon->resting)
        return true;
    if (flight == FLIGHT_RIDES) {
        *flyer->pose = owner->pose;
        weapon->velocity_mps = owner->body->velocity_mps;
        return true;
    }
    if (weapon->target != NOBODY && pack->karts[weapon->target].racer->held_ticks > 0)
        weapon->target = NOBODY;
    if (weapon->target != NOBODY)
        home(flyer, &pack->karts[weapon->target]);
    else if (flight == FLIGHT_LIES || flight == FLIGHT_LOBBED)
        fall(flyer, owner->race->sim.physics);
    else if (!skim(flyer, owner->race->sim.physics))
        return false;
    Vec3 heading = vec3_on_plane(weapon->velocity_mps, weapon->up);
    flyer->pose->rotation = vec3_length(heading) > 1 ? quat_facing(heading, weapon->up)
                                                     : quat_between(VEC3_UP, weapon->up);
    return flyer->pose->position.z > owner->race->course->lowest_z - LOST_BELOW_M;
}
