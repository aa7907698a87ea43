/* The career's own section of a save. */
#include "common/text.h"
#include "game/engine/level.h"
#include "game/sim/city/career/state.h"
#include "game/sim/city/people/people.h"
#include "game/sim/city/traffic/town_car.h"
#include "game/sim/components/transform.h"

typedef struct {
    int32_t bay; /* NO_CAR for one that is stored, or is not the player's */
    CarRecord record;
} SavedCar;

typedef struct {
    char from[NAME_BYTES], to[NAME_BYTES], cargo[NAME_BYTES];
    int32_t pieces, aboard;
    SavedCar truck;
    bool driven;
} SavedDelivery;

typedef struct {
    int32_t money, day_ticks, deliveries_taken, forfeit;
    LIST(Word) flags;
    LIST(RaceRecord) races;
    LIST(SavedCar) cars;
    int32_t town;
    Pose pose;
    SavedCar *driving;
    SavedDelivery *delivery;
} SavedCareer;

static const Field CAR_FIELDS[] = {
    FIELD(SavedCar, bay, FIELD_INT, .min = NO_CAR, .max = MAX_OWNED_CARS - 1, .fallback = {NO_CAR}),
    FIELD(SavedCar, record, FIELD_STRUCT, .schema = &CAR_RECORD_SCHEMA),
    {0},
};
static const Schema SAVED_CAR_SCHEMA = {"saved car", sizeof(SavedCar), CAR_FIELDS};

static const Field DELIVERY_FIELDS[] = {
    FIELD(SavedDelivery, from, FIELD_TEXT),
    FIELD(SavedDelivery, to, FIELD_TEXT),
    FIELD(SavedDelivery, cargo, FIELD_TEXT),
    FIELD(SavedDelivery, pieces, FIELD_INT, .max = MAX_CARGO_PIECES),
    FIELD(SavedDelivery, aboard, FIELD_INT, .max = MAX_CARGO_PIECES),
    FIELD(SavedDelivery, truck, FIELD_STRUCT, .schema = &SAVED_CAR_SCHEMA),
    FIELD(SavedDelivery, driven, FIELD_BOOL),
    {0},
};
static const Schema DELIVERY_SCHEMA = {"saved delivery", sizeof(SavedDelivery), DELIVERY_FIELDS};

static const Field RACE_FIELDS[] = {
    FIELD(RaceRecord, race, FIELD_TEXT),
    FIELD(RaceRecord, wins, FIELD_INT, .max = MAX_MONEY),
    {0},
};
static const Schema RACE_SCHEMA = {"race record", sizeof(RaceRecord), RACE_FIELDS};

static const Field FIELDS[] = {
    FIELD(SavedCareer, money, FIELD_INT, .max = MAX_MONEY),
    FIELD(SavedCareer, day_ticks, FIELD_INT, .max = TICKS_PER_DAY - 1),
    FIELD(SavedCareer, deliveries_taken, FIELD_INT, .max = MAX_MONEY),
    FIELD(SavedCareer, forfeit, FIELD_INT, .max = MAX_MONEY),
    FIELD(SavedCareer, flags, FIELD_LIST, .max = MAX_FLAGS, .item = &WORD_ITEM),
    FIELD(SavedCareer, races, FIELD_LIST, .max = MAX_RACE_RECORDS,
          .item = ITEM_STRUCT(RaceRecord, RACE_SCHEMA)),
    FIELD(SavedCareer, cars, FIELD_LIST, .max = MAX_STORED_CARS + MAX_OWNED_CARS,
          .item = ITEM_STRUCT(SavedCar, SAVED_CAR_SCHEMA)),
    FIELD(SavedCareer, town, FIELD_INT),
    FIELD(SavedCareer, pose, FIELD_STRUCT, .schema = &POSE_SCHEMA),
    FIELD(SavedCareer, driving, FIELD_OPTIONAL, .schema = &SAVED_CAR_SCHEMA),
    FIELD(SavedCareer, delivery, FIELD_OPTIONAL, .schema = &DELIVERY_SCHEMA),
    {0},
};
static const Schema SCHEMA = {"saved career", sizeof(SavedCareer), FIELDS};

/* Changes when the town is rebuilt, after which a saved place might be inside a wall. */
static int32_t town_stamp(const Town *town) {
    Random mixer = {(uint64_t)town->lane_count << 40 ^ (uint64_t)town->foot_node_count << 20 ^
                    (uint64_t)town->structure_count};
    return (int32_t)(random_next(&mixer) >> 2);
}

/* A car of the player's is known by its bay alone. */
static SavedCar saved_car(const City *city, Entity car, Pose footing) {
    int number = garage_number_of(city, car);
    SavedCar saved = {number, {.damage.health = 1, .pose = POSE_IDENTITY}};
    if (number == NO_CAR) {
        saved.record = record_of_found_car(city, car);
        saved.record.pose = footing;
    }
    return saved;
}

