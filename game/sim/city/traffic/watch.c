/* Looking after each car: counting what has gone wrong, and helping where no player can see. */
#include "game/sim/city/people/people.h"
#include "game/sim/city/traffic/traffic_state.h"
#include "game/sim/components/transform.h"

#define UNDER_THE_GROUND_M 2.0f
#define HELPLESS_FOR_S 3.0f
#define DRIVES_OFF_AFTER_S 2.0f
#define DOZES_AFTER_S 1.0f
#define CRASH_MPS 2.5f

static void doze_if_still(Motorist *motorist, Vehicle *vehicle, const Body *body) {
    const float AT_REST = 0.03f;
    bool unmanned = motorist->hands == HANDS_NOBODY;
    if (!motorist->dozing && unmanned && motorist->still_s > DOZES_AFTER_S &&
        vehicle->air_ticks == 0 && vec3_length(body->velocity_mps) < AT_REST &&
        vec3_length(body->spin_radps) < AT_REST) {
        motorist->dozing = true;
        body_set_asleep(body->handle, true);
        vehicle->drivetrain.brake = vehicle->drivetrain.rpm = 0;
    }
}

static void count_faults(City *city, Motorist *motorist, Entity car, Vec3 position,
                         bool ai_drives) {
    TrafficCounts *counts = &city->traffic->counts;
    const Mind *mind = &motorist->mind;
    bool going = ai_drives && mind_is_busy(mind) && city->sim.tick >= mind->began_tick &&
                 !mind->decision.rests && !motorist->boarding;
    standstill_note(&motorist->standstill, position, !going);
    if (motorist->standstill.seconds > STUCK_AFTER_S && !motorist->was_stuck) {
        motorist->was_stuck = true;
        counts->stuck_cars++;
    }
    if (position.z < town_land_z(city->town, position) - UNDER_THE_GROUND_M) {
        counts->fell_through += !motorist->fell;
        motorist->fell = true;
        town_car_rescue(city, car);
    }
}

/* The autopilot asks for a rescue, as a player would. Other cars must be out of sight. */
static void help_if_needed(City *city, Motorist *motorist, Entity car, Vec3 position) {
    bool needs_help =
        motorist->helpless_s > HELPLESS_FOR_S || motorist->standstill.seconds > STUCK_AFTER_S + 1;
    bool may_have_it = motorist->hands == HANDS_PLAYER;
    if (needs_help && !may_have_it && motorist->keepers) {
        LanePlace road = town_nearest_lane(city->town, position, (Vec3){0});
        may_have_it =
            !city_in_sight(city, position, CAR_SIGHT_M) &&
            !city_in_sight(city, lane_pose(&city->town->lanes[road.lane], road.along_m).position,
                           CAR_SIGHT_M);
    }
    if (needs_help && may_have_it)
        town_car_rescue(city, car);
}

void watch_car(City *city, Entity car, bool ai_drives) {
    const World *world = city->sim.world;
    Motorist *motorist = motorist_of(city, car);
    const Body *body = world_state(world, car, BODY);
    Pose pose = ((const Transform *)world_state(world, car, TRANSFORM))->pose;
    motorist->still_s = vec3_length(body->velocity_mps) < 0.5f ? motorist->still_s + THINK_S : 0;
    if (city->sim.tick >= motorist->doze_tick)
        doze_if_still(motorist, world_state(world, car, VEHICLE), body);
    if (motorist->dozing)
        return;
    bool helpless = quat_rotate(pose.rotation, VEC3_UP).z < 0.4f ||
                    pose.position.z < city->town->water_z - 0.5f;
    motorist->helpless_s = helpless ? motorist->helpless_s + THINK_S : 0;
    motorist->boarding = ai_drives && car_is_boarding(city, car);
    count_faults(city, motorist, car, pose.position, ai_drives);
    if (ai_drives && mind_is_busy(&motorist->mind))
        help_if_needed(city, motorist, car, pose.position);
    bool idle = motorist->hands == HANDS_AI && !motorist->keepers && !mind_is_busy(&motorist->mind);
    motorist->idle_s = idle ? motorist->idle_s + THINK_S : 0;
    if (motorist->idle_s > DRIVES_OFF_AFTER_S && !car_has_people(city, car))
        errand_give(city, car, &(Errand){ERRAND_CRUISE});
}

void watch_crashes(City *city) {
    enum { TICKS_OF_ONE_CRASH = 2 * TICKS_PER_SECOND };
    int count;
    const Contact *contacts = physics_contacts(city->sim.physics, &count);
    for (const Contact *contact = contacts; count--; contact++) {
        Motorist *one = motorist_of(city, contact_entity(contact, 0));
        Motorist *other = motorist_of(city, contact_entity(contact, 1));
        if (!one || !other)
            continue;
        float first_kg =
            ((const Body *)world_state(city->sim.world, contact_entity(contact, 0), BODY))->mass_kg;
        float second_kg =
            ((const Body *)world_state(city->sim.world, contact_entity(contact, 1), BODY))->mass_kg;
        if (contact->impulse_ns * (1 / first_kg + 1 / second_kg) < CRASH_MPS)
            continue;
        city->traffic->counts.crashes +=
            city->sim.tick >= one->calm_tick || city->sim.tick >= other->calm_tick;
        one->calm_tick = other->calm_tick = city->sim.tick + TICKS_OF_ONE_CRASH;
    }
}
