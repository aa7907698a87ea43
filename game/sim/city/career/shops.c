/* What the player asks for at the dealer, at the workshop and at home. Each request is checked
 * here, whatever the screen that sent it believed, and a refusal is told as a notice. */
#include "common/text.h"
#include "common/unused.h"
#include "game/sim/city/career/car_dress.h"
#include "game/sim/city/career/state.h"

static void refuse(City *city, const char *why) {
    city_notify(city, CAREER_PLAYER, "%s", why);
}

/* NULL, with a refusal, unless the player has a car of that number that is free. */
static OwnedCar *idle_car(City *city, int number) {
    if (number < 0 || number >= MAX_OWNED_CARS || !city->career->cars[number].car) {
        refuse(city, "You have no such car");
        return NULL;
    }
    if (garage_car_is_busy(city, number)) {
        refuse(city, "That car is in use");
        return NULL;
    }
    return &city->career->cars[number];
}

static const char *buy_car(City *city, const CityRequest *request) {
    const Car *car = assets_find(city->sim.assets, &CAR_KIND, request->name);
    int number = garage_free_bay(city);
    if (!car || car_cost(car) == 0)
        return "The dealer has no such car";
    if (number == NO_CAR)
        return "Your garage is full. Sell a car first";
    if (!career_buy(city, car_cost(car), car->title))
        return NULL;
    OwnedCar *owned = &city->career->cars[number];
    *owned = (OwnedCar){car, car_record_new(car)};
    const Place *dealer = city->career->place;
    for (int i = 0; i < dealer->mark_count && !owned->record.out; i++) {
        const Mark *mark = &dealer->marks[i];
        if (text_starts_with(mark->name, "bay_") && spot_is_clear(city, mark->pose.position)) {
            owned->record.out = true;
            owned->record.pose = mark->pose;
            garage_bring_out(city, number);
        }
    }
    city_notify(city, CAREER_PLAYER, "Your %s is %s", car->title,
                owned->record.out ? "on the forecourt" : "in your garage");
    career_tell(city, EVENT_BOUGHT_CAR, car->asset.name, (float)number);
    return NULL;
}

static int cars_with_papers(const Career *career) {
    int count = 0;
    for (int number = 0; number < MAX_OWNED_CARS; number++)
        count += career->cars[number].car && !career->cars[number].record.found;
    return count;
}

static const char *sell_car(City *city, const CityRequest *request) {
    OwnedCar *owned = idle_car(city, request->amount);
    if (!owned)
        return NULL;
    if (!owned->record.found && cars_with_papers(city->career) == 1)
        return "That is your only car. Buy the next one first";
    garage_put_away(city, request->amount);
    career_pay(city, car_record_resale_price(&owned->record, city->sim.assets), owned->car->title);
    career_tell(city, EVENT_SOLD_CAR, owned->car->asset.name, (float)request->amount);
    *owned = (OwnedCar){0};
    career_ask_for_save(city);
    return NULL;
}

/* The car at hand, or NULL with a refusal. */
static OwnedCar *car_to_work_on(City *city, bool needs_papers) {
    int number = garage_car_at_hand(city);
    if (number == NO_CAR) {
        refuse(city, "Bring a car of your own");
        return NULL;
    }
    if (needs_papers && city->career->cars[number].record.found) {
        refuse(city, "A car with no papers can only be mended");
        return NULL;
    }
    return idle_car(city, number);
}

static void finish_work(City *city, const OwnedCar *owned) {
    car_dress(city->sim.world, city->sim.assets, owned->entity, &owned->record);
    career_tell(city, EVENT_WORKED_ON_CAR, owned->car->asset.name, 0);
    career_ask_for_save(city);
}

static const char *repair(City *city, const CityRequest *request UNUSED) {
    OwnedCar *owned = car_to_work_on(city, false);
    if (!owned)
        return NULL;
    int price = car_record_repair_price(&owned->record, city->sim.assets);
    if (price == 0)
        return "There is nothing to mend";
    if (!career_buy(city, price, "Repairs"))
        return NULL;
    owned->record.damage = (Damage){.health = 1};
    finish_work(city, owned);
    return NULL;
}

static const char *repaint(City *city, const CityRequest *request) {
    bool main = text_equal(request->name, "main");
    if (!main && !text_equal(request->name, "secondary"))
        return "A car has a main and a secondary colour";
    OwnedCar *owned = car_to_work_on(city, true);
    if (!owned || !career_buy(city, city->career->rules->repaint_fee, "Paint"))
        return NULL;
    Vec3 rgb = vec3_min(vec3_max(request->at, (Vec3){0}), VEC3_ONE);
    *(main ? &owned->record.main : &owned->record.secondary) = (Color){rgb.x, rgb.y, rgb.z, 1};
    finish_work(city, owned);
    return NULL;
}