static void collect_cars(const Career *career, SavedCareer *saved, Arena *arena) {
    saved->cars.items = arena_zeroed(arena, MAX_OWNED_CARS + MAX_STORED_CARS, sizeof(SavedCar));
    for (int number = 0; number < MAX_OWNED_CARS; number++)
        if (career->cars[number].car)
            saved->cars.items[saved->cars.count++] =
                (SavedCar){number, career->cars[number].record};
    for (int i = 0; i < career->stored_count; i++)
        saved->cars.items[saved->cars.count++] = (SavedCar){NO_CAR, career->stored[i]};
}

static void collect_delivery(const City *city, SavedCareer *saved, Arena *arena) {
    const Delivery *delivery = &city->career->delivery;
    if (!town_car_exists(city, delivery->truck))
        return;
    const Player *player = &city->players[CAREER_PLAYER];
    SavedDelivery *out = saved->delivery = arena_zeroed(arena, 1, sizeof *out);
    *out = (SavedDelivery){.pieces = delivery->order.pieces,
                           .aboard = cargo_aboard(city, delivery->truck),
                           .truck = saved_car(city, delivery->truck, delivery->footing),
                           .driven = player->driving && entity_equal(player->car, delivery->truck)};
    text_store(out->from, NAME_BYTES, delivery->order.from->name);
    text_store(out->to, NAME_BYTES, delivery->order.to->name);
    text_store(out->cargo, NAME_BYTES, delivery->order.cargo->asset.name);
}

static void collect_player(const City *city, SavedCareer *saved, Arena *arena) {
    const Player *player = &city->players[CAREER_PLAYER];
    saved->town = town_stamp(city->town);
    saved->pose = city->career->footing;
    if (player->car.generation && !player->driving) {
        int node = town_nearest_foot_node(city->town, player->position);
        saved->pose.position = city->town->foot_nodes[node].at;
    }
    /* A mission's car is saved by the story, and a delivery's with the delivery. */
    bool saved_elsewhere = !career_owns(city, player->car) &&
                           town_car_keepers(city, player->car) & (KEEP_MISSION | KEEP_DELIVERY);
    if (player->driving && town_car_exists(city, player->car) && !saved_elsewhere) {
        SavedCar car = saved_car(city, player->car, saved->pose);
        saved->driving = arena_copy(arena, &car, sizeof car);
    }
}

static bool collect(const City *city, void *value, Arena *arena) {
    Career *career = city->career;
    const RaceMeet *meet = &career->meet;
    bool racing = meet->phase == STREET_RACE_COUNTDOWN || meet->phase == STREET_RACE_RUNNING;
    SavedCareer *saved = value;
    *saved = (SavedCareer){career->money,
                           city->day_ticks,
                           career->deliveries_taken,
                           racing ? meet->bidding.stake - meet->lent : 0,
                           {career->flags, career->flag_count},
                           {career->records, career->record_count}};
    collect_cars(career, saved, arena);
    collect_delivery(city, saved, arena);
    collect_player(city, saved, arena);
    return true;
}

const SaveSection CAREER_SAVE = {"career", &SCHEMA, collect};

static bool is_on_ground(const City *city, Vec3 at) {
    return !city_line_is_clear(city, vec3_step(at, VEC3_UP, 1), vec3_step(at, VEC3_UP, -1));
}

static void open_car(City *city, const SavedCar *saved, bool same_town) {
    Career *career = city->career;
    const Car *car = car_record_car(&saved->record, city->sim.assets);
    bool has_bay = saved->bay != NO_CAR && !career->cars[saved->bay].car;
    int number = has_bay ? saved->bay : garage_free_bay(city);
    if (car && number != NO_CAR) {
        career->cars[number] = (OwnedCar){car, saved->record};
        career->cars[number].record.out &=
            same_town && has_bay && is_on_ground(city, saved->record.pose.position);
        return;
    }
    if (career->stored_count < MAX_STORED_CARS)
        career->stored[career->stored_count++] = saved->record;
    if (!car && saved->bay != NO_CAR)
        city_notify(city, CAREER_PLAYER,
                    "The game has no car \"%s\" now. Yours is stored until it has again",
                    saved->record.car);
}

/* Nobody is left without a car, even if theirs have all gone from the data. */
static void ensure_a_car(City *city) {
    Career *career = city->career;
    for (int number = 0; number < MAX_OWNED_CARS; number++)
        if (career->cars[number].car && !career->cars[number].record.found)
            return;
    int number = garage_free_bay(city);
    const Car *car = career->rules->car.target;
    if (number != NO_CAR)
        career->cars[number] = (OwnedCar){car, car_record_new(car)};
}

