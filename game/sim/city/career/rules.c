#include "game/sim/city/career/rules.h"

#include <stdio.h>
#include <stdlib.h>

#include "game/sim/components/body.h"
#include "game/sim/components/children.h"
#include "game/sim/race/setup.h"

enum { MOST_PRICE = 10000000 };

const Field WORD_ITEM = {"", 0, sizeof(Word), FIELD_TEXT, ""};

static const Field PAINT_FIELDS[] = {
    FIELD_AS("name", PaintPot, title, FIELD_TEXT, "As players see it", .required = true),
    FIELD(PaintPot, color, FIELD_COLOR, "Its colour", .required = true),
    {0},
};
static const Schema PAINT_SCHEMA = {"paint", sizeof(PaintPot), PAINT_FIELDS};

static const Field CAREER_FIELDS[] = {
    FIELD(CareerRules, money, FIELD_INT, "What a new player has", 0, MAX_MONEY),
    FIELD(CareerRules, car, FIELD_REF, "What stands in a new player's garage", .required = true,
          .kind = "cardata"),
    FIELD(CareerRules, truck, FIELD_REF, "What depots lend", .required = true, .kind = "cardata"),
    FIELD(CareerRules, resale, FIELD_FLOAT, "The share of its `cost` that a sound car sells for", 0,
          1, .fallback = {0.7}),
    FIELD(CareerRules, wreck_resale, FIELD_FLOAT, "Likewise for a wreck", 0, 1, .fallback = {0.3}),
    FIELD(CareerRules, part_resale, FIELD_FLOAT, "Likewise for a part that is taken off", 0, 1,
          .fallback = {0.5}),
    FIELD(CareerRules, repair, FIELD_FLOAT, "The share of its `cost` that mending a wreck takes", 0,
          1, .fallback = {0.1}),
    FIELD(CareerRules, repaint_fee, FIELD_INT, "For one of a car's two colours", 0, MOST_PRICE),
    FIELD(CareerRules, tow_fee, FIELD_INT, "For bringing a car home", 0, MOST_PRICE),
    FIELD(CareerRules, lent_truck_pay, FIELD_FLOAT,
          "The share of a delivery's pay that is left if the truck is not the player's", 0, 1,
          .fallback = {0.7}),
    FIELD(CareerRules, whole_load_bonus, FIELD_FLOAT,
          "The share that is added if nothing is spilled", 0, 10, .fallback = {0.25}),
    FIELD(CareerRules, paints, FIELD_LIST, "What the workshop offers", 1, 24, .required = true,
          .item = ITEM_STRUCT(PaintPot, PAINT_SCHEMA)),
    {0},
};
static const Schema CAREER_SCHEMA = {"career", sizeof(CareerRules), CAREER_FIELDS,
                                     "Money in the city. The game reads the one named `usual`."};

static bool check_career(const void *definition, Error *err) {
    const CareerRules *rules = definition;
    const Car *truck = rules->truck.target;
    return truck->bed_m.x > 0 ||
           error_set(err, "truck is \"%s\", which has no bed_m", rules->truck.name);
}

const AssetKind CAREER_KIND = {"careers", &CAREER_SCHEMA, .check_linked = check_career};

static const Field PART_FIELDS[] = {
    FIELD_AS("name", CarPart, title, FIELD_TEXT, "As players see it", .required = true),
    FIELD(CarPart, about, FIELD_TEXT, "A sentence on what it does"),
    FIELD(CarPart, cost, FIELD_INT, "Its price, fitted", 0, MOST_PRICE),
    FIELD(CarPart, sockets, FIELD_LIST, "The names of the models' sockets that it fits", 1, 8,
          .required = true, .item = &WORD_ITEM),
    FIELD(CarPart, entity, FIELD_REF, "What rides in the socket", .fallback_text = "car_part",
          .kind = "entities"),
    FIELD(CarPart, model, FIELD_REF, "Replaces that type's model", .kind = "models"),
    FIELD(CarPart, downforce, FIELD_FLOAT, "Added to the car's", 0, 20),
    FIELD(CarPart, drag, FIELD_FLOAT, "The share that it adds to the car's air resistance", -0.2,
          1),
    FIELD(CarPart, nitro_push, FIELD_FLOAT, "The share that it adds to the nitro's push", 0, 2),
    FIELD(CarPart, nitro_s, FIELD_FLOAT, "Added to the time that the nitro burns", 0, 30),
    {0},
};
static const Schema PART_SCHEMA = {"car part", sizeof(CarPart), PART_FIELDS,
                                   "Something that the wrench fits to a car in the city."};

static bool check_part(const void *definition, Error *err) {
    const CarPart *part = definition;
    const EntityType *type = part->entity.target;
    if (!type || !type->tuning[ATTACHMENT] || !type->tuning[LOOK])
        return error_set(err, "entity is \"%s\", expected a type with an attachment and a look",
                         part->entity.name);
    return children_check(type, part->model.target, err);
}

const AssetKind CAR_PART_KIND = {"car_parts", &PART_SCHEMA, .check_linked = check_part};

