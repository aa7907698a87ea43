#include "game/sim/city/career/delivery.h"

#include <stdio.h>

#include "common/text.h"
#include "game/sim/city/career/state.h"
#include "game/sim/city/traffic/town_car.h"
#include "game/sim/components/body.h"

#define YARD_M 25.0f
#define ARRIVED_M 10.0f
#define ARRIVED_MPS 1.5f
#define TRUCK_GOAL_M 4.0f
/* A player this far from a truck that has set out has given it up. */
#define FORSAKEN_M 400.0f

float delivery_distance_km(const DeliveryOrder *order) {
    return vec3_distance(order->from->stop.position, order->to->stop.position) / 1000;
}

int delivery_pay(const CareerRules *rules, const DeliveryOrder *order, int arrived,
                 bool own_truck) {
    const CargoKind *cargo = order->cargo;
    float each = (float)cargo->pay + (float)cargo->pay_per_km * delivery_distance_km(order);
    float share = (own_truck ? 1 : rules->lent_truck_pay) *
                  (arrived == order->pieces ? 1 + rules->whole_load_bonus : 1);
    return (int)((float)arrived * each * share / 10 + 0.5f) * 10;
}

Entity delivery_truck(const City *city) {
    return city->career->delivery.truck;
}

bool delivery_uses_own_truck(const City *city, Entity truck) {
    int number = garage_number_of(city, truck);
    return number != NO_CAR && !city->career->cars[number].record.found;
}

Entity depot_own_truck(const City *city, const Place *depot) {
    Entity car = city->career->last_driven;
    const Vehicle *vehicle = world_state(city->sim.world, car, VEHICLE);
    Pose footing;
    bool fit = vehicle && vehicle_car(vehicle)->bed_m.z > 0 &&
               car_find_footing(city, car, &footing) &&
               vec3_distance(footing.position, depot->stop.position) < YARD_M;
    return fit ? car : (Entity){0};
}

static bool sends(const Place *depot, const CargoKind *kind) {
    bool listed = kind->from.count == 0;
    for (int i = 0; i < kind->from.count; i++)
        listed |= text_equal(kind->from.items[i].name, depot->name);
    return listed;
}

/* Each of those that suit is as likely to be left chosen. */
static const CargoKind *draw_cargo(const City *city, const Place *depot, const Car *truck,
                                   Random *random) {
    AssetList kinds = assets_of_kind(city->sim.assets, &CARGO_KIND);
    const CargoKind *chosen = NULL;
    for (int i = 0, seen = 0; i < kinds.count; i++) {
        const CargoKind *kind = (const CargoKind *)kinds.items[i];
        if (asset_is_in_use(city->sim.assets, &kind->asset) && sends(depot, kind) &&
            cargo_room(truck, kind) > 0 && random_next(random) % ++seen == 0)
            chosen = kind;
    }
    return chosen;
}

int depot_offers(const City *city, const Place *depot, DeliveryOrder *offers) {
    const Town *town = city->town;
    const Vehicle *own = world_state(city->sim.world, depot_own_truck(city, depot), VEHICLE);
    const Car *truck = own ? vehicle_car(own) : city->career->rules->truck.target;
    /* Not the city's generator: looking at the offers must change nothing. */
    Random random = {(uint64_t)city->career->deliveries_taken << 16 ^ (depot - town->places)};
    int first = (int)(random_next(&random) % town->place_count), count = 0;
    for (int i = 0; i < town->place_count && count < DEPOT_OFFERS; i++) {
        const Place *to = &town->places[(first + i) % town->place_count];
        if (to->kind != PLACE_DEPOT || to == depot)
            continue;
        const CargoKind *cargo = draw_cargo(city, depot, truck, &random);
        if (!cargo)
            break;
        int room = cargo_room(truck, cargo);
        /* The first is a light load, which lies low and is hard to spill. */
        offers[count] = (DeliveryOrder){depot, to, cargo, count == 0 ? (room + 1) / 2 : room};
        count++;
    }
    return count;
}

static Entity lend_truck(City *city, const Place *depot) {
    const Mark *loan = place_find_mark(depot, "loan");
    const Lane *kerb = &city->town->lanes[depot->kerb.lane];
    const Pose spots[] = {loan ? loan->pose : depot->stop, depot->stop,
                          lane_pose(kerb, depot->kerb.along_m),
                          lane_pose(kerb, depot->kerb.along_m + 12)};
    Vec3 player = city->players[CAREER_PLAYER].position;
    for (size_t i = 0; i < COUNT_OF(spots); i++) {
        Vec3 nose = pose_to_world(spots[i], (Vec3){0, -2, 0});
        Vec3 tail = pose_to_world(spots[i], (Vec3){0, 2, 0});
        if (spot_is_clear(city, nose) && spot_is_clear(city, tail) &&
            minf(vec3_distance(player, nose), vec3_distance(player, tail)) > 2.2f)
            return town_car_spawn(
                city, &(TownCarDef){city->career->rules->truck.target, spots[i], KEEP_DELIVERY});
    }
    return (Entity){0};
}

