#include <stdio.h>

#include "game/sim/city/career/state.h"
#include "game/sim/city/traffic/town_car.h"
#include "game/sim/components/look.h"

#define OPEN_COLOR ((Color){1, 0.5f, 0.03f, 1})
#define CLOSED_COLOR ((Color){0.25f, 0.26f, 0.34f, 1})

static EntrantStatus entrant_status(const City *city, int index) {
    const RaceMeet *meet = &city->career->meet;
    const Entrant *entrant = &meet->entrants[index];
    const Rival *rival = index ? &meet->route->race->rivals.items[index - 1] : NULL;
    const Vehicle *vehicle = world_state(city->sim.world, entrant->car, VEHICLE);
    const Look *look = world_state(city->sim.world, entrant->car, LOOK);
    const Car *car = rival ? rival->car.target : vehicle ? vehicle_car(vehicle) : NULL;
    float race_m = (float)meet->route->race->laps * meet->route->course->length_m;
    return (EntrantStatus){rival ? rival->name : "You",
                           car,
                           look ? look->main : entrant->paint,
                           race_run_position(meet, index),
                           entrant->time_ms,
                           entrant->arrived,
                           entrant->out,
                           entrant->fetched,
                           maxf(0, race_m - entrant->progress_m)};
}

RaceStatus street_race_status(const City *city) {
    const RaceMeet *meet = &city->career->meet;
    if (meet->phase == STREET_RACE_NONE)
        return (RaceStatus){0};
    const RaceRoute *route = meet->route;
    int ticks_left = MOST_TICKS_OUT_OF_CAR - meet->ticks_out_of_car;
    RaceStatus status = {
        meet->phase,
        route->race,
        .bidding = meet->bidding,
        .lap = meet->gates_passed / route->gate_count + 1,
        .gate = meet->gates_passed % route->gate_count + 1,
        .gate_count = route->gate_count,
        .time_ms = race_run_time_ms(city),
        .seconds_to_return = meet->ticks_out_of_car ? ticks_left / TICKS_PER_SECOND + 1 : 0,
        .won = meet->won,
        .slowing =
            meet->phase == STREET_RACE_OVER && city->sim.tick - meet->phase_tick < SLOWING_TICKS,
        .paid_in = meet->bidding.stake - meet->lent,
        .winnings = meet->winnings,
        .ending = meet->ending,
        .darkness = race_gathering_darkness(meet),
    };
    for (int i = 0; i < meet->count; i++)
        status.entrants[i] = entrant_status(city, i);
    return status;
}

static void add_race_pin(const City *city, const RaceRoute *route, CityStatus *status) {
    const StreetRace *race = route->race;
    RaceBar closed = street_race_closed(city, race);
    RaceBar *note = &status->career.pin_notes[route - city->career->routes];
    *GROWING_PUSH(status->pins) =
        (MapPin){"chequered_flag", race->title, route->start.position,
                 closed.text[0] ? CLOSED_COLOR : OPEN_COLOR, .note = note->text};
    if (closed.text[0])
        *note = closed;
    else if (race->opens == race->closes)
        snprintf(note->text, sizeof note->text, "Open all day. Stakes from %s",
                 money_text(race->stake).text);
    else
        snprintf(note->text, sizeof note->text, "Open until %02d:00. Stakes from %s", race->closes,
                 money_text(race->stake).text);
}

static void add_pins(const City *city, CityStatus *status) {
    const Career *career = city->career;
    const RaceMeet *meet = &career->meet;
    bool meeting = meet->phase != STREET_RACE_NONE && meet->phase != STREET_RACE_OVER;
    for (int i = 0; !meeting && i < career->route_count; i++)
        add_race_pin(city, &career->routes[i], status);
    for (int i = 1; meeting && i < meet->count; i++) {
        const EntrantStatus *rival = &status->career.race.entrants[i];
        if (rival->position && town_car_exists(city, meet->entrants[i].car))
            *GROWING_PUSH(status->pins) = (MapPin){
                NULL, rival->name, car_position(city, meet->entrants[i].car), rival->color, true};
    }
    for (const OwnedCar *owned = career->cars; owned != career->cars + MAX_OWNED_CARS; owned++)
        if (owned->car && owned->record.out &&
            !(status->in_car && entity_equal(owned->entity, city->players[CAREER_PLAYER].car)))
            *GROWING_PUSH(status->pins) =
                (MapPin){NULL, owned->car->title, owned->record.pose.position, owned->record.main,
                         .note = "Your car"};
}

static void fill_deliveries(const City *city, CareerStatus *status) {
    const Career *career = city->career;
    if (career->place && career->place->kind == PLACE_DEPOT) {
        Entity truck = depot_own_truck(city, career->place);
        const Vehicle *vehicle = world_state(city->sim.world, truck, VEHICLE);
        status->offer_count = depot_offers(city, career->place, status->offers);
        status->offered_truck = vehicle ? vehicle_car(vehicle) : career->rules->truck.target;
        status->own_truck = delivery_uses_own_truck(city, truck);
    }
    const Delivery *delivery = &career->delivery;
    if (!delivery->truck.generation)
        return;
    status->delivery = delivery->order;
    status->aboard = cargo_aboard(city, delivery->truck);
    status->delivery_pay = delivery_pay(career->rules, &delivery->order, status->aboard,
                                        delivery_uses_own_truck(city, delivery->truck));
}

void career_fill_status(const City *city, CityStatus *status) {
    const Career *career = city->career;
    CareerStatus *own = &status->career;
    *own = (CareerStatus){0};
    if (!career)
        return;
    own->on = true;
    own->money = career->money;
    own->change = career->change;
    own->change_age_s = (float)(city->sim.tick - career->change_tick) * TICK_S;
    for (int number = 0; number < MAX_OWNED_CARS; number++)
        own->cars[number] = (OwnedCarStatus){career->cars[number].car, career->cars[number].record};
    own->car_at_hand = garage_car_at_hand(city);
    own->place = career->place;
    const RaceRoute *start = race_route_at_hand(city);
    if (start) {
        own->start = start->race;
        own->start_bar = race_entry_bar(city, start->race);
    }
    fill_deliveries(city, own);
    own->race = street_race_status(city);
    add_pins(city, status);
}
