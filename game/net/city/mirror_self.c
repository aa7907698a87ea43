/* The player's own feet or car, which are simulated here so that they answer at once. */
#include "game/net/city/mirror_state.h"
#include "game/net/race/own_car.h"
#include "game/sim/city/people/guide.h"
#include "game/sim/city/people/mishaps.h"
#include "game/sim/city/people/seats.h"
#include "game/sim/city/traffic/traffic.h"

enum {
    LOOKING_ROUND_TICKS = TICKS(1), /* on arriving, while the clocks are being set */
    STUCK_TICKS = TICKS(30),        /* longer than any red light */
};

static Vec3 predicted_position(const MirroredSelf *self) {
    return self->moves == MOVES_CAR ? self->motion.pose.position : self->walker.position;
}

static void simulate(CityMirror *mirror, Entity car) {
    World *world = mirror->city->sim.world;
    MirroredSelf *self = &mirror->self;
    if (entity_equal(car, self->simulated))
        return;
    if (world_type_of(world, self->simulated))
        body_stop(world, self->simulated);
    self->simulated = car;
    if (!car.generation) {
        /* Or its last contacts would be heard for ever. */
        physics_system(mirror->city);
        return;
    }
    body_restored(world, car);
    mirror->cars[self->news.car].settled = false;
}

void mirror_rewind_self(CityMirror *mirror) {
    const Sim *sim = &mirror->city->sim;
    MirroredSelf *self = &mirror->self;
    mirror->before.moves = self->moves;
    mirror->before.position = predicted_position(self);
    Carrier carrier = {.in = &self->word};
    carry_self_news(&carrier, &self->news);
    if (self->word.count == 0)
        self->news.person = self->news.car = NO_NUMBER;
    Entity car = mirrored_car(mirror, self->news.car);
    Vehicle *vehicle = world_state(sim->world, car, VEHICLE);
    bool has_it = self->news.moves == MOVES_CAR
                      ? vehicle != NULL
                      : mirrored_person(mirror, self->news.person) != NULL;
    self->moves = has_it ? self->news.moves : MOVES_NOTHING;
    self->keys = (uint8_t)self->news.keys;
    if (self->news.knock_tick > self->knock_tick)
        self->knock_tick = self->news.knock_tick;
    simulate(mirror, self->moves == MOVES_CAR ? car : (Entity){0});
    if (self->moves == MOVES_FEET)
        carry_walker(&carrier, &self->walker);
    if (self->moves != MOVES_CAR || !vehicle)
        return;
    mirror->before.vehicle = *vehicle;
    carry_town_cockpit(&carrier, vehicle, &self->motion);
    vehicle->last_velocity_mps = self->motion.velocity_mps;
    physics_set_motion(sim->physics, ((const Body *)world_state(sim->world, car, BODY))->handle,
                       &self->motion);
}

static void drive(CityMirror *mirror, Input input) {
    Sim *sim = &mirror->city->sim;
    MirroredSelf *self = &mirror->self;
    const Body *body = world_state(sim->world, self->simulated, BODY);
    Vehicle *vehicle = world_state(sim->world, self->simulated, VEHICLE);
    vehicle_drive(vehicle, &(Chassis){sim->physics, body->handle, self->motion},
                  controls_from(input), false);
    physics_system(sim);
    self->motion = body_motion(body->handle);
    own_car_feel_contacts(
        sim,
        &(CarParts){.entity = self->simulated, .pose = &self->motion.pose, .vehicle = vehicle});
    if (vehicle_was_knocked(sim, self->simulated) && sim->tick > self->knock_tick)
        self->knock_tick = sim->tick;
}

static void walk(CityMirror *mirror, const CityInput *input) {
    City *city = mirror->city;
    MirroredSelf *self = &mirror->self;
    /* Cars push a restrained person and never bowl them over, which is for the server to say. */
    Person *person = mirrored_person(mirror, self->news.person);
    person->restrained = true;
    person->safe_ticks = 0;
    person->walker = self->last_walker = self->walker;
    walker_step(&person->walker, stride_from_input(input, input->keys & ~self->keys),
                city->sim.physics, city->town->water_z);
    mishap_meet_people(city, person);
    mishap_meet_cars(city, person);
    person->restrained = false;
    self->walker = person->walker;
}

void mirror_predict_self(CityMirror *mirror, const CityControls *controls) {
    MirroredSelf *self = &mirror->self;
    CityInput input = city_controls_input(controls);
    if (self->moves != MOVES_NOTHING)
        mirror_stand_in_cars(mirror, predicted_position(self));
    if (self->moves == MOVES_CAR)
        drive(mirror, input.drive);
    if (self->moves == MOVES_FEET)
        walk(mirror, &input);
    self->keys = input.keys;
}

static void note_correction(const CityMirror *mirror) {
    const MirroredSelf *self = &mirror->self;
    Corrections *log = self->moves == MOVES_CAR ? mirror->def.driving : mirror->def.walking;
    /* When the clock has jumped there was no prediction of this tick to correct. */
    if (!log || self->moves == MOVES_NOTHING || self->moves != mirror->before.moves ||
        mirror->city->sim.tick != mirror->before.tick)
        return;
    float moved_m = vec3_distance(mirror->before.position, predicted_position(self));
    if (self->moves == MOVES_CAR && self->knock_tick >= mirror->before.word_tick)
        *GROWING_PUSH(log->in_contact_m) = moved_m;
    else
        *GROWING_PUSH(log->clear_m) = moved_m;
}

void mirror_self_caught_up(CityMirror *mirror) {
    Vehicle *vehicle = world_state(mirror->city->sim.world, mirror->self.simulated, VEHICLE);
    note_correction(mirror);
    if (!vehicle)
        return;
    /* These are for looks, and have been through those ticks once already. */
    vehicle->damage = mirror->before.vehicle.damage;
    for (int i = 0; i < MAX_WHEELS; i++)
        vehicle->wheels[i].spin_rad = mirror->before.vehicle.wheels[i].spin_rad;
}

static Entity nearest_empty_car(const CityMirror *mirror) {
    Entity nearest = {0};
    float nearest_m = INFINITY;
    for (const MirroredCar *car = mirror->cars; car != mirror->cars + SHARED_CARS; car++) {
        float away_m = vec3_distance(car->truth.position, mirror->self.walker.position);
        if (car->entity.generation && away_m < nearest_m && !car->news.driver_whim &&
            !seat_holder(mirror->city, (CarSeat){car->entity, SEAT_DRIVER})) {
            nearest = car->entity;
            nearest_m = away_m;
        }
    }
    return nearest;
}

CityInput mirror_autopilot(CityMirror *mirror) {
    City *city = mirror->city;
    MirroredSelf *self = &mirror->self;
    city->players[0].input.keys = self->keys;
    if (self->autopilot_ticks++ < LOOKING_ROUND_TICKS)
        return (CityInput){0};
    if (self->moves == MOVES_FEET) {
        Entity car = nearest_empty_car(mirror);
        return car.generation ? guide_to_seat(city, 0, (CarSeat){car, SEAT_DRIVER})
                              : (CityInput){0};
    }
    if (self->moves != MOVES_CAR || !city->players[0].driving)
        return (CityInput){0};
    Input input = traffic_advise(city, 0);
    self->stuck_ticks = vec3_length(self->motion.velocity_mps) < 1 ? self->stuck_ticks + 1 : 0;
    if (self->stuck_ticks % STUCK_TICKS > STUCK_TICKS - TICKS(0.1))
        input.buttons |= BUTTON_RESPAWN;
    return (CityInput){input};
}