bool delivery_load(City *city, const DeliveryOrder *order, Entity truck, int pieces) {
    if (cargo_load(city, truck, order->cargo, pieces) == 0) {
        town_car_release(city, truck, KEEP_DELIVERY);
        return false;
    }
    town_car_keep(city, truck, KEEP_DELIVERY);
    city->career->delivery = (Delivery){*order, truck, .footing = order->from->stop};
    career_ask_for_save(city);
    return true;
}

bool delivery_begin(City *city, const DeliveryOrder *order) {
    if (delivery_truck(city).generation)
        return false;
    Entity truck = depot_own_truck(city, order->from);
    if (!truck.generation)
        truck = lend_truck(city, order->from);
    if (!delivery_load(city, order, truck, order->pieces))
        return false;
    city->career->delivery.order.pieces = cargo_aboard(city, truck);
    return true;
}

void delivery_cancel(City *city) {
    Entity truck = delivery_truck(city);
    cargo_unload(city, truck);
    town_car_release(city, truck, KEEP_DELIVERY);
    city->career->delivery = (Delivery){0};
    city->players[CAREER_PLAYER].goals[GOAL_DELIVERY].set = false;
    career_ask_for_save(city);
}

void delivery_fail(City *city, const char *why) {
    if (!delivery_truck(city).generation)
        return;
    CityEvent event = {EVENT_DELIVERY_FAILED, CAREER_PLAYER, delivery_truck(city)};
    text_store(event.name, sizeof event.name, city->career->delivery.order.to->name);
    text_store(event.text, sizeof event.text, why);
    city_tell(city, &event);
    city_notify(city, CAREER_PLAYER, "%s", why);
    delivery_cancel(city);
}

static void take_offer(City *city, int index) {
    const Place *depot = city->career->place;
    DeliveryOrder offers[DEPOT_OFFERS];
    if (!depot || depot->kind != PLACE_DEPOT)
        city_notify(city, CAREER_PLAYER, "Deliveries start at a depot");
    else if (delivery_truck(city).generation || street_race_phase(city) != STREET_RACE_NONE)
        city_notify(city, CAREER_PLAYER, "Finish one job before you take another");
    else if (index < 0 || index >= depot_offers(city, depot, offers))
        city_notify(city, CAREER_PLAYER, "The depot has no such load");
    else if (!delivery_begin(city, &offers[index]))
        city_notify(city, CAREER_PLAYER, "Clear the yard, so that the truck has room");
    else
        city->career->deliveries_taken = (city->career->deliveries_taken + 1) % MAX_MONEY;
}

static void hand_over(City *city, int aboard) {
    const Delivery *delivery = &city->career->delivery;
    const DeliveryOrder *order = &delivery->order;
    bool own_truck = delivery_uses_own_truck(city, delivery->truck);
    career_pay(city, delivery_pay(city->career->rules, order, aboard, own_truck), "Delivery");
    city_notify(city, CAREER_PLAYER, "%d of %d %s delivered", aboard, order->pieces,
                order->cargo->title);
    career_tell(city, EVENT_DELIVERED, order->to->name, (float)aboard);
    delivery_cancel(city);
}

static void point_the_way(City *city) {
    const Delivery *delivery = &city->career->delivery;
    Player *player = &city->players[CAREER_PLAYER];
    Goal *goal = &player->goals[GOAL_DELIVERY];
    if (!entity_equal(player->car, delivery->truck)) {
        *goal =
            (Goal){true, car_position(city, delivery->truck), TRUCK_GOAL_M, "Get into the truck"};
        return;
    }
    *goal = (Goal){true, delivery->order.to->stop.position, ARRIVED_M / 2};
    snprintf(goal->text, sizeof goal->text, "Take the %s to %s", delivery->order.cargo->title,
             delivery->order.to->title);
}

void delivery_step(City *city, const CityRequest *request) {
    if (request->kind == REQUEST_TAKE_DELIVERY)
        take_offer(city, request->amount);
    if (request->kind == REQUEST_DROP_DELIVERY)
        delivery_fail(city, "You gave up the delivery");
    Delivery *delivery = &city->career->delivery;
    if (!delivery->truck.generation)
        return;
    const Body *body = world_state(city->sim.world, delivery->truck, BODY);
    Vec3 at = car_position(city, delivery->truck);
    int aboard = cargo_aboard(city, delivery->truck);
    bool setting_out = vec3_distance(at, delivery->order.from->stop.position) < YARD_M;
    car_find_footing(city, delivery->truck, &delivery->footing);
    if (!body || aboard == 0 || at.z < city->town->water_z - 1)
        delivery_fail(city, "The whole load is lost");
    else if (!setting_out && city_distance_to_players_m(city, at) > FORSAKEN_M)
        delivery_fail(city, "You left the load behind");
    else if (vec3_distance(at, delivery->order.to->stop.position) < ARRIVED_M &&
             vec3_length(body->velocity_mps) < ARRIVED_MPS)
        hand_over(city, aboard);
    else
        point_the_way(city);
}
