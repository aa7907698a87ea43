/* The rows that the lists of systems share: a race's, the city's, and a multiplayer client's. */
#pragma once

#include "game/sim/components/body.h"
#include "game/sim/components/bodywork.h"
#include "game/sim/components/children.h"
#include "game/sim/components/look.h"
#include "game/sim/components/props.h"
#include "game/sim/components/transform.h"
#include "game/sim/components/vehicle.h"
#include "game/sim/sim.h"

#define CAR_STATE (HAS(TRANSFORM) | HAS(BODY) | HAS(VEHICLE) | HAS(RACER))

/* clang-format off */
#define HISTORY_SYSTEM \
    {"history", HAS(TRANSFORM), 0, HAS(TRANSFORM), history_system, .rows_per_task = 2048}

#define AGEING_SYSTEMS \
    {"animation", HAS(ANIMATOR), 0, HAS(ANIMATOR) | HAS(LOOK), animator_system, \
     .rows_per_task = 256}, \
    {"lifetimes", HAS(LIFETIME), 0, HAS(LIFETIME), lifetime_system, .rows_per_task = 8192}

#define MOTION_SYSTEM \
    {"motion", HAS(MOTION), 0, HAS(MOTION) | HAS(TRANSFORM), motion_system, .rows_per_task = 2048}

/* From the controls, through the physics step, to the damage that it did. */
#define PHYSICS_SYSTEMS(drive_vehicles) \
    {"vehicles", HAS(VEHICLE), CAR_STATE | HAS(CONTROLS), HAS(VEHICLE) | HAS(BODY), \
     (drive_vehicles), .rows_per_task = 8}, \
    {"physics", .alone = physics_system}, \
    {"bodies", HAS(BODY), 0, HAS(BODY) | HAS(TRANSFORM), body_system}, \
    MOTION_SYSTEM, \
    {"contacts", .alone = contact_system}, \
    {"damage", .alone = damage_system}

#define BREAKAGE_SYSTEMS \
    {"breakables", .alone = breakable_system}, \
    {"blasts", .alone = blast_system}

#define WHEEL_SYSTEM {"wheels", HAS(WHEEL), HAS(VEHICLE), HAS(ATTACHMENT), wheel_system}

/* These come last, once everything has its place for the tick. */
#define BODYWORK_SYSTEMS \
    {"bodywork", HAS(BODYWORK), CAR_STATE, HAS(BODYWORK) | HAS(LOOK), bodywork_system}, \
    {"sockets", HAS(ATTACHMENT), HAS(BODYWORK) | HAS(LOOK), HAS(ATTACHMENT), bent_socket_system}, \
    {"attachments", HAS(ATTACHMENT), HAS(ATTACHMENT), HAS(TRANSFORM), attachment_system}
/* clang-format on */
