/* Paid loads from depot to depot. One runs at a time, and EVENT_DELIVERED or EVENT_DELIVERY_FAILED
 * ends it. */
#pragma once

#include "game/sim/city/career/cargo.h"

enum { DEPOT_OFFERS = 3 };

typedef struct {
    const Place *from, *to;
    const CargoKind *cargo;
    int pieces;
} DeliveryOrder;

/* Loads the truck that the player has at `from`, or else lends one there. False if a delivery is
 * running already, or the yard has no room. */
bool delivery_begin(City *city, const DeliveryOrder *order);
/* {0} with no delivery running. */
Entity delivery_truck(const City *city);
void delivery_cancel(City *city);

/* As the crow flies. */
float delivery_distance_km(const DeliveryOrder *order);
/* What that many pieces would earn. */
int delivery_pay(const CareerRules *rules, const DeliveryOrder *order, int arrived, bool own_truck);