static void open_belongings(City *city, const SavedCareer *saved, bool same_town) {
    Career *career = city->career;
    career->money = saved->money;
    career->deliveries_taken = saved->deliveries_taken;
    city->day_ticks = saved->day_ticks;
    for (int i = 0; i < saved->flags.count; i++)
        career->flags[career->flag_count++] = saved->flags.items[i];
    for (int i = 0; i < saved->races.count; i++)
        career->records[career->record_count++] = saved->races.items[i];
    for (int i = 0; i < saved->cars.count; i++)
        open_car(city, &saved->cars.items[i], same_town);
    if (saved->forfeit)
        city_notify(city, CAREER_PLAYER, "You left in the middle of a race, and lost your %s stake",
                    money_text(saved->forfeit).text);
}

/* {0} if it cannot be where it was. */
static Entity bring_back(City *city, const SavedCareer *career, const SavedCar *saved) {
    for (int i = 0; saved->bay != NO_CAR && i < career->cars.count; i++) {
        const SavedCar *listed = &career->cars.items[i];
        if (listed->bay == saved->bay && car_record_car(&listed->record, city->sim.assets) &&
            city->career->cars[saved->bay].car)
            return garage_bring_out(city, saved->bay);
    }
    if (!car_record_car(&saved->record, city->sim.assets) ||
        !is_on_ground(city, saved->record.pose.position))
        return (Entity){0};
    return spawn_recorded_car(city, &saved->record, saved->record.pose, 0);
}

/* Gives its truck, or {0}. */
static Entity resume_delivery(City *city, const SavedCareer *career) {
    const SavedDelivery *saved = career->delivery;
    DeliveryOrder order = {town_find_place(city->town, saved->from),
                           town_find_place(city->town, saved->to),
                           assets_find(city->sim.assets, &CARGO_KIND, saved->cargo), saved->pieces};
    if (!order.from || !order.to || !order.cargo)
        return (Entity){0};
    Entity truck = bring_back(city, career, &saved->truck);
    if (delivery_load(city, &order, truck, saved->aboard))
        city->career->delivery.footing = saved->truck.bay == NO_CAR
                                             ? saved->truck.record.pose
                                             : city->career->cars[saved->truck.bay].record.pose;
    return truck;
}

/* Before the streets are filled, so that no traffic is put where these stand. Gives the car that
 * the player was driving. */
static Entity bring_back_cars(City *city, const SavedCareer *saved) {
    Entity truck = saved->delivery ? resume_delivery(city, saved) : (Entity){0};
    if (saved->delivery && saved->delivery->driven)
        return truck;
    return saved->driving ? bring_back(city, saved, saved->driving) : (Entity){0};
}

/* Out from the door and part of the way along, so that the first car is in full view ahead. */
static Pose outside_home(const Place *home) {
    const float FROM_THE_DOOR_M = 6, SHARE_ALONG = 0.5f;
    Vec3 inwards = quat_rotate(home->door.rotation, VEC3_FORWARD);
    Vec3 at = vec3_step(home->door.position, inwards, -FROM_THE_DOOR_M);
    const Mark *bay = place_find_mark(home, "bay_1");
    Vec3 car = bay ? bay->pose.position : home->stop.position;
    Vec3 along = level_left(inwards);
    at = vec3_step(at, along, SHARE_ALONG * vec3_dot(vec3_sub(car, at), along));
    return (Pose){at, quat_facing(level_unit(vec3_sub(car, at)), VEC3_UP)};
}

void career_join(City *city, Entity driven) {
    Career *career = city->career;
    for (int number = 0; number < MAX_OWNED_CARS; number++)
        if (career->cars[number].car)
            garage_bring_out(city, number);
    city_join(city, CAREER_PLAYER, career->footing);
    Player *player = &city->players[CAREER_PLAYER];
    if (driven.generation &&
        person_place_in_seat(city, player->person, (CarSeat){driven, SEAT_DRIVER})) {
        player->car = career->last_driven = driven;
        player->driving = true;
    }
}

Entity career_unpack(City *city, const void *value) {
    const SavedCareer *saved = value;
    Career *career = city->career;
    bool same_town = saved && saved->town == town_stamp(city->town);
    if (saved)
        open_belongings(city, saved, same_town);
    else
        career->money = career->rules->money;
    ensure_a_car(city);
    const Place *home = town_place_of_kind(city->town, PLACE_HOME);
    bool in_place = same_town && is_on_ground(city, saved->pose.position);
    career->footing = in_place ? saved->pose
                      : home   ? outside_home(home)
                               : lane_pose(city->town->lanes, 0);
    return in_place ? bring_back_cars(city, saved) : (Entity){0};
}