/* Both fits and removes. The old part is taken in exchange. */
static const char *use_wrench(City *city, const CityRequest *request) {
    const Assets *assets = city->sim.assets;
    OwnedCar *owned = car_to_work_on(city, true);
    if (!owned)
        return NULL;
    const Model *model = car_model(owned->car);
    if (request->amount < 0 || request->amount >= model->sockets.count)
        return "The car has no such socket";
    const Socket *socket = &model->sockets.items[request->amount];
    bool fitting = request->kind == REQUEST_FIT_PART;
    const CarPart *part = fitting ? assets_find(assets, &CAR_PART_KIND, request->name) : NULL;
    const CarPart *old = car_record_part(&owned->record, assets, socket);
    if (fitting && (!part || !part_fits(part, socket)))
        return "That part does not fit there";
    if (part == old)
        return part ? "That part is fitted already" : "Nothing is fitted there";
    CarRecord changed = owned->record;
    if (!car_record_fit(&changed, assets, socket, part))
        return "The car can take no more parts";
    int price = (part ? part->cost : 0) - (old ? part_resale_price(city->career->rules, old) : 0);
    if (price < 0)
        career_pay(city, -price, old->title);
    else if (!career_buy(city, price, part ? part->title : ""))
        return NULL;
    owned->record = changed;
    finish_work(city, owned);
    return NULL;
}

/* Whoever cannot pay the whole fee still gets their car back. */
static const char *fetch_car(City *city, const CityRequest *request) {
    const OwnedCar *owned = idle_car(city, request->amount);
    if (!owned)
        return NULL;
    if (!owned->record.out)
        return "That car is in the garage";
    career_fine(city, city->career->rules->tow_fee, "Towing");
    garage_tow_home(city, request->amount);
    return NULL;
}

static const char *sleep_until(City *city, const CityRequest *request) {
    if (request->amount < 0 || request->amount > 23)
        return "There is no such hour";
    StreetRacePhase phase = street_race_phase(city);
    if (delivery_truck(city).generation || (phase != STREET_RACE_NONE && phase != STREET_RACE_OVER))
        return "Finish the job before you sleep";
    city->day_ticks = request->amount * (TICKS_PER_DAY / 24);
    city_notify(city, CAREER_PLAYER, "You slept until %02d:00", request->amount);
    career_ask_for_save(city);
    return NULL;
}

#define AT(kind) (1U << (kind))

static const struct {
    RequestKind kind;
    uint32_t places;
    const char *elsewhere;
    /* Gives why it refuses, or NULL if it has done the job or told why not. */
    const char *(*serve)(City *city, const CityRequest *request);
} SERVICES[] = {
    {REQUEST_BUY_CAR, AT(PLACE_DEALER), "Cars are bought at the dealer", buy_car},
    {REQUEST_SELL_CAR, AT(PLACE_DEALER), "Cars are sold at the dealer", sell_car},
    {REQUEST_REPAIR, AT(PLACE_WORKSHOP), "Cars are mended at the workshop", repair},
    {REQUEST_REPAINT, AT(PLACE_WORKSHOP), "Cars are painted at the workshop", repaint},
    {REQUEST_FIT_PART, AT(PLACE_WORKSHOP) | AT(PLACE_HOME),
     "The wrench is at the workshop and at home", use_wrench},
    {REQUEST_REMOVE_PART, AT(PLACE_WORKSHOP) | AT(PLACE_HOME),
     "The wrench is at the workshop and at home", use_wrench},
    {REQUEST_FETCH_CAR, AT(PLACE_HOME), "Call the tow truck from home", fetch_car},
    {REQUEST_SLEEP, AT(PLACE_HOME), "Your bed is at home", sleep_until},
};

void shops_take_request(City *city, const CityRequest *request) {
    const Place *place = city->career->place;
    for (size_t i = 0; i < COUNT_OF(SERVICES); i++) {
        if (SERVICES[i].kind != request->kind)
            continue;
        bool there = place && SERVICES[i].places & AT(place->kind);
        const char *refusal = there ? SERVICES[i].serve(city, request) : SERVICES[i].elsewhere;
        if (refusal)
            refuse(city, refusal);
    }
}
