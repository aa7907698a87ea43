#include "game/sim/components/components.h"

#include "game/sim/ai/driver.h"
#include "game/sim/city/traffic/motorist.h"
#include "game/sim/components/body.h"
#include "game/sim/components/bodywork.h"
#include "game/sim/components/children.h"
#include "game/sim/components/look.h"
#include "game/sim/components/props.h"
#include "game/sim/components/transform.h"
#include "game/sim/components/vehicle.h"
#include "game/sim/kart/hazard.h"
#include "game/sim/kart/pickup.h"
#include "game/sim/kart/pilot.h"
#include "game/sim/kart/weapon.h"
#include "game/sim/race/racer.h"

enum { MAX_BODY_POOL = 1000 };

const Component COMPONENTS[COMPONENT_COUNT] = {
    [TRANSFORM] = {"transform", &TRANSFORM_STATE, transform_start, .restored = transform_restored},
    [VEHICLE] = {"vehicle", &VEHICLE_STATE, vehicle_start, .restored = vehicle_restored},
    [KART] = {"kart", &KART_STATE, kart_start, .restored = kart_restored},
    [BODY] = {"body", &BODY_STATE, body_start, body_stop, body_restored},
    [RACER] = {"racer", &RACER_STATE, racer_start, .restored = racer_restored},
    [CONTROLS] = {"controls", &CONTROLS_STATE},
    [DRIVER] = {"driver", &DRIVER_STATE, driver_start, .restored = driver_restored},
    [PILOT] = {"pilot", &PILOT_STATE},
    [WEAPON] = {"weapon", &WEAPON_STATE, weapon_start},
    [PICKUP] = {"pickup", &PICKUP_STATE},
    [HAZARD] = {"hazard", &HAZARD_STATE},
    [MOTION] = {"motion", &MOTION_STATE, motion_start},
    [TRIGGER] = {"trigger", &TRIGGER_STATE},
    [BREAKABLE] = {"breakable", &BREAKABLE_STATE},
    [LIFETIME] = {"lifetime", &LIFETIME_STATE},
    [ATTACHMENT] = {"attachment", &ATTACHMENT_STATE, attachment_start},
    [LOOK] = {"look", &LOOK_STATE, look_start, .restored = look_restored},
    [WHEEL] = {"wheel", &WHEEL_STATE, wheel_start},
    [ANIMATOR] = {"animator", &ANIMATOR_STATE, animator_start},
    [EMITTER] = {"emitter"},
    [CHILDREN] = {"children", &CHILDREN_STATE, children_start, children_stop, children_restored},
    [BODYWORK] = {"bodywork", &BODYWORK_STATE, bodywork_start, .restored = bodywork_restored},
    [MOTORIST] = {"motorist", &MOTORIST_STATE},
};

static const Field NO_FIELDS[] = {{0}};
static const Schema NO_TUNING_SCHEMA = {"no tuning", 1, NO_FIELDS};

#define COMPONENT_FIELD(component, key, tuning_schema, ...)                                        \
    {                                                                                              \
        key, (component) * sizeof(void *), sizeof(void *), FIELD_OPTIONAL, __VA_ARGS__,            \
            .schema = &(tuning_schema)                                                             \
    }

/* In the order of the components. */
static const Field COMPONENT_FIELDS[] = {
    COMPONENT_FIELD(TRANSFORM, "transform", NO_TUNING_SCHEMA, "A place. Every type has it unasked"),
    COMPONENT_FIELD(VEHICLE, "vehicle", NO_TUNING_SCHEMA,
                    "Springs, tyres and an engine, from the car's file"),
    COMPONENT_FIELD(KART, "kart", KART_TUNING,
                    "Gives a vehicle a kart's handling, parts and powers"),
    COMPONENT_FIELD(BODY, "body", BODY_TUNING, "A rigid body"),
    COMPONENT_FIELD(RACER, "racer", RACER_TUNING, "Gates, laps and respawning"),
    COMPONENT_FIELD(CONTROLS, "controls", NO_TUNING_SCHEMA, "The steering wheel and pedals"),
    COMPONENT_FIELD(DRIVER, "driver", DRIVER_TUNING, "AI that works the controls"),
    COMPONENT_FIELD(PILOT, "pilot", PILOT_TUNING, "AI that works a kart's controls"),
    COMPONENT_FIELD(WEAPON, "weapon", WEAPON_TUNING, "Is thrown or dropped, and hits karts"),
    COMPONENT_FIELD(PICKUP, "pickup", PICKUP_TUNING,
                    "Gives something to a kart that drives through"),
    COMPONENT_FIELD(HAZARD, "hazard", HAZARD_TUNING, "Hits karts for a while once it is set off"),
    COMPONENT_FIELD(MOTION, "motion", MOTION_TUNING, "Steady movement, with no physics"),
    COMPONENT_FIELD(TRIGGER, "trigger", TRIGGER_TUNING, "Acts when a body touches this one"),
    COMPONENT_FIELD(BREAKABLE, "breakable", BREAKABLE_TUNING, "Ends at a hard hit or a blast"),
    COMPONENT_FIELD(LIFETIME, "lifetime", LIFETIME_TUNING, "Ends after a time"),
    COMPONENT_FIELD(ATTACHMENT, "attachment", NO_TUNING_SCHEMA, "Rides in a parent's socket",
                    .cosmetic = true),
    COMPONENT_FIELD(LOOK, "look", LOOK_TUNING, "A model and its paint", .cosmetic = true),
    COMPONENT_FIELD(WHEEL, "wheel", NO_TUNING_SCHEMA,
                    "Steers, spins and springs with the parent's nearest wheel", .cosmetic = true),
    COMPONENT_FIELD(ANIMATOR, "animator", ANIMATOR_TUNING, "Moves the model's joints and morphs",
                    .cosmetic = true),
    COMPONENT_FIELD(EMITTER, "emitter", EMITTER_TUNING, "Keeps an effect running",
                    .cosmetic = true),
    COMPONENT_FIELD(CHILDREN, "children", CHILDREN_TUNING,
                    "Spawns what the model's sockets ask for", .cosmetic = true),
    COMPONENT_FIELD(BODYWORK, "bodywork", NO_TUNING_SCHEMA,
                    "Shows a car's dents, loose doors and lids, and reversing lights",
                    .cosmetic = true),
    COMPONENT_FIELD(MOTORIST, "motorist", MOTORIST_TUNING,
                    "Makes a vehicle one of the city's cars"),
    {0},
};

