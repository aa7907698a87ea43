#include "game/net/race/own_car.h"

#include "game/sim/ai/driver.h"
#include "game/sim/ai/race_ai.h"
#include "game/sim/kart/pickup.h"
#include "game/sim/kart/pilot.h"
#include "game/sim/kart/systems.h"

void own_car_start(OwnCar *own, Race *race, int seat) {
    *own = (OwnCar){seat, .motion = {race_car_pose(race, seat)}};
}

static void run_on(void (*system)(const Rows *rows), const CarParts *car) {
    World *world = car->race->sim.world;
    Rows rows = {world, car->race, world_type_of(world, car->entity), 1, &car->entity};
    for (int component = 0; component < COMPONENT_COUNT; component++)
        rows.columns[component] = world_state(world, car->entity, component);
    system(&rows);
}

void own_car_rewind(OwnCar *own, Race *race) {
    CarParts car = car_parts(race, own->seat);
    int32_t knock_tick = 0;
    if (own->word.count == 0)
        return;
    carry_cockpit(&(Carrier){.in = &own->word, .assets = race->sim.assets}, &car, &own->motion,
                  &knock_tick);
    own->knock_tick = knock_tick > own->knock_tick ? knock_tick : own->knock_tick;
    car.vehicle->last_velocity_mps = own->motion.velocity_mps;
    if (car.racer->ghostly || own->ghostly)
        racer_set_ghostly(race->sim.world, car.entity, car.racer->ghostly);
    own->ghostly = car.racer->ghostly;
    physics_set_motion(race->sim.physics, car.body->handle, &own->motion);
}

static void drive_kart(Race *race, int seat) {
    Pack pack;
    pack_gather(race, &pack);
    kart_foresee(&pack.karts[seat], &pack);
}

void own_car_feel_contacts(const Sim *sim, const CarParts *car) {
    Damage damage = car->vehicle->damage;
    int count;
    for (const Contact *contact = physics_contacts(sim->physics, &count); count--; contact++)
        for (int side = 0; side < 2 && !contact->sensor; side++)
            if (entity_equal(car->entity, contact_entity(contact, side)))
                vehicle_take_contact(car->vehicle, *car->pose, contact, side);
    car->vehicle->damage = damage;
}

void own_car_drive(OwnCar *own, Race *race, Input input) {
    CarParts car = car_parts(race, own->seat);
    *car.pose = own->motion.pose;
    car.body->velocity_mps = own->motion.velocity_mps;
    car.body->spin_radps = own->motion.spin_radps;
    /* Past the finish the server's AI has it, whose last controls are the best guess. */
    if (!car.racer->finished)
        *car.controls = controls_from(input);
    if (car.kart)
        drive_kart(race, own->seat);
    else
        run_on(racing_vehicle_system, &car);
    physics_system(race);
    run_on(body_system, &car);
    if (car.kart) {
        Karter karter = karter_of(race, own->seat);
        pickups_foresee(&karter);
    } else {
        own_car_feel_contacts(&race->sim, &car);
    }
    car.racer->held_ticks -= car.racer->held_ticks > 0;
    own->ghostly = car.racer->ghostly;
    own->motion = body_motion(car.body->handle);
    if (vehicle_was_knocked(&race->sim, car.entity) && race->sim.tick > own->knock_tick)
        own->knock_tick = race->sim.tick;
}

Input own_car_autopilot(const OwnCar *own, Race *race) {
    CarParts car = car_parts(race, own->seat);
    Controls held = *car.controls;
    if (car.kart) {
        Pack pack;
        pack_gather(race, &pack);
        pilot_drive(&pack.karts[own->seat], &pack);
    } else if (world_state(race->sim.world, car.entity, DRIVER)) {
        sighting_system(race);
        run_on(driver_system, &car);
    }
    Input chosen = input_from(*car.controls);
    *car.controls = held;
    return chosen;
}
