/* Paid loads from depot to depot. One runs at a time, and EVENT_DELIVERED or EVENT_DELIVERY_FAILED
 * ends it. */
#pragma once

#include "game/sim/city/career/cargo.h"

typedef struct {
    const Place *from, *to;
    const CargoKind *cargo;
    int pieces;
} DeliveryOrder;

/* Loads the player's truck if it stands at `from`, and otherwise lends one there. False if a
 * delivery is running already. */
bool delivery_begin(City *city, const DeliveryOrder *order);
/* {0} with no delivery running. */
Entity delivery_truck(const City *city);
void delivery_cancel(City *city);