static const struct {
    ComponentSet needs, excludes;
} RELATIONS[COMPONENT_COUNT] = {
    [VEHICLE] = {HAS(BODY) | HAS(CONTROLS), HAS(BREAKABLE) | HAS(LIFETIME)},
    [RACER] = {HAS(VEHICLE)},
    [DRIVER] = {HAS(VEHICLE) | HAS(RACER)},
    [KART] = {HAS(VEHICLE) | HAS(RACER), HAS(DRIVER)},
    [PILOT] = {HAS(KART)},
    [WEAPON] = {.excludes = HAS(BODY) | HAS(MOTION) | HAS(ATTACHMENT)},
    [PICKUP] = {.excludes = HAS(ATTACHMENT)},
    [HAZARD] = {.excludes = HAS(ATTACHMENT)},
    [MOTION] = {.excludes = HAS(BODY)},
    [TRIGGER] = {HAS(BODY)},
    [BREAKABLE] = {HAS(BODY)},
    [ATTACHMENT] = {.excludes = HAS(BODY) | HAS(MOTION)},
    [WHEEL] = {HAS(ATTACHMENT) | HAS(LOOK)},
    [ANIMATOR] = {HAS(LOOK)},
    [CHILDREN] = {HAS(LOOK)},
    [BODYWORK] = {HAS(VEHICLE) | HAS(LOOK)},
    [MOTORIST] = {HAS(VEHICLE), HAS(RACER)},
};

static bool check_relations(const void *value, Error *err) {
    const void *const *tuning = value;
    for (int c = 0; c < COMPONENT_COUNT; c++) {
        for (int other = 0; tuning[c] && other < COMPONENT_COUNT; other++) {
            if (RELATIONS[c].needs & HAS(other) && !tuning[other])
                return error_set(err, "%s needs %s too", COMPONENTS[c].name,
                                 COMPONENTS[other].name);
            if (RELATIONS[c].excludes & HAS(other) && tuning[other])
                return error_set(err, "%s does not go with %s", COMPONENTS[c].name,
                                 COMPONENTS[other].name);
        }
    }
    return true;
}

static const Schema COMPONENTS_SCHEMA = {"components", sizeof(void *[MAX_COMPONENTS]),
                                         COMPONENT_FIELDS, .check = check_relations};

static const Field ENTITY_FIELDS[] = {
    FIELD_AS("components", EntityType, tuning, FIELD_STRUCT,
             "Each with its tuning. `null` takes away one that is inherited", .required = true,
             .schema = &COMPONENTS_SCHEMA),
    FIELD(EntityType, pool, FIELD_INT,
          "Room for this many more than the race starts with. Spawns past that do not happen. "
          "At most 1,000 with a body",
          0, 200000, .fallback = {32}),
    {0},
};
static const Schema ENTITY_SCHEMA = {"entity type", sizeof(EntityType), ENTITY_FIELDS,
                                     "A named list of components."};

static void add_transform(void *definition, Arena *arena) {
    ((EntityType *)definition)->tuning[TRANSFORM] = arena_zeroed(arena, 1, NO_TUNING_SCHEMA.size);
}

static bool check_linked(const void *definition, Error *err) {
    const EntityType *type = definition;
    if (!type->tuning[TRANSFORM])
        return error_set(err, "it has no transform");
    if (type->tuning[BODY] && type->pool > MAX_BODY_POOL)
        return error_set(err, "pool is %d, expected at most %d for a type with a body", type->pool,
                         MAX_BODY_POOL);
    return look_check(type, err) && props_check(type, err) && kart_check(type, err) &&
           pickup_check(type, err) && children_check(type, NULL, err);
}

const AssetKind ENTITY_KIND = {"entities", &ENTITY_SCHEMA, .prepare = add_transform,
                               .check_linked = check_linked};

bool entity_check_placeable(const Ref *type, Error *err) {
    const EntityType *target = type->target;
    if (target->tuning[VEHICLE] || target->tuning[ATTACHMENT])
        return error_set(err, "entity \"%s\" is a %s, so it cannot be placed by itself", type->name,
                         target->tuning[VEHICLE] ? "vehicle" : "socket's attachment");
    return true;
}

bool entity_check_cosmetic(const Ref *type, Error *err) {
    const void *const *tuning = ((const EntityType *)type->target)->tuning;
    if (tuning[WEAPON] || tuning[PICKUP] || tuning[HAZARD])
        return error_set(err, "entity \"%s\" acts on karts, so it belongs in props", type->name);
    return !tuning[BODY] ||
           error_set(err, "entity \"%s\" has a body, so it belongs in props", type->name);
}
