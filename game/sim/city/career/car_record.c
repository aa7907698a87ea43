#include "game/sim/city/career/car_record.h"

#include "common/text.h"
#include "game/sim/components/look.h"
#include "game/sim/components/transform.h"

/* What a bottle gives a car that came with no nitro, as a share of its power. */
#define PLAIN_NITRO 0.5f
#define PRICE_STEP 10

static const Field FITTED_FIELDS[] = {
    FIELD(FittedPart, socket, FIELD_TEXT),
    FIELD(FittedPart, part, FIELD_TEXT),
    {0},
};
static const Schema FITTED_SCHEMA = {"fitted part", sizeof(FittedPart), FITTED_FIELDS};

static const Field FIELDS[] = {
    FIELD(CarRecord, car, FIELD_TEXT),
    FIELD(CarRecord, main, FIELD_COLOR),
    FIELD(CarRecord, secondary, FIELD_COLOR),
    FIELD(CarRecord, damage, FIELD_STRUCT, .schema = &DAMAGE_SCHEMA),
    FIELD(CarRecord, parts, FIELD_ARRAY, .item = ITEM_STRUCT(FittedPart, FITTED_SCHEMA)),
    FIELD(CarRecord, found, FIELD_BOOL),
    FIELD(CarRecord, out, FIELD_BOOL),
    FIELD(CarRecord, pose, FIELD_STRUCT, .schema = &POSE_SCHEMA),
    {0},
};
const Schema CAR_RECORD_SCHEMA = {"car record", sizeof(CarRecord), FIELDS};

CarRecord car_record_new(const Car *car) {
    CarRecord record = {.main = car->colors.main,
                        .secondary = car->colors.secondary,
                        .damage = {.health = 1},
                        .pose = POSE_IDENTITY};
    text_store(record.car, sizeof record.car, car->asset.name);
    return record;
}

const Car *car_record_car(const CarRecord *record, const Assets *assets) {
    return assets_find(assets, &CAR_KIND, record->car);
}

const Model *car_model(const Car *car) {
    const LookTuning *look = ((const EntityType *)car->entity.target)->tuning[LOOK];
    static const Model NO_MODEL;
    return car->model.target ?: look ? look->model.target : &NO_MODEL;
}

bool part_fits(const CarPart *part, const Socket *socket) {
    for (int i = 0; i < part->sockets.count; i++)
        if (text_equal(part->sockets.items[i].name, socket->name))
            return true;
    return false;
}

bool socket_takes_parts(const Socket *socket, const Assets *assets) {
    AssetList parts = assets_of_kind(assets, &CAR_PART_KIND);
    for (int i = 0; i < parts.count; i++)
        if (part_fits((const CarPart *)parts.items[i], socket))
            return true;
    return false;
}

/* The index of what is fitted there, or -1. */
static int find_fitted(const CarRecord *record, const Assets *assets, const Socket *socket) {
    for (int i = 0; i < MAX_FITTED; i++) {
        if (!text_equal(record->parts[i].socket, socket->name))
            continue;
        const CarPart *part = assets_find(assets, &CAR_PART_KIND, record->parts[i].part);
        if (part && part_fits(part, socket))
            return i;
    }
    return -1;
}

const CarPart *car_record_part(const CarRecord *record, const Assets *assets,
                               const Socket *socket) {
    int index = find_fitted(record, assets, socket);
    return index < 0 ? NULL : assets_find(assets, &CAR_PART_KIND, record->parts[index].part);
}

bool car_record_fit(CarRecord *record, const Assets *assets, const Socket *socket,
                    const CarPart *part) {
    int index = find_fitted(record, assets, socket);
    for (int i = 0; index < 0 && i < MAX_FITTED; i++)
        if (!record->parts[i].part[0])
            index = i;
    if (index < 0)
        return false;
    FittedPart *fitted = &record->parts[index];
    *fitted = (FittedPart){0};
    if (part) {
        text_store(fitted->socket, NAME_BYTES, socket->name);
        text_store(fitted->part, NAME_BYTES, part->asset.name);
    }
    return true;
}

/* Gives their number. Sockets that share a name share one part. */
static int list_parts(const CarRecord *record, const Assets *assets, const CarPart **parts) {
    const Model *model = car_model(car_record_car(record, assets));
    bool listed[MAX_FITTED] = {0};
    int count = 0;
    for (int i = 0; i < model->sockets.count; i++) {
        int index = find_fitted(record, assets, &model->sockets.items[i]);
        if (index < 0 || listed[index])
            continue;
        listed[index] = true;
        parts[count++] = assets_find(assets, &CAR_PART_KIND, record->parts[index].part);
    }
    return count;
}

CarPhysics car_record_physics(const CarRecord *record, const Assets *assets) {
    const CarPart *parts[MAX_FITTED];
    int count = list_parts(record, assets, parts);
    Car tuned = *car_record_car(record, assets);
    float push = 1;
    for (int i = 0; i < count; i++) {
        tuned.downforce += parts[i]->downforce;
        tuned.drag *= 1 + parts[i]->drag;
        tuned.drag_area_m2 *= 1 + parts[i]->drag;
        tuned.nitro_s += parts[i]->nitro_s;
        push += parts[i]->nitro_push;
        if (tuned.nitro == 0 && parts[i]->nitro_push + parts[i]->nitro_s > 0)
            tuned.nitro = PLAIN_NITRO;
    }
    CarPhysics physics = car_physics(&tuned);
    physics.nitro_w *= push;
    physics.nitro_most_mps2 *= push;
    return physics;
}

float damage_condition(const Damage *damage) {
    float dented = 0, lost = 0;
    for (int panel = 0; panel < PANEL_COUNT; panel++)
        dented += damage->dents[panel] / PANEL_COUNT;
    for (int flap = 0; flap < FLAP_COUNT; flap++)
        lost += (float)damage->flaps[flap].state / FLAP_TORN_OFF / FLAP_COUNT;
    return clampf(1 - 0.5f * (1 - damage->health) - 0.3f * dented - 0.2f * lost, 0, 1);
}

static int round_price(double price) {
    return (int)((price < MAX_MONEY ? price : MAX_MONEY) / PRICE_STEP + 0.5) * PRICE_STEP;
}

int car_cost(const Car *car) {
    return car->cost < (float)MAX_MONEY ? (int)car->cost : MAX_MONEY;
}

int part_resale_price(const CareerRules *rules, const CarPart *part) {
    return (int)((double)part->cost * rules->part_resale);
}

int car_record_resale_price(const CarRecord *record, const Assets *assets) {
    if (record->found)
        return 0;
    const CareerRules *rules = career_rules(assets);
    double price = (double)car_cost(car_record_car(record, assets)) *
                   lerpf(rules->wreck_resale, rules->resale, damage_condition(&record->damage));
    const CarPart *parts[MAX_FITTED];
    for (int i = list_parts(record, assets, parts); i--;)
        price += part_resale_price(rules, parts[i]);
    return round_price(price);
}

int car_record_repair_price(const CarRecord *record, const Assets *assets) {
    float harm = 1 - damage_condition(&record->damage);
    if (harm == 0)
        return 0;
    double price =
        (double)car_cost(car_record_car(record, assets)) * career_rules(assets)->repair * harm;
    return round_price(price) ?: PRICE_STEP;
}