static const Field CARGO_FIELDS[] = {
    FIELD_AS("name", CargoKind, title, FIELD_TEXT, "In the plural, such as \"crates of fish\"",
             .required = true),
    FIELD(CargoKind, entity, FIELD_REF,
          "One piece: a body in the group \"debris\", about its origin", .required = true,
          .kind = "entities"),
    FIELD(CargoKind, layers, FIELD_INT, "How high it is stacked", 1, 4, .fallback = {2}),
    FIELD(CargoKind, pay, FIELD_INT, "For each piece that arrives", 0, MOST_PRICE / 100.0),
    FIELD(CargoKind, pay_per_km, FIELD_INT, "And for each kilometre between the two depots", 0,
          MOST_PRICE / 100.0),
    FIELD(CargoKind, from, FIELD_LIST, "The depots that send it; with none, they all do", 0, 32,
          .item = &WORD_ITEM),
    {0},
};
static const Schema CARGO_SCHEMA = {"cargo", sizeof(CargoKind), CARGO_FIELDS,
                                    "What trucks carry between the city's depots."};

static bool check_cargo(const void *definition, Error *err) {
    const CargoKind *kind = definition;
    const BodyTuning *body = ((const EntityType *)kind->entity.target)->tuning[BODY];
    if (!body || body->mass_kg == 0 || 1 << body->group != GROUP_DEBRIS)
        return error_set(err, "entity \"%s\" needs a body with a mass, in the group \"debris\"",
                         kind->entity.name);
    return entity_check_placeable(&kind->entity, err);
}

const AssetKind CARGO_KIND = {"cargo", &CARGO_SCHEMA, .check_linked = check_cargo};

static const Field RIVAL_FIELDS[] = {
    FIELD(Rival, name, FIELD_TEXT, "As players see it", .required = true),
    FIELD(Rival, car, FIELD_REF, "What they drive", .required = true, .kind = "cardata"),
    FIELD(Rival, level, FIELD_ENUM, "How well", .fallback = {AI_EASY}, .names = AI_LEVEL_NAMES),
    FIELD(Rival, purse, FIELD_INT, "The most that they can stake", 1, MOST_PRICE, .required = true),
    FIELD(Rival, confidence, FIELD_FLOAT,
          "The share of that which they risk against a stranger in a car like their own", 0, 1,
          .fallback = {0.5}),
    {0},
};
static const Schema RIVAL_SCHEMA = {"rival", sizeof(Rival), RIVAL_FIELDS};

static const Field CONDITION_FIELDS[] = {
    FIELD(RaceCondition, flag, FIELD_TEXT, "A flag that a mission sets, or a street race's name",
          .required = true),
    FIELD(RaceCondition, hint, FIELD_TEXT, "What the map says until it is set, or that race is won",
          .required = true),
    {0},
};
static const Schema CONDITION_SCHEMA = {"race condition", sizeof(RaceCondition), CONDITION_FIELDS};

static const Field RACE_FIELDS[] = {
    FIELD_AS("name", StreetRace, title, FIELD_TEXT, "As players see it", .required = true),
    FIELD(StreetRace, track, FIELD_REF, "Its route: a track in the town", .required = true,
          .kind = "tracks"),
    FIELD(StreetRace, laps, FIELD_INT, "Of that track", 1, 9, .fallback = {1}),
    FIELD(StreetRace, opens, FIELD_INT, "The hour from which it is run", 0, 23),
    FIELD(StreetRace, closes, FIELD_INT, "And until which. The same hour means all day", 0, 23),
    FIELD(StreetRace, wins, FIELD_INT, "How many different street races must be won first", 0, 99),
    FIELD(StreetRace, needs, FIELD_LIST, "What else must have happened", 0, 8,
          .item = ITEM_STRUCT(RaceCondition, CONDITION_SCHEMA)),
    FIELD(StreetRace, stake, FIELD_INT, "The least bid, and the step of a raise", 1, MOST_PRICE,
          .required = true),
    FIELD(StreetRace, prize, FIELD_INT, "Paid with the pot for the first win", 0, MOST_PRICE),
    FIELD(StreetRace, rivals, FIELD_LIST, "In the order of their bids", 1, MAX_RIVALS,
          .required = true, .item = ITEM_STRUCT(Rival, RIVAL_SCHEMA)),
    {0},
};

static bool check_purses(const void *value, Error *err) {
    const StreetRace *race = value;
    for (int i = 0; i < race->rivals.count; i++)
        if (race->rivals.items[i].purse < race->stake)
            return error_set(err, "rivals[%d].purse is %d, expected at least the stake of %d", i,
                             race->rivals.items[i].purse, race->stake);
    return true;
}

static const Schema RACE_SCHEMA = {"street race", sizeof(StreetRace), RACE_FIELDS,
                                   "A race for money through the city's traffic.", check_purses};

static bool check_track(const void *definition, Error *err) {
    const StreetRace *race = definition;
    return ((const Track *)race->track.target)->town.target ||
           error_set(err, "track is \"%s\", expected one with a town", race->track.name);
}

const AssetKind STREET_RACE_KIND = {"street_races", &RACE_SCHEMA, .check_linked = check_track};

const CareerRules *career_rules(const Assets *assets) {
    return assets_find(assets, &CAREER_KIND, "usual");
}

MoneyText money_text(int amount) {
    MoneyText money;
    const char *sign = amount < 0 ? "-" : "";
    int size = abs(amount), millions = size / 1000000, thousands = size / 1000 % 1000;
    if (millions)
        snprintf(money.text, sizeof money.text, "%s$%d,%03d,%03d", sign, millions, thousands,
                 size % 1000);
    else if (thousands)
        snprintf(money.text, sizeof money.text, "%s$%d,%03d", sign, thousands, size % 1000);
    else
        snprintf(money.text, sizeof money.text, "%s$%d", sign, size);
    return money;
}
