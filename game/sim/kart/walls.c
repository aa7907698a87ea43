#include "game/sim/kart/walls.h"

#define WALL_S 0.25f
#define TURN_PER_S 12.0f
#define FASTEST_TURN_RADPS 5.0f
/* It ends up pointing this much away from the barrier, and so comes off it. */
#define GLANCE 0.06f
/* Within about 25 degrees of head-on, either way round is as good, so the race's direction wins. */
#define HEAD_ON 0.42f

/* Outwards from the barrier, or from anything else that never moves. */
static bool find_wall(const Karter *karter, Vec3 up, Vec3 *normal) {
    Entity self = karter->race->cars[karter->number];
    int count;
    for (const Contact *contact = physics_contacts(karter->race->sim.physics, &count); count--;
         contact++) {
        int side = entity_equal(self, contact_entity(contact, 0)) ? 0 : 1;
        if (!entity_equal(self, contact_entity(contact, side)) || contact->sensor ||
            fabsf(vec3_dot(contact->normal, up)) > 0.5f)
            continue;
        Entity other = contact_entity(contact, 1 - side);
        const Body *body = world_state(karter->race->sim.world, other, BODY);
        if (other.generation == 0 || (body && body->mass_kg == 0)) {
            *normal = vec3_unit(vec3_on_plane(vec3_scale(contact->normal, side ? -1 : 1), up));
            return true;
        }
    }
    return false;
}

/* `leftwards` runs along the barrier, the way that a turn to the left would leave it. */
static int choose_turn(const Karter *karter, Vec3 leftwards) {
    float way = vec3_dot(leftwards, karter->forward);
    /* A barrier across the road has no right way, and then the nose decides after all. */
    if (fabsf(way) < HEAD_ON)
        way += 2 * vec3_dot(leftwards, racer_station(karter->racer, karter->race->course)->forward);
    return way < 0 ? -1 : 1;
}

void kart_feel_walls(const Karter *karter, Vec3 up) {
    Kart *kart = karter->kart;
    Vec3 normal;
    kart->wall_ticks -= kart->wall_ticks > 0;
    if (!find_wall(karter, up, &normal) || vec3_dot(normal, karter->forward) >= GLANCE / 2)
        return;
    Vec3 leftwards = vec3_cross(normal, up);
    /* It goes on turning the way it began, or the two sides of a corner would hand it back and
     * forth for ever. */
    if (kart->wall_ticks == 0)
        kart->wall_turn = choose_turn(karter, leftwards);
    kart->along_wall =
        vec3_unit(vec3_step(vec3_scale(leftwards, (float)kart->wall_turn), normal, GLANCE));
    /* Longer for a wider turn, since the bounce takes it off the barrier before it is round. */
    kart->wall_ticks = ticks_in(WALL_S * (2 - vec3_dot(karter->forward, kart->along_wall)));
}

float kart_turn_off_wall(const Karter *karter, Vec3 up, float wanted_radps) {
    const Kart *kart = karter->kart;
    if (kart->wall_ticks == 0 || karter->controls->brake > karter->controls->throttle)
        return wanted_radps;
    float turn = (float)kart->wall_turn;
    float left_to_turn_rad =
        turn * atan2f(vec3_dot(vec3_cross(karter->forward, kart->along_wall), up),
                      vec3_dot(karter->forward, kart->along_wall));
    if (left_to_turn_rad < -PI / 2)
        left_to_turn_rad += 2 * PI;
    return turn *
           maxf(turn * wanted_radps, minf(TURN_PER_S * left_to_turn_rad, FASTEST_TURN_RADPS));
}
