/* Cars as assets. Each names an entity type, so the kind is defined here, above car/. */
#include "game/sim/car/car.h"
#include "game/sim/components/children.h"

static bool check_entity(const void *definition, Error *err) {
    const Car *car = definition;
    const EntityType *type = car->entity.target;
    if (!type || !type->tuning[VEHICLE] || !type->tuning[RACER] || !type->tuning[DRIVER])
        return error_set(err,
                         "entity is \"%s\", expected a type with a vehicle, a racer and a driver",
                         car->entity.name);
    return children_check(type, car->model.target, err);
}

const AssetKind CAR_KIND = {"cardata", &CAR_SCHEMA, .check_linked = check_entity};
