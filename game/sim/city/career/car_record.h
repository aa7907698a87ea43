/* A car as its owner has made it: paint, parts and damage, and what follows from them. It needs no
 * city, so the shops' screens work out the same prices and figures as the simulation. */
#pragma once

#include "game/sim/city/career/rules.h"
#include "game/sim/components/damage.h"

/* Twice the sockets that a car has, so that parts which have left the data can stay on record. */
enum { MAX_FITTED = 12 };

typedef struct {
    char socket[NAME_BYTES], part[NAME_BYTES];
} FittedPart;

/* It holds names, which outlive the data that they name. */
typedef struct {
    char car[NAME_BYTES];
    Color main, secondary;
    Damage damage;
    FittedPart parts[MAX_FITTED];
    bool found; /* in the street: it has no papers */
    bool out;   /* of the garage, and standing at `pose` */
    Pose pose;
} CarRecord;

extern const Schema CAR_RECORD_SCHEMA;

CarRecord car_record_new(const Car *car);
/* NULL if the data no longer has it. */
const Car *car_record_car(const CarRecord *record, const Assets *assets);

const Model *car_model(const Car *car);
bool part_fits(const CarPart *part, const Socket *socket);
bool socket_takes_parts(const Socket *socket, const Assets *assets);

/* NULL if nothing is fitted there that the data has. */
const CarPart *car_record_part(const CarRecord *record, const Assets *assets, const Socket *socket);
/* In place of what was there; NULL empties the socket. False if the record is full. */
bool car_record_fit(CarRecord *record, const Assets *assets, const Socket *socket,
                    const CarPart *part);
/* With all that its parts change. */
CarPhysics car_record_physics(const CarRecord *record, const Assets *assets);

/* 1 as new, and 0 for a wreck that has lost every panel. */
float damage_condition(const Damage *damage);

int car_cost(const Car *car);
int part_resale_price(const CareerRules *rules, const CarPart *part);
/* 0 for a car with no papers. */
int car_record_resale_price(const CarRecord *record, const Assets *assets);
/* 0 if there is nothing to mend. */
int car_record_repair_price(const CarRecord *record, const Assets *assets);
