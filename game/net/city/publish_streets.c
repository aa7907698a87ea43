/* Cars, people and props. Most go on as they were going, so the server makes each client's guess
 * for itself, and speaks only when that has gone wrong. */
#include "game/net/city/city_publisher.h"
#include "game/net/race/puppet.h"
#include "game/sim/city/people/seats.h"
#include "game/sim/city/police/police.h"
#include "game/sim/components/transform.h"

enum { CAR_RETOLD_TICKS = TICKS(0.4), PERSON_RETOLD_TICKS = TICKS(1) };

#define ASTRAY_M 0.05f
#define ASTRAY_MPS 0.4f
#define ASTRAY_RPM 600.0f
#define AT_REST_MPS 0.05f

/* By its origin and by a point off its corner, so that turning counts too. */
static bool is_astray(Pose guess, Pose truth, Vec3 corner) {
    return vec3_distance(guess.position, truth.position) > ASTRAY_M ||
           vec3_distance(pose_to_world(guess, corner), pose_to_world(truth, corner)) > 2 * ASTRAY_M;
}

static CarMotion car_motion_of(const Vehicle *vehicle, const Body *body, Pose pose, int tick) {
    const Drivetrain *engine = &vehicle->drivetrain;
    CarMotion motion = {tick,
                        {pose},
                        engine->rpm,
                        engine->throttle,
                        .gear = engine->gear,
                        .airborne = vehicle->air_ticks > 0};
    if (vec3_length(body->velocity_mps) > AT_REST_MPS)
        motion.body = puppet_steadied((BodyMotion){pose, body->velocity_mps, body->spin_radps});
    for (int i = 0; i < vehicle_car(vehicle)->wheels.count; i++) {
        const WheelState *wheel = &vehicle->wheels[i];
        motion.skid = maxf(motion.skid, wheel->surface ? wheel->skid : 0);
        if (vehicle_car(vehicle)->wheels.items[i].front)
            motion.steer_rad = wheel->steer_rad;
    }
    return motion;
}

static void follow_car(ToldCar *told, const CarMotion *now, int32_t birth) {
    BodyMotion guess = reckoning_at(&told->guess, now->tick);
    bool moving = vec3_length(told->motion.body.velocity_mps) > 0;
    if (told->birth != birth) {
        *told = (ToldCar){birth, *now, {now->tick, now->body}};
    } else if ((moving && now->tick - told->motion.tick >= CAR_RETOLD_TICKS) ||
               is_astray(guess.pose, now->body.pose, (Vec3){1, 2.5f, 0}) ||
               vec3_distance(guess.velocity_mps, now->body.velocity_mps) > ASTRAY_MPS ||
               fabsf(now->rpm - told->motion.rpm) > ASTRAY_RPM) {
        told->motion = *now;
        reckoning_take(&told->guess, &now->body, now->tick, now->tick);
    }
}

/* As for a TownCarDef. Nothing is repainted in a shared city. */
static int livery_of(const World *world, Entity car) {
    const LookTuning *tuning = world_tuning(world, car, LOOK);
    const Look *look = world_state(world, car, LOOK);
    for (int i = 0; look && i < tuning->colors.count; i++) {
        Color color = tuning->colors.items[i];
        if (color.r == look->main.r && color.g == look->main.g && color.b == look->main.b)
            return i + 1;
    }
    return 0;
}

static void publish_car(CityPublisher *publisher, Entity car, Pose pose, Ledger *ledger) {
    const City *city = publisher->city;
    const Vehicle *vehicle = world_state(city->sim.world, car, VEHICLE);
    int number = roll_call(&publisher->cars, car, pose.position);
    if (number < 0)
        return;
    ToldCar *told = &publisher->told_cars[number];
    CarMotion now =
        car_motion_of(vehicle, world_state(city->sim.world, car, BODY), pose, city->sim.tick);
    follow_car(told, &now, publisher->cars.entries.items[number].birth);
    told->has_player = city_player_of(city, car) != NO_PLAYER;
    bool is_police = city->police && car_is_police(city, car);
    CarNews news = {
        .motion = told->motion,
        .braking = vehicle->drivetrain.brake > 0.15f,
        .nitro_burning = vehicle->drivetrain.nitro_burning,
        .siren = is_police && police_siren_is_on(city, car),
        .damage = vehicle->damage,
        .birth = told->birth,
        .livery = livery_of(city->sim.world, car),
        .driver_whim = car_has_unnamed_driver(city, car) ? (int32_t)unnamed_driver_whim(car) : 0,
        .car = vehicle_car(vehicle),
    };
    news.light_bar_off = is_police && !news.siren;
    for (FlapName door = FLAP_LEFT_DOOR; door <= FLAP_RIGHT_DOOR; door++)
        if (vehicle->damage.flaps[door].state == FLAP_SHUT)
            news.doors_rad[door] = vehicle->damage.flaps[door].angle_rad;
    Record record = {0};
    carry_car_news(&(Carrier){&record}, &news);
    ledger_put(ledger, CITY_SLOT_CARS + number, &record);
}

static PersonMotion person_motion_of(const City *city, const Person *person) {
    const Walker *walker = &person->walker;
    PersonMotion motion = {city->sim.tick, person->pose.position,
                           .heading_rad = walker->heading_rad};
    if (person_is_with_car(person))
        return motion;
    motion.airborne = walker->air_ticks > 0 && !walker->swimming;
    if (motion.airborne || vec3_length(walker->velocity_mps) > AT_REST_MPS)
        motion.velocity_mps = walker->velocity_mps;
    Vec3 floor = motion.position;
    if (motion.airborne)
        motion.drop_m = walker_find_floor(city->sim.physics, &floor, 0.1f, 20)
                            ? motion.position.z - floor.z
                            : 20;
    return motion;
}

static void follow_person(ToldPerson *told, const City *city, const Person *person, int32_t birth) {
    PersonMotion now = person_motion_of(city, person);
    const PersonMotion *last = &told->motion;
    bool moving = vec3_length(last->velocity_mps) > 0;
    bool wrong = (moving && now.tick - last->tick >= PERSON_RETOLD_TICKS) ||
                 now.airborne != last->airborne ||
                 is_astray(person_motion_at(last, now.tick), person_motion_at(&now, now.tick),
                           (Vec3){0, 0.5f, 0}) ||
                 vec3_distance(last->velocity_mps, now.velocity_mps) > ASTRAY_MPS;
    /* Whoever is seated goes with the car. */
    if (told->birth != birth || (wrong && person->stance != STANCE_SEATED))
        *told = (ToldPerson){birth, now};
    told->player = person->player;
}

static void publish_person(CityPublisher *publisher, const Person *person, Ledger *ledger) {
    int number = roll_call(&publisher->people, person->entity, person->pose.position);
    if (number < 0)
        return;
    ToldPerson *told = &publisher->told_people[number];
    follow_person(told, publisher->city, person, publisher->people.entries.items[number].birth);
    PersonNews news = {.motion = told->motion,
                       .stance = person->stance,
                       .car = roll_number(&publisher->cars, person->seat.car),
                       .seat = person->seat.seat,
                       .side = person->side,
                       .inside = person->inside,
                       .outside = person->outside,
                       .birth = told->birth,
                       .whim = (int32_t)person->whim,
                       .is_player = person->role == ROLE_PLAYER,
                       .persona = person->persona,
                       .outfit = person->outfit};
    for (ClipLayer layer = 0; layer < LAYER_COUNT; layer++)
        news.clips[layer] = person->animation.layers[layer].now.clip;
    Record record = {0};
    carry_person_news(&(Carrier){&record}, &news);
    ledger_put(ledger, CITY_SLOT_PEOPLE + number, &record);
}

static void publish_prop(CityPublisher *publisher, const Table *table, int row, Ledger *ledger) {
    PropState prop = prop_state_of(&publisher->city->sim, table, row);
    int number = roll_call(&publisher->props, table->entities[row], prop.motion.pose.position);
    if (number < 0)
        return;
    prop.generation = publisher->props.entries.items[number].birth;
    Record record = {0};
    carry_prop(&(Carrier){&record}, &prop);
    ledger_put(ledger, CITY_SLOT_PROPS + number, &record);
}

void city_publish_streets(CityPublisher *publisher, Ledger *ledger) {
    const City *city = publisher->city;
    const Crowd *crowd = city->crowd;
    bool standing[MAX_SLOTS] = {0};
    street_props_publish(city->props, city->sim.world, standing, ledger, CITY_SLOT_STREETS);
    for (Table *const *next = world_occupied_tables(city->sim.world); *next; next++) {
        const Table *table = *next;
        const Transform *transforms = table->columns[TRANSFORM];
        bool has_props = table->type != crowd->type && !table->columns[ATTACHMENT];
        for (int row = 0; row < table->count; row++) {
            Entity entity = table->entities[row];
            if (table->columns[VEHICLE])
                publish_car(publisher, entity, transforms[row].pose, ledger);
            else if (has_props && entity.index < MAX_SLOTS && !standing[entity.index])
                publish_prop(publisher, table, row, ledger);
        }
    }
    for (const Person *person = crowd->people; person != crowd->people + crowd->used; person++)
        if (person->entity.generation)
            publish_person(publisher, person, ledger);
    roll_sweep(&publisher->cars, ledger);
    roll_sweep(&publisher->people, ledger);
    roll_sweep(&publisher->props, ledger);
}
